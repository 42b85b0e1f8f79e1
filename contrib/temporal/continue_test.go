package sttemporal_test

import (
	"errors"
	"testing"
	"time"

	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/workflow"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
	"github.com/stgen/stgen/runtime"
)

func (b *bench) suggested() *bench {
	b.SetContinueAsNewSuggested(true)
	return b
}

func (b *bench) hurry(at time.Duration) {
	b.RegisterDelayedCallback(func() { b.SignalWorkflow(sttemporal.ContinueSignal, nil) }, at)
}

func TestTimeGoesOnAcrossRuns(t *testing.T) {
	first := newBench(t, "Desk")
	first.hurry(10 * time.Minute)
	second := first.continued(5 * time.Minute)
	equal(t, "notes", second.result().Notes, "idle at 1h0m0s")
	equal(t, "timers", second.timers, 45*time.Minute)
}

func TestTheRandomStreamGoesOnAcrossRuns(t *testing.T) {
	b := newBench(t, "Dice")
	for range 3 {
		b = b.suggested().continued(0)
	}
	equal(t, "rolls", b.result().Notes, newBench(t, "Dice").result().Notes...)
}

func TestContinueAfterCountsHistoryEvents(t *testing.T) {
	b := newBench(t, "Vigil")
	b.options.ContinueAfter = 10
	b.SetCurrentHistoryLength(9)
	b.signal(time.Minute, event(testtrees.Add{}))
	b.signal(2*time.Minute, event(testtrees.Add{}))
	b.RegisterDelayedCallback(func() { b.SetCurrentHistoryLength(10) }, 3*time.Minute)
	if count := b.continued(0).input.Data.Count; count != 2 {
		t.Errorf("it continued after %d signals, want 2", count)
	}
}

func TestContinuingLosesNoSignal(t *testing.T) {
	events, want := adds(200)
	first := newBench(t, "Desk").suggested()
	first.signal(time.Second, events...)
	second := first.continued(0)
	second.signal(time.Second, tag("end"))
	equal(t, "events", second.result().Notes, want...)
}

func TestSignalsThatFoundNoRoomGoOnToTheNextRun(t *testing.T) {
	events, want := adds(200)
	first := newBench(t, "Desk")
	first.prepare = pausedBetween(time.Second, 0)
	first.signal(2*time.Second, events...)
	first.hurry(3 * time.Second)
	second := first.continued(0)
	equal(t, "events while paused", second.input.Data.Notes)
	second.prepare = pausedBetween(time.Second, time.Minute)
	second.signal(time.Second, tag("end"))
	equal(t, "events", second.result().Notes, want...)
}

func TestSignalsThatWaitedOutAnOutageBeatTheTimeout(t *testing.T) {
	first := newBench(t, "Vigil")
	first.hurry(time.Minute)
	second := first.continued(2 * time.Hour)
	second.signal(time.Millisecond, event(testtrees.Add{}), event(testtrees.Add{}), tag("end"))
	if d := second.result(); d.Count != 2 {
		t.Errorf("the diary is %+v", d)
	}
}

func TestMoreSignalsThanShareATickStillBeatTheTimeout(t *testing.T) {
	first := newBench(t, "Vigil")
	first.hurry(time.Minute)
	second := first.continued(2 * time.Hour)
	events, _ := adds(100)
	second.signal(time.Millisecond, append(events, tag("end"))...)
	if d := second.result(); d.Count != 100 {
		t.Errorf("the diary is %+v", d)
	}
}

func TestAWishForFramesHidesNoOverdueTimeout(t *testing.T) {
	first := newBench(t, "Frames")
	first.hurry(time.Minute)
	second := first.continued(2 * time.Hour)
	second.signal(time.Millisecond, event(testtrees.Add{}), event(testtrees.Add{}), event(testtrees.Add{}))
	if d := second.result(); len(d.Notes) != 3 {
		t.Errorf("the diary is %+v", d)
	}
}

func TestAnActivityKeepsItsArgumentThoughTheRunIsDueToContinue(t *testing.T) {
	b := newBench(t, "Shipper").suggested()
	b.signal(time.Second, event(testtrees.Work{Name: "first"}), tag("ship"), event(testtrees.Work{Name: "second"}))
	b.result()
	equal(t, "activities", b.started, "first")
}

