package guard

import (
	"github.com/stgen/stgen/bench/contest"
	"github.com/stgen/stgen/bench/world"
)

// Workload ticks each agent once in a round. Its loops name their own types, so that no interface is timed.
var Workload = contest.Workload{
	Name:       "guard",
	Agents:     10_000,
	Contenders: append([]contest.Contender{{Name: "switch", New: newSwitchAgents}, {Name: "stgen", New: newTreeAgents}}, libraries...),
}

type treeAgents []struct {
	w    world.World
	tree Guard
}

func newTreeAgents(n int) contest.Population {
	agents := make(treeAgents, n)
	for i := range agents {
		a := &agents[i]
		a.w, a.tree.Context = world.New(i), &a.w
		a.tree.Start()
	}
	return agents
}

func (agents treeAgents) Round() {
	for i := range agents {
		agents[i].w.Step()
		agents[i].tree.Tick(world.Frame)
	}
}

func (agents treeAgents) Sum() uint64 {
	return contest.Sum(len(agents), func(i int) uint64 { return agents[i].w.Sum() })
}

type switchAgents []byHand

func newSwitchAgents(n int) contest.Population {
	agents := make(switchAgents, n)
	for i := range agents {
		agents[i].w = world.New(i)
		agents[i].start()
	}
	return agents
}

func (agents switchAgents) Round() {
	for i := range agents {
		agents[i].w.Step()
		if next := agents[i].decide(world.FrameSeconds); next != 0 {
			agents[i].Exit()
			agents[i].Enter(next)
		}
	}
}

func (agents switchAgents) Sum() uint64 {
	return contest.Sum(len(agents), func(i int) uint64 { return agents[i].w.Sum() })
}
