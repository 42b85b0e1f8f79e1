package guard

import (
	"context"

	"github.com/felixgeelhaar/statekit"
	"github.com/looplab/fsm"
	"github.com/qmuntal/stateless"

	"github.com/stgen/stgen/bench/contest"
	"github.com/stgen/stgen/bench/world"
)

// These libraries have no tick, so each gets the easiest part: the hand-written switch does the work and decides, and
// the library is called only when the state changes, to run the exit and the entry.

var names = [...]string{flee: "flee", attack: "attack", chase: "chase", walk: "walk", wait: "wait"}

// library sets up a machine for an agent that has started, and returns what moves it.
type library func(*byHand) (move func(next uint32))

func peers() []contest.Contender {
	return []contest.Contender{
		{Name: "qmuntal/stateless", New: library(withStateless).agents},
		{Name: "looplab/fsm", New: library(withFSM).agents},
		{Name: "statekit", New: library(withStatekit).agents},
	}
}

type libraryAgents struct {
	switchAgents
	moves []func(next uint32)
}

func (l library) agents(n int) contest.Population {
	agents := libraryAgents{switchAgents: newSwitchAgents(n).(switchAgents)}
	for i := range agents.switchAgents {
		agents.moves = append(agents.moves, l(&agents.switchAgents[i]))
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

func withStateless(a *byHand) func(uint32) {
	m := stateless.NewStateMachine(a.leaf)
	for leaf := uint32(flee); leaf <= wait; leaf++ {
		state := m.Configure(leaf).PermitReentry(leaf).
			OnEntry(func(context.Context, ...any) error { a.enter(leaf); return nil }).
			OnExit(func(context.Context, ...any) error { a.exit(); return nil })
		for other := uint32(flee); other <= wait; other++ {
			if other != leaf {
				state.Permit(other, other)
			}
		}
	}
	return func(next uint32) { contest.Must(m.Fire(next)) }
}

func withFSM(a *byHand) func(uint32) {
	var events fsm.Events
	callbacks := fsm.Callbacks{"leave_state": func(context.Context, *fsm.Event) { a.exit() }}
	for leaf := uint32(flee); leaf <= wait; leaf++ {
		events = append(events, fsm.EventDesc{Name: "to " + names[leaf], Src: names[flee:], Dst: names[leaf]})
		callbacks["enter_"+names[leaf]] = func(context.Context, *fsm.Event) { a.enter(leaf) }
	}
	m := fsm.NewFSM(names[a.leaf], events, callbacks)
	return func(next uint32) {
		if next == a.leaf { // it cannot enter a state again
			a.exit()
			a.enter(next)
			return
		}
		contest.Must(m.Event(context.Background(), events[next-flee].Name))
	}
}

// statekitGuard has one description for all its instances. Its first state has no entry action.
var statekitGuard = func() func() *statekit.Interpreter[*byHand] {
	b := statekit.NewMachine[*byHand]("guard").WithInitial("started").
		WithAction("exit", func(a **byHand, _ statekit.Event) { (*a).exit() })
	states := []*statekit.StateBuilder[*byHand]{b.State("started")}
	for leaf := uint32(flee); leaf <= wait; leaf++ {
		enter := statekit.ActionType(names[leaf])
		b.WithAction(enter, func(a **byHand, _ statekit.Event) { (*a).enter(leaf) })
		states = append(states, b.State(statekit.StateID(names[leaf])).OnEntry(enter))
	}
	for _, state := range states {
		for _, name := range names[flee:] {
			state.On(statekit.EventType(name)).Target(statekit.StateID(name))
		}
		state.OnExit("exit")
	}
	machine, err := b.Build()
	contest.Must(err)
	return func() *statekit.Interpreter[*byHand] { return statekit.NewInterpreter(machine) }
}()

func withStatekit(a *byHand) func(uint32) {
	m := statekitGuard()
	m.UpdateContext(func(agent **byHand) { *agent = a })
	m.Start()
	return func(next uint32) { m.Send(statekit.Event{Type: statekit.EventType(names[next])}) }
}
