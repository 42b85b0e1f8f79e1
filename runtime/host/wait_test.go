package host_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
	"github.com/stgen/stgen/runtime/host/internal/testtrees"
	"github.com/stgen/stgen/runtime/trace"
)

// blocked runs f on a goroutine until it blocks, and returns a function that waits for its result.
func blocked(t *testing.T, f func() error) func() error {
	t.Helper()
	result := make(chan error, 1)
	go func() { result <- f() }()
	if synctest.Wait(); len(result) > 0 {
		t.Fatalf("it did not wait, and gave %v", <-result)
	}
	return func() error { return <-result }
}

func TestSendWaitsForRoom(t *testing.T) {
	for name, c := range map[string]struct {
		then func(*testtrees.Puppet)
		want error
	}{
		"a tick makes room": {func(p *testtrees.Puppet) { p.Tick(0) }, nil},
		"the tree ends":     {(*testtrees.Puppet).Stop, runtime.ErrNotRunning},
		"nothing happens":   {func(*testtrees.Puppet) {}, context.DeadlineExceeded},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
				defer cancel()
				p := startPuppet(runtime.Never)
				for i := range 64 {
					wantError(t, host.Send(ctx, p, i), nil)
				}
				result := blocked(t, func() error { return host.SendTag(ctx, p, "go") })
				c.then(p)
				wantError(t, result(), c.want)
				p.Tick(0)
				wantEqual(t, "having arrived", p.In(testtrees.PuppetStateArrived), c.want == nil)
			})
		})
	}
}

func TestSendLosesNothingFromManyGoroutines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const senders, each = 8, 500
		p := startPuppet(runtime.Never)
		go func() {
			var all sync.WaitGroup
			for sender := range senders {
				all.Go(func() {
					for i := range each {
						wantError(t, host.Send(t.Context(), p, i*senders+sender), nil)
					}
				})
			}
			all.Wait()
			wantError(t, host.SendTag(t.Context(), p, "succeed"), nil)
		}()
		_, err := host.Run(t.Context(), p, time.Hour)
		wantError(t, err, nil)
		wantEqual(t, "the number of events", len(p.Context.Seen), senders*each)
		var next [senders]int
		for _, n := range p.Context.Seen {
			wantEqual(t, "a sender's next event", n/senders, next[n%senders])
			next[n%senders]++
		}
	})
}

func TestWaitFor(t *testing.T) {
	goOn, fail := runtime.Event[any]{Tag: "go"}, runtime.Event[any]{Payload: errTest}
	for name, c := range map[string]struct {
		path  string
		event runtime.Event[any]
		want  []error
	}{
		"a leaf":                       {"Arrived.Home", goOn, []error{nil}},
		"a parent":                     {"Arrived", goOn, []error{nil}},
		"a state that is soon left":    {"Passing", goOn, []error{nil}},
		"the state that ends the tree": {"Failing", fail, []error{nil}},
		"the tree ends first":          {"Arrived", fail, []error{runtime.ErrNotRunning, errTest}},
		"it never comes":               {"Failing", goOn, []error{context.DeadlineExceeded}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
				defer cancel()
				p := startPuppet(runtime.Never)
				result := blocked(t, func() error { return host.WaitForPath(ctx, p, c.path) })
				wantError(t, runtime.SendEvent(p, c.event), nil)
				p.Tick(0)
				err := result()
				for _, want := range c.want {
					wantError(t, err, want)
				}
			})
		})
	}
}

func TestWaitForAnActiveStateOfASleepingTreeTicksNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s host.Scheduler
		p := addPuppets(&s, 1, runtime.Never)[0]
		s.Advance(second)
		result := blocked(t, func() error { return host.WaitFor(t.Context(), p, testtrees.PuppetStateRoot) })
		s.Advance(second)
		wantError(t, result(), nil)
		wantDeltas(t, p)
	})
}

func TestWaitForThatBeginsDuringTheLastTickHearsOfTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := startPuppet(0)
		var result func() error
		p.Context.OnTick = func() {
			result = blocked(t, func() error { return host.WaitFor(t.Context(), p, testtrees.PuppetStateArrived) })
			p.Stop()
		}
		p.Tick(0)
		wantError(t, result(), runtime.ErrNotRunning)
	})
}

