package host_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
	"github.com/stgen/stgen/runtime/host/internal/testtrees"
)

// Under synctest the clock is exact, and a goroutine that is left behind fails the test.

func runFor(t *testing.T, d time.Duration, m runtime.Machine, frame time.Duration) (runtime.Status, error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), d)
	defer cancel()
	return host.Run(ctx, m, frame)
}

func TestRunSleepsAsNextTickSaysAndStopsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPuppet(3 * second)
		status, err := runFor(t, 10*second, p, time.Hour)
		wantEqual(t, "the status", status, runtime.Stopped)
		wantError(t, err, context.DeadlineExceeded)
		wantDeltas(t, p, 3*second, 3*second, 3*second)
	})
}

func TestRunPacesATreeThatWantsEveryFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPuppet(0)
		p.Context.OnTick = func() { time.Sleep(second) }
		_, _ = runFor(t, 10*second, p, 4*second)
		wantDeltas(t, p, 0, 4*second, 4*second)
	})
}

func TestRunTicksAtOnceForAnEvent(t *testing.T) {
	for _, every := range []time.Duration{0, time.Minute, runtime.Never} {
		synctest.Test(t, func(t *testing.T) {
			p := startPuppet(every)
			wantError(t, runtime.Send(p, 1), nil)
			time.AfterFunc(second, func() { _ = runtime.Send(p, errTest) })
			status, err := host.Run(t.Context(), p, time.Hour)
			wantEqual(t, "the status", status, runtime.Failed)
			wantError(t, err, errTest)
			wantDeltas(t, p, 0, second)
		})
	}
}

func TestRunTicksNothingForAWakeAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPuppet(3 * second)
		time.AfterFunc(second, func() { wantError(t, host.WaitFor(t.Context(), p, testtrees.PuppetStateWaiting), nil) })
		_, _ = runFor(t, 4*second, p, 0)
		wantDeltas(t, p, 3*second)
	})
}

func TestRunNoticesItsContextWhileTheTreeNeverRests(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p := newPuppet(0)
	p.Context.OnTick = cancel
	_, err := host.Run(ctx, p, 0)
	wantError(t, err, context.Canceled)
	wantEqual(t, "the number of ticks", len(p.Context.Deltas), 1)
}

func TestRunAbortsATreeThatPanics(t *testing.T) {
	for name, script := range map[string]*testtrees.Script{
		"Enter": {OnEnter: explode}, "Tick": {OnTick: explode}, "NextTick": {OnNextTick: explode}, "Exit": {OnExit: explode},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := testtrees.NewPuppet(script)
				status, err := runFor(t, second, p, second)
				wantEqual(t, "the status", status, runtime.Failed)
				wantError(t, err, errTest)
				wantExploded(t, p)
			})
		})
	}
}