func TestTheNextRunTakesNoOptionsOfChildren(t *testing.T) {
	b := newBench(t, "Desk")
	b.prepare = func(ctx workflow.Context, _ runtime.Machine) workflow.Context {
		return workflow.WithChildOptions(ctx, workflow.ChildWorkflowOptions{TaskQueue: "children", WorkflowRunTimeout: time.Second})
	}
	b.hurry(time.Minute)
	next, ok := errors.AsType[*workflow.ContinueAsNewError](b.run())
	if !ok || next.TaskQueueName == "children" || next.WorkflowRunTimeout == time.Second {
		t.Errorf("the next run is %+v", next)
	}
}

func TestContinuingWaitsForAnActivity(t *testing.T) {
	first := newBench(t, "Desk")
	cancelled := first.cancellations()
	first.takes("a", time.Minute)
	first.signal(time.Second, event(testtrees.Work{Name: "a"}))
	first.hurry(2 * time.Second)
	second := first.continued(0)
	equal(t, "notes", second.result().Notes, "echo a", "idle at 1h1m1s")
	equal(t, "cancellations", *cancelled)
	equal(t, "activities of the second run", second.started)
}

func TestAChainOfActivitiesStillContinuesAndRunsEachOnce(t *testing.T) {
	b := newBench(t, "Chain")
	for _, want := range []string{"0", "1"} {
		next := b.suggested().continued(0)
		equal(t, "activities", b.started, want)
		b = next
	}
	equal(t, "notes", b.result().Notes, "echo 0", "echo 1", "echo 2")
	equal(t, "activities", b.started, "2")
}

func TestActivitiesThatOverlapAreHeldBackOnlyNearTheServersLimit(t *testing.T) {
	overlapping := func(length int) *bench {
		b := newBench(t, "Overlap").suggested()
		b.SetCurrentHistoryLength(length)
		b.takes("slow", time.Hour)
		b.OnActivity("Echo", anything, anything).After(time.Minute).Return(echo)
		return b
	}
	equal(t, "notes", overlapping(5000).result().Notes, "echo 0", "echo 1", "echo 2")

	second := overlapping(20_000).continued(0)
	equal(t, "notes of the first run", second.input.Data.Notes, "echo 0")
	equal(t, "notes", second.result().Notes, "echo 0", "echo 1", "echo 2")
	equal(t, "activities of the second run", second.started, "1", "2")
}

func TestContinuingWaitsForAnUpdateHandler(t *testing.T) {
	b := newBench(t, "Desk")
	b.prepare = func(ctx workflow.Context, tree runtime.Machine) workflow.Context {
		err := workflow.SetUpdateHandler(ctx, "add", func(ctx workflow.Context, n int) error {
			if err := workflow.Sleep(ctx, time.Minute); err != nil {
				return err
			}
			return runtime.Send(tree, testtrees.Add{N: n})
		})
		if err != nil {
			t.Error(err)
		}
		return ctx
	}
	b.RegisterDelayedCallback(func() { b.UpdateWorkflow("add", "1", &testsuite.TestUpdateCallback{}, 7) }, time.Second)
	b.hurry(2 * time.Second)
	equal(t, "notes", b.continued(0).input.Data.Notes, "7")
}

func TestAnEventFromTheWorkflowsOwnCodeDoesNotMakeRunsGoRoundInCircles(t *testing.T) {
	b := newBench(t, "Vigil").suggested()
	b.prepare = beside(func(_ workflow.Context, tree runtime.Machine) { _ = runtime.Send(tree, testtrees.Add{}) })
	b.signal(time.Minute, tag("end"))
	if count := b.result().Count; count != 1 {
		t.Errorf("the count is %d", count)
	}
}

func TestATreeThatKeepsItselfBusyStillContinues(t *testing.T) {
	second := newBench(t, "Spinner").suggested().continued(0)
	second.signal(time.Millisecond, tag("end"))
	if before, after := second.input.Data.Count, second.result().Count; after <= before {
		t.Errorf("it had gone round %d times, and then %d", before, after)
	}
}