func TestWaitForRefusesWhatCannotCome(t *testing.T) {
	p := newPuppet(0)
	wantError(t, host.WaitFor(t.Context(), p, testtrees.PuppetStateRoot), runtime.ErrNotRunning)
	p.Start()
	wantError(t, host.WaitFor(t.Context(), p, testtrees.PuppetState(0)), runtime.ErrUnknownState)
	wantError(t, host.WaitFor(t.Context(), p, testtrees.PuppetState(99)), runtime.ErrUnknownState)
	wantError(t, host.WaitForPath(t.Context(), p, "Home"), runtime.ErrUnknownState)
	p.Stop()
	wantError(t, host.WaitFor(t.Context(), p, testtrees.PuppetStateRoot), runtime.ErrNotRunning)
}

func TestWaitersOfOneTreeComeAndGoAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := startPuppet(runtime.Never)
		waitFor := func(ctx context.Context, path string) func() error {
			return blocked(t, func() error { return host.WaitForPath(ctx, p, path) })
		}
		hasty, giveUp := context.WithCancel(t.Context())
		first, never := waitFor(hasty, "Passing"), waitFor(t.Context(), "Failing")
		p.Tick(0)
		patient := waitFor(t.Context(), "Passing")
		giveUp()
		wantError(t, first(), context.Canceled)

		wantError(t, runtime.SendTag(p, "go"), nil)
		p.Tick(0)
		p.Tick(0)
		wantError(t, patient(), nil)
		wantError(t, host.WaitForPath(t.Context(), p, "Arrived"), nil)
		late := waitFor(t.Context(), "Passing")
		p.Stop()
		wantError(t, late(), runtime.ErrNotRunning)
		wantError(t, never(), runtime.ErrNotRunning)
	})
}

func TestAWaitThatBeginsInATickDoesNotSeeAStateThatItHasLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := startPuppet(runtime.Never)
		left := runtime.Path(p)
		other := blocked(t, func() error { return host.WaitForPath(t.Context(), p, "Failing") })
		var late func() error
		trace.Attach(p, trace.Func(func(r trace.Record) {
			if r.Kind == trace.Entered && late == nil {
				late = blocked(t, func() error { return host.WaitForPath(t.Context(), p, left) })
			}
		}))
		wantError(t, runtime.SendTag(p, "go"), nil)
		p.Tick(0)
		p.Stop()
		wantError(t, late(), runtime.ErrNotRunning)
		wantError(t, other(), runtime.ErrNotRunning)
	})
}

func TestManyWaitersWakeTheHostOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := startPuppet(runtime.Never)
		var wakes atomic.Int64
		p.SetWake(func() { wakes.Add(1) })
		var all sync.WaitGroup
		for range 1000 {
			all.Go(func() { wantError(t, host.WaitForPath(t.Context(), p, "Passing"), nil) })
		}
		synctest.Wait()
		wantEqual(t, "the number of wakes", wakes.Load(), 1)
		wantError(t, runtime.SendTag(p, "go"), nil)
		p.Tick(0)
		all.Wait()
	})
}

// looksCounted counts how often a sender looks at its context, which it does each time that it wakes.
type looksCounted struct {
	context.Context
	looks *atomic.Int64
}

func (c looksCounted) Err() error {
	c.looks.Add(1)
	return c.Context.Err()
}

func TestATickWakesOnlyTheSendersThatItHasRoomFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const senders = 2000
		p, ctx := startPuppet(runtime.Never), looksCounted{t.Context(), new(atomic.Int64)}
		for i := range senders {
			go func() { wantError(t, host.Send(ctx, p, i), nil) }()
		}
		for len(p.Context.Seen) < senders {
			synctest.Wait()
			p.Tick(0)
		}
		if looks := ctx.looks.Load(); looks > 3*senders {
			t.Errorf("%d senders woke %d times", senders, looks)
		}
	})
}

func TestASenderThatGivesUpHoldsNobodyBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := startPuppet(runtime.Never)
		for i := range 64 {
			wantError(t, host.Send(t.Context(), p, i), nil)
		}
		hasty, giveUp := context.WithCancel(t.Context())
		var results []func() error
		for _, ctx := range []context.Context{hasty, t.Context(), hasty, t.Context()} {
			results = append(results, blocked(t, func() error { return host.Send(ctx, p, 0) }))
		}
		giveUp()
		wantError(t, results[0](), context.Canceled)
		wantError(t, results[2](), context.Canceled)
		p.Tick(0)
		wantError(t, results[1](), nil)
		wantError(t, results[3](), nil)
	})
}
