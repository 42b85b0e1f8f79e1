package sttest_test

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
	"github.com/stgen/stgen/sttest"
	"github.com/stgen/stgen/sttest/internal/testtrees"
)

func inAndOutOfABubble(t *testing.T, test func(*testing.T)) {
	t.Run("real", test)
	t.Run("bubble", func(t *testing.T) { synctest.Test(t, test) })
}

func caller(call func(context.Context) error) *testtrees.Caller {
	return testtrees.NewCaller(&testtrees.Backend{Call: call})
}

func atOnce(context.Context) error { return nil }

func TestACallThatDoesNotBlockTakesNoTime(t *testing.T) {
	inAndOutOfABubble(t, func(t *testing.T) {
		throughAHelper := func(context.Context) error {
			answer := make(chan error)
			go func() { answer <- nil }()
			return <-answer
		}
		for range 50 {
			for _, call := range []func(context.Context) error{atOnce, throughAHelper} {
				if took := sttest.Start(t, caller(call)).Until(testtrees.CallerStateDone, 0); took != 0 {
					t.Fatalf("it took %v", took)
				}
				run := sttest.Start(t, caller(call))
				run.Advance(time.Hour)
				run.ExpectSequence(testtrees.CallerStateCalling, testtrees.CallerStateDone)

				sttest.Task(t, &nodes.Go{Run: call}).UntilEnd(runtime.Succeeded, 0)
			}
		}
	})
}

func TestTheCallOfAnInnerTreeTakesNoTime(t *testing.T) {
	for range 50 {
		inner := caller(atOnce)
		sttest.Task(t, &nodes.Run{Tree: testtrees.NewRunner(&testtrees.Job{Tree: inner})}).Advance(time.Hour)
		if inner.State() != testtrees.CallerStateDone {
			t.Fatalf("the inner tree is in %v", inner.State())
		}
	}
	sttest.Start(t, testtrees.NewRunner(&testtrees.Job{Tree: (*testtrees.Caller)(nil)})).Advance(time.Hour)
}

func TestACallThatBlocksMeetsItsTimeout(t *testing.T) {
	inAndOutOfABubble(t, func(t *testing.T) {
		var held sync.Mutex
		held.Lock()
		defer held.Unlock()
		for name, block := range map[string]func(context.Context){
			"on a channel": func(ctx context.Context) { <-ctx.Done() },
			"on a mutex":   func(context.Context) { held.Lock(); defer held.Unlock() },
			"spinning": func(ctx context.Context) {
				for ctx.Err() == nil {
					continue
				}
			},
		} {
			run := sttest.Start(t, caller(func(ctx context.Context) error { block(ctx); return nil }))
			for range 50 {
				run.Tick(time.Second)
			}
			if took := run.Until(testtrees.CallerStateLate, time.Hour); took != 10*time.Second {
				t.Errorf("%s: it took %v more", name, took)
			}
		}
	})
}

func TestACallThatIsReleasedTakesNoMoreTime(t *testing.T) {
	inAndOutOfABubble(t, func(t *testing.T) {
		for range 5 {
			gate := make(chan error)
			run := sttest.Start(t, caller(func(context.Context) error { return <-gate }))
			run.Advance(time.Second)
			run.Expect(testtrees.CallerStateCalling)
			close(gate)
			run.Until(testtrees.CallerStateDone, 0)
		}
	})
}

func TestWaitingForACallMovesNoClockInABubble(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		sttest.Start(t, caller(func(ctx context.Context) error { <-ctx.Done(); return nil })).Until(testtrees.CallerStateLate, time.Hour)
		if passed := time.Since(began); passed != 0 {
			t.Errorf("%v passed", passed)
		}
	})
}

func TestTimePassesForATreeThatCallsForEver(t *testing.T) {
	tries := 0
	run := sttest.Start(t, caller(func(context.Context) error { tries++; return runtime.ErrFailed }), sttest.Frame(time.Second))
	if run.Advance(10 * time.Second); run.Elapsed() != 10*time.Second || tries != 64+10+1 {
		t.Errorf("it made %d calls in %v", tries, run.Elapsed())
	}
}
