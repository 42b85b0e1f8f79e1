package events

import (
	"context"

	"github.com/felixgeelhaar/statekit"
	"github.com/looplab/fsm"
	"github.com/qmuntal/stateless"

	"github.com/stgen/stgen/bench/contest"
)

const (
	closed      = "closed"
	open        = "open"
	handshake   = "handshake"
	established = "established"
	closing     = "closing"
)

var names = [...]string{isDial: "dial", isAck: "ack", isData: "data", isFin: "fin", isReset: "reset"}

// The states of the switches.
const isClosed, inHandshake, isEstablished, isClosing = 0, 1, 2, 3

// withSwitch has no queue and no lock, so only one goroutine can give it events.
func withSwitch(counts *tally) func(kind) {
	state := isClosed
	return func(event kind) {
		switch {
		case state == isClosed && event == isDial:
			state = inHandshake
			counts.opened++
		case state == inHandshake && event == isAck, state == isEstablished && event == isFin:
			state++
		case state == isEstablished && event == isData:
			counts.bytes += packet
		case state == isClosing && event == isAck, state != isClosed && event == isReset:
			state = isClosed
			counts.closed++
		}
	}
}

func withStateless(counts *tally) func(kind) {
	const closed, open, handshake, established, closing = 0, 1, 2, 3, 4
	m := stateless.NewStateMachine(closed)
	m.Configure(closed).Permit(isDial, open)
	m.Configure(open).InitialTransition(handshake).Permit(isReset, closed).
		OnEntry(func(context.Context, ...any) error { counts.opened++; return nil }).
		OnExit(func(context.Context, ...any) error { counts.closed++; return nil })
	m.Configure(handshake).SubstateOf(open).Permit(isAck, established)
	m.Configure(established).SubstateOf(open).Permit(isFin, closing).
		InternalTransition(isData, func(_ context.Context, args ...any) error { counts.bytes += args[0].(int); return nil })
	m.Configure(closing).SubstateOf(open).Permit(isAck, closed)
	return func(event kind) {
		if event == isData {
			contest.Must(m.Fire(event, packet))
		} else {
			contest.Must(m.Fire(event))
		}
	}
}

// withFSM is flat, as that library has no hierarchy. It reports an event that changes no state as an error.
func withFSM(counts *tally) func(kind) {
	m := fsm.NewFSM(closed, fsm.Events{
		{Name: names[isDial], Src: []string{closed}, Dst: handshake},
		{Name: names[isAck], Src: []string{handshake}, Dst: established},
		{Name: names[isData], Src: []string{established}, Dst: established},
		{Name: names[isFin], Src: []string{established}, Dst: closing},
		{Name: names[isAck], Src: []string{closing}, Dst: closed},
		{Name: names[isReset], Src: []string{handshake, established, closing}, Dst: closed},
	}, fsm.Callbacks{
		"leave_closed": func(context.Context, *fsm.Event) { counts.opened++ },
		"enter_closed": func(context.Context, *fsm.Event) { counts.closed++ },
		"before_data":  func(_ context.Context, e *fsm.Event) { counts.bytes += e.Args[0].(int) },
	})
	return func(event kind) {
		if event == isData {
			_ = m.Event(context.Background(), names[event], packet)
		} else {
			contest.Must(m.Event(context.Background(), names[event]))
		}
	}
}

var statekitConnection = func() func() *statekit.Interpreter[*tally] {
	b := statekit.NewMachine[*tally]("connection").WithInitial(closed).
		WithAction("opened", func(t **tally, _ statekit.Event) { (*t).opened++ }).
		WithAction("closed", func(t **tally, _ statekit.Event) { (*t).closed++ }).
		WithAction("count", func(t **tally, e statekit.Event) { (*t).bytes += e.Payload.(int) })
	b.State(closed).On("dial").Target(open)
	opened := b.State(open).WithInitial(handshake).OnEntry("opened").OnExit("closed")
	opened.On("reset").Target(closed)
	opened.State(handshake).On("ack").Target(established)
	opened.State(established).On("data").Target(established).Do("count").On("fin").Target(closing)
	opened.State(closing).On("ack").Target(closed)
	machine, err := b.Build()
	contest.Must(err)
	return func() *statekit.Interpreter[*tally] { return statekit.NewInterpreter(machine) }
}()

func withStatekit(counts *tally) func(kind) {
	m := statekitConnection()
	m.UpdateContext(func(t **tally) { *t = counts })
	m.Start()
	return func(event kind) { m.Send(statekit.Event{Type: statekit.EventType(names[event]), Payload: packet}) }
}
