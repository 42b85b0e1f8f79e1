package mixed

import (
	"github.com/stgen/stgen/bench/contest"
	"github.com/stgen/stgen/bench/peers"
	"github.com/stgen/stgen/bench/world"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
)

// Workload has a frame in each round. As in a game, that has two passes: the world sends events and answers calls for
// paths, and then the agents think.
var Workload = contest.Workload{
	Name:   "mixed",
	Agents: 10_000,
	Contenders: append([]contest.Contender{
		{Name: "switch", New: newSwitchAgents},
		{Name: "stgen", New: newTreeAgents, WarmUp: warmUp},
		{Name: "stgen, scheduled", New: newScheduledAgents, WarmUp: warmUp},
	}, peers.Contenders(names, newLibraryAgents)...),
}

// warmUp is long enough for an agent to have met nearly every mixture of events.
const warmUp = 512

var names = []string{flee: "flee", attack: "attack", chase: "chase", plan: "plan", walk: "walk", rest: "rest", search: "search"}

type treeAgents []struct {
	body body
	tree Sentry
}

func newTreeAgents(n int) contest.Population {
	agents := make(treeAgents, n)
	for i := range agents {
		a := &agents[i]
		a.body.World, a.tree.Context = world.New(i), &a.body
		a.tree.Start()
	}
	return agents
}

func (agents treeAgents) perceive() {
	for i := range agents {
		a := &agents[i]
		a.body.Step()
		for i := range a.body.messages() {
			switch m := a.body.message(i); m.kind {
			case isHit:
				contest.Must(runtime.Send(&a.tree, hit{m.amount}))
			case isNoise:
				contest.Must(runtime.Send(&a.tree, noise{m.amount}))
			case isRally:
				contest.Must(runtime.Send(&a.tree, rally{m.amount}))
			}
		}
		if a.body.pathAnswered() {
			status := runtime.Failed
			if a.body.pathFound() {
				status = runtime.Succeeded
			}
			a.body.path.Finish(status) // does nothing if the task has exited
		}
	}
}

func (agents treeAgents) Round() {
	agents.perceive()
	for i := range agents {
		agents[i].tree.Tick(world.Frame)
	}
}

func (agents treeAgents) Sum() uint64 {
	return contest.Sum(len(agents), func(i int) uint64 { return agents[i].body.Sum() })
}

type scheduledAgents struct {
	treeAgents
	scheduler host.Scheduler
}

func newScheduledAgents(n int) contest.Population {
	agents := &scheduledAgents{treeAgents: newTreeAgents(n).(treeAgents)}
	for i := range n {
		agents.scheduler.Add(&agents.treeAgents[i].tree)
	}
	return agents
}

func (agents *scheduledAgents) Round() {
	agents.perceive()
	agents.scheduler.Advance(world.Frame)
}

type switchAgents []byHand

func newSwitchAgents(n int) contest.Population {
	agents := make(switchAgents, n)
	for i := range agents {
		a := &agents[i]
		a.w.World = world.New(i)
		a.Enter(choose(a.w.Enemy+0.5, a.w.Health*(1.0/128)))
	}
	return agents
}

func (agents switchAgents) perceive() {
	for i := range agents {
		a := &agents[i]
		a.w.Step()
		for i := range a.w.messages() {
			a.send(a.w.message(i))
		}
		if a.w.pathAnswered() {
			if a.onward = rest; a.w.pathFound() {
				a.onward = walk
			}
		}
	}
}

func (agents switchAgents) Round() {
	agents.perceive()
	for i := range agents {
		agents[i].tick(world.FrameSeconds, nil)
	}
}

func (agents switchAgents) Sum() uint64 {
	return contest.Sum(len(agents), func(i int) uint64 { return agents[i].w.Sum() })
}

type libraryAgents struct {
	switchAgents
	moves []func(next uint32)
}

func newLibraryAgents(n int, with peers.Library) contest.Population {
	agents := libraryAgents{switchAgents: newSwitchAgents(n).(switchAgents)}
	for i := range n {
		agents.moves = append(agents.moves, with(&agents.switchAgents[i]))
	}
	return agents
}

func (agents libraryAgents) Round() {
	agents.perceive()
	for i, move := range agents.moves {
		agents.switchAgents[i].tick(world.FrameSeconds, move)
	}
}
