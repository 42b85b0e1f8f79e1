package trader

import (
	"github.com/stgen/stgen/bench/contest"
	"github.com/stgen/stgen/bench/world"
	"github.com/stgen/stgen/runtime"
)

// Workload gives each agent its news and then a tick, in a round.
var Workload = contest.Workload{
	Name:       "trader",
	Agents:     10_000,
	Contenders: []contest.Contender{{Name: "switch", New: newSwitchAgents}, {Name: "stgen", New: newTreeAgents, WarmUp: 2048}},
}

// news is what a frame brings: an event, or a request to go to sleep.
type news uint8

const (
	isNothing news = iota
	isCoin
	isCustomer
	isBell
	isCurfew
)

// odds has an entry for each 256th part of the frames.
var odds = func() (odds [256]news) {
	next := 0
	for kind, parts := range [...]int{isCoin: 16, isCustomer: 13, isBell: 3, isCurfew: 2} {
		for range parts {
			odds[next] = news(kind)
			next++
		}
	}
	return odds
}()

func newsOf(w *world.World) news { return odds[uint8(w.Dice()>>20)] }

func worth(w *world.World) float32 { return float32(w.Dice() >> 18 & 3) }

type treeAgents []struct {
	w    world.World
	tree Trader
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
		a := &agents[i]
		switch a.w.Step(); newsOf(&a.w) {
		case isCoin:
			contest.Must(runtime.Send(&a.tree, coin{worth(&a.w)}))
		case isCustomer:
			contest.Must(runtime.Send(&a.tree, customer{}))
		case isBell:
			contest.Must(runtime.Send(&a.tree, bell{}))
		case isCurfew:
			a.tree.Request(TraderStateSleep, runtime.Normal)
		}
		a.tree.Tick(world.Frame)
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
		agents[i].beginShift()
	}
	return agents
}

func (agents switchAgents) Round() {
	for i := range agents {
		a := &agents[i]
		a.w.Step()
		a.news = newsOf(&a.w)
		a.tick(world.FrameSeconds)
	}
}

func (agents switchAgents) Sum() uint64 {
	return contest.Sum(len(agents), func(i int) uint64 { return agents[i].w.Sum() })
}
