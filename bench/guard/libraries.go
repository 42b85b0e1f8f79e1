package guard

import (
	"github.com/stgen/stgen/bench/contest"
	"github.com/stgen/stgen/bench/peers"
	"github.com/stgen/stgen/bench/world"
)

var libraries = peers.Contenders([]string{flee: "flee", attack: "attack", chase: "chase", walk: "walk", wait: "wait"}, newLibraryAgents)

type libraryAgents struct {
	switchAgents
	moves []func(next uint32)
}

func newLibraryAgents(n int, with peers.Library) contest.Population {
	agents := libraryAgents{switchAgents: newSwitchAgents(n).(switchAgents)}
	for i := range agents.switchAgents {
		agents.moves = append(agents.moves, with(&agents.switchAgents[i]))
	}
	return agents
}

func (agents libraryAgents) Round() {
	for i := range agents.switchAgents {
		a := &agents.switchAgents[i]
		a.w.Step()
		if next := a.decide(world.FrameSeconds); next != 0 {
			agents.moves[i](next)
		}
	}
}
