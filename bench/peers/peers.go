// Package peers lets other libraries take part in the workloads that tick.
//
// They have no tick, so each gets the easiest part: the hand-written switch does the work and decides, and the library
// is called only when the state changes, to run the exit and the entry.
//
// It belongs to a benchmark, and is no part of stgen's API: any release may change it.
package peers

import (
	"context"

	"github.com/felixgeelhaar/statekit"
	"github.com/looplab/fsm"
	"github.com/qmuntal/stateless"

	"github.com/stgen/stgen/bench/contest"
)

// Agent is a hand-written switch that has started. Its leaves are numbered from 1.
type Agent interface {
	Leaf() uint32
	Enter(leaf uint32)
	Exit()
}

// Library sets up a machine for an agent, and returns what moves it.
type Library func(Agent) (move func(next uint32))

// Contenders has one for each library. The names are those of the leaves, by number.
func Contenders(names []string, populate func(agents int, with Library) contest.Population) []contest.Contender {
	using := func(l Library) func(int) contest.Population {
		return func(agents int) contest.Population { return populate(agents, l) }
	}
	return []contest.Contender{
		{Name: "qmuntal/stateless", New: using(leaves(names).withStateless)},
		{Name: "looplab/fsm", New: using(leaves(names).withFSM)},
		{Name: "statekit", New: using(leaves(names).withStatekit())},
	}
}

type leaves []string

func (names leaves) last() uint32 { return uint32(len(names) - 1) }

func (names leaves) withStateless(a Agent) func(uint32) {
	m := stateless.NewStateMachine(a.Leaf())
	for leaf := uint32(1); leaf <= names.last(); leaf++ {
		state := m.Configure(leaf).PermitReentry(leaf).
			OnEntry(func(context.Context, ...any) error { a.Enter(leaf); return nil }).
			OnExit(func(context.Context, ...any) error { a.Exit(); return nil })
		for other := uint32(1); other <= names.last(); other++ {
			if other != leaf {
				state.Permit(other, other)
			}
		}
	}
	return func(next uint32) { contest.Must(m.Fire(next)) }
}

func (names leaves) withFSM(a Agent) func(uint32) {
	var events fsm.Events
	callbacks := fsm.Callbacks{"leave_state": func(context.Context, *fsm.Event) { a.Exit() }}
	for leaf := uint32(1); leaf <= names.last(); leaf++ {
		events = append(events, fsm.EventDesc{Name: "to " + names[leaf], Src: names[1:], Dst: names[leaf]})
		callbacks["enter_"+names[leaf]] = func(context.Context, *fsm.Event) { a.Enter(leaf) }
	}
	m := fsm.NewFSM(names[a.Leaf()], events, callbacks)
	return func(next uint32) {
		if next == a.Leaf() { // it cannot enter a state again
			a.Exit()
			a.Enter(next)
			return
		}
		contest.Must(m.Event(context.Background(), events[next-1].Name))
	}
}

// withStatekit has one description for all its instances. Its first state has no entry action.
func (names leaves) withStatekit() Library {
	b := statekit.NewMachine[Agent]("agent").WithInitial("started").
		WithAction("exit", func(a *Agent, _ statekit.Event) { (*a).Exit() })
	states := []*statekit.StateBuilder[Agent]{b.State("started")}
	for leaf := uint32(1); leaf <= names.last(); leaf++ {
		enter := statekit.ActionType(names[leaf])
		b.WithAction(enter, func(a *Agent, _ statekit.Event) { (*a).Enter(leaf) })
		states = append(states, b.State(statekit.StateID(names[leaf])).OnEntry(enter))
	}
	for _, state := range states {
		for _, name := range names[1:] {
			state.On(statekit.EventType(name)).Target(statekit.StateID(name))
		}
		state.OnExit("exit")
	}
	machine, err := b.Build()
	contest.Must(err)
	return func(a Agent) func(uint32) {
		m := statekit.NewInterpreter(machine)
		m.UpdateContext(func(agent *Agent) { *agent = a })
		m.Start()
		return func(next uint32) { m.Send(statekit.Event{Type: statekit.EventType(names[next])}) }
	}
}
