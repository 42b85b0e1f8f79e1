package sttemporal_test

import (
	"slices"
	"testing"
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
	"github.com/stgen/stgen/runtime"
)

func TestATimeoutIsOneTimerHoweverManySignalsCome(t *testing.T) {
	b := newBench(t, "Vigil")
	for _, at := range []time.Duration{time.Minute, 2 * time.Minute, time.Hour - time.Millisecond} {
		b.signal(at, event(testtrees.Add{}))
	}
	b.failsWith(runtime.ErrFailed.Error())
	equal(t, "timers", b.timers, time.Hour)
	if took := b.Now().Sub(epoch); took != time.Hour {
		t.Errorf("the timeout came after %v", took)
	}
}

func TestATreeThatNeedsNoTickSetsNoTimer(t *testing.T) {
	b := newBench(t, "Listener")
	b.signal(time.Hour, tag("end"))
	b.result()
	equal(t, "timers", b.timers)
}

func TestTheFloorPacesATreeThatWantsEveryFrame(t *testing.T) {
	for given, floor := range map[time.Duration]time.Duration{0: time.Second, -1: time.Second, time.Minute: time.Minute} {
		b := newBench(t, "Frames")
		b.options.MinTimer = given
		b.signal(floor*7/2, tag("end"))
		if ticks := b.result().Count; ticks != 3 {
			t.Errorf("with MinTimer %v there were %d ticks, want 3", given, ticks)
		}
		equal(t, "timers", b.timers, floor, floor, floor, floor)
	}
}

func TestATreeThatKeepsItselfBusyCannotSpin(t *testing.T) {
	// Each goes round 100 times for the start and for each of two timers. The signal goes before a retrier's result,
	// but a spinner's own events are in the queue already.
	for tree, want := range map[string]int{"Spinner": 400, "Retrier": 300} {
		b := newBench(t, tree)
		b.signal(2500*time.Millisecond, tag("end"))
		if rounds := b.result().Count; rounds < want || rounds > want+1 {
			t.Errorf("%s went round %d times, want %d", tree, rounds, want)
		}
	}
}

func TestAPausedTreesTimeStandsStill(t *testing.T) {
	b := newBench(t, "Desk")
	b.prepare = pausedBetween(10*time.Minute, 40*time.Minute)
	equal(t, "notes", b.result().Notes, "idle at 1h0m0s")
	if took := b.Now().Sub(epoch); took != 90*time.Minute {
		t.Errorf("the timeout came after %v", took)
	}
}

func TestTheSeedComesFromTheWorkflow(t *testing.T) {
	rolls := func(id string) []string {
		b := newBench(t, "Dice")
		b.prepare = func(ctx workflow.Context, _ runtime.Machine) workflow.Context {
			workflow.GetInfo(ctx).OriginalRunID = id
			return ctx
		}
		return b.result().Notes
	}
	first := rolls("a")
	equal(t, "the same run again", rolls("a"), first...)
	if slices.Equal(rolls("b"), first) {
		t.Errorf("two runs both rolled %v", first)
	}
}

func TestClockTimeIsTheWorkflowsEvenAfterAPause(t *testing.T) {
	b := newBench(t, "Alarm")
	b.prepare = func(ctx workflow.Context, tree runtime.Machine) workflow.Context {
		workflow.Go(ctx, func(ctx workflow.Context) {
			_ = workflow.Sleep(ctx, time.Minute)
			tree.Pause()
			_ = workflow.Sleep(ctx, 20*time.Minute)
			tree.Resume()
		})
		return ctx
	}
	equal(t, "notes", b.result().Notes, "2030-01-01 01:00:00 after 40m0s")
}
