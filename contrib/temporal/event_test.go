package sttemporal_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"go.temporal.io/sdk/workflow"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
	"github.com/stgen/stgen/runtime"
)

func ExampleEvent() {
	type Paid struct{ Cents int }
	data, _ := json.Marshal(sttemporal.Event{Tag: "order.paid", Payload: Paid{Cents: 1200}})
	fmt.Println(string(data))
	// Output:
	// {"type":"Paid","package":"github.com/stgen/stgen/contrib/temporal_test","payload":{"Cents":1200},"tag":"order.paid"}
}

// Add has the name of another event.
type Add struct{ Text string }

func TestSignalsBecomeTypedEventsInOrder(t *testing.T) {
	b := newBench(t, "Listener")
	b.options.Snapshot.Events = []any{Add{}, &testtrees.Work{}}
	b.signal(time.Second,
		sttemporal.Event{Tag: "a.b", Origin: "me", Payload: testtrees.Add{N: 1<<62 + 1}},
		event(Add{"other"}),
		event(&testtrees.Work{Name: "w"}),
		event(testtrees.Box[testtrees.Add]{Value: testtrees.Add{N: 2}}),
		json.RawMessage(`{"type": "Duration", "payload": 5}`),
		json.RawMessage(`{"type": "Duration"}`),
		tag("end"))
	equal(t, "events", b.result().Notes,
		"testtrees.Add {4611686018427387905} a.b me",
		"sttemporal_test.Add {other}  ",
		"*testtrees.Work &{w}  ",
		"testtrees.Box[github.com/stgen/stgen/contrib/temporal/internal/testtrees.Add] {{2}}  ",
		"time.Duration 5ns  ",
		"time.Duration 0s  ",
		"<nil> <nil> end ")
}

func TestABadSignalIsRefusedAndTheTreeGoesOn(t *testing.T) {
	for signal, want := range map[string]string{
		`{"type": "Nope"}`:                     `no event type "Nope"`,
		`{"type": "Duration", "payload": "x"}`: "its payload is no Duration",
		`{"type": "Add"}`:                      "several event types are called Add",
		`{"tag": "end", "payload": {"N": 1}}`:  `no "type"`,
		`{"N": 1}`:                             "send a sttemporal.Event",
		`"end"`:                                "not an object",
		`null`:                                 "send a sttemporal.Event",
	} {
		t.Run(signal, func(t *testing.T) {
			b := newBench(t, "Listener")
			b.options.Snapshot.Events = []any{Add{}}
			b.signal(time.Second, json.RawMessage(signal), tag("end"))
			equal(t, "events", b.result().Notes, "<nil> <nil> end ")
			if got := b.state().Refused; !strings.Contains(got, want) {
				t.Errorf("Refused is %q, and lacks %q", got, want)
			}
		})
	}
}

func adds(n int) (events []any, notes []string) {
	for i := range n {
		events, notes = append(events, event(testtrees.Add{N: i})), append(notes, fmt.Sprint(i))
	}
	return events, notes
}

func TestMoreSignalsThanTheQueueHoldsWaitTheirTurn(t *testing.T) {
	b := newBench(t, "Desk")
	events, want := adds(500)
	b.signal(time.Second, append(events, tag("end"))...)
	equal(t, "events", b.result().Notes, want...)
	equal(t, "timers", b.timers, time.Hour)
}

// pausedBetween has the workflow's own code pause the tree, and resume it unless until is 0.
func pausedBetween(from, until time.Duration) func(workflow.Context, runtime.Machine) workflow.Context {
	return beside(func(ctx workflow.Context, tree runtime.Machine) {
		_ = workflow.Sleep(ctx, from)
		tree.Pause()
		if until != 0 {
			_ = workflow.Sleep(ctx, until-from)
			tree.Resume()
		}
	})
}

func TestSignalsWaitForAPausedTree(t *testing.T) {
	b := newBench(t, "Desk")
	b.prepare = pausedBetween(time.Second, time.Minute)
	events, want := adds(200)
	b.signal(2*time.Second, append(events, tag("end"))...)
	equal(t, "events", b.result().Notes, want...)
}

func TestTheQueryGivesTheState(t *testing.T) {
	b := newBench(t, "Desk")
	var states []sttemporal.State
	look := func() { states = append(states, b.state()) }
	b.RegisterDelayedCallback(look, time.Second)
	b.signal(2*time.Second, event(testtrees.Add{}))
	b.RegisterDelayedCallback(look, 3*time.Second)
	b.signal(4*time.Second, tag("end"))
	b.result()
	look()
	equal(t, "states", states,
		sttemporal.State{Path: "Idle", Status: "Running"},
		sttemporal.State{Path: "Adding", Status: "Running"},
		sttemporal.State{Status: "Succeeded"})
}

func TestADeferredOrHeldEventIsDroppedOnlyIfItIsNeverTaken(t *testing.T) {
	b := newBench(t, "Parcel")
	var dropped []int
	for i, e := range []any{event(testtrees.Add{}), event(testtrees.Work{}), tag("rush"), tag("key")} {
		at := time.Duration(i+1) * time.Minute
		b.signal(at, e)
		b.RegisterDelayedCallback(func() { dropped = append(dropped, b.state().Dropped) }, at-time.Second)
	}
	equal(t, "notes", b.result().Notes)
	equal(t, "drops", append(dropped, b.state().Dropped), 0, 0, 0, 1, 2)
}
