package nodes_test

import (
	"context"
	"errors"
	"log"
	goruntime "runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
	"github.com/stgen/stgen/runtime/nodes/internal/testtrees"
)

// These tests run under synctest, which also fails them if a goroutine is left behind.

// fetch is a started Fetcher whose work ends, as given, when it is released.
type fetch struct {
	*testtrees.Fetcher
	gate chan struct{}
	ctx  context.Context

	mu        sync.Mutex
	discarded []int
}

func startFetch(end func() (int, error)) *fetch {
	f := &fetch{gate: make(chan struct{})}
	f.Fetcher = testtrees.NewFetcher(&testtrees.Work{
		Run: func(ctx context.Context) (int, error) {
			f.ctx = ctx
			<-f.gate
			return end()
		},
		Discard: func(n int) {
			f.mu.Lock()
			defer f.mu.Unlock()
			f.discarded = append(f.discarded, n)
		},
	})
	f.Start()
	synctest.Wait()
	return f
}

func (f *fetch) release() {
	close(f.gate)
	synctest.Wait()
}

func (f *fetch) wantDiscarded(t *testing.T, want ...int) {
	t.Helper()
	synctest.Wait()
	if !slices.Equal(f.discarded, want) {
		t.Errorf("discarded %v, want %v", f.discarded, want)
	}
}

func answer() (int, error) { return 42, nil }

func TestAsyncSleepsUntilItsResultWakesIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := startFetch(answer)
		f.Tick(time.Second)
		wantNextTick(t, f, runtime.Never)
		woken := false
		f.SetWake(func() { woken = true })
		f.release()
		wantNextTick(t, f, 0)
		f.Tick(0)
		if !woken || f.Context.Got != 42 {
			t.Errorf("woken is %v and the value %d, want true and 42", woken, f.Context.Got)
		}
		f.wantDiscarded(t)
	})
}

func TestAsyncFailsWithWhatWentWrong(t *testing.T) {
	for name, c := range map[string]struct {
		end   func() (int, error)
		holds func(error) bool
	}{
		"error": {func() (int, error) { return 1, errTest }, func(err error) bool { return errors.Is(err, errTest) }},
		"panic": {func() (int, error) { panic(errTest) }, func(err error) bool {
			p, ok := errors.AsType[*host.PanicError](err)
			return ok && errors.Is(err, errTest) && strings.Contains(string(p.Stack), "async_test.go")
		}},
		"Goexit": {func() (int, error) { goruntime.Goexit(); return 0, nil }, func(err error) bool {
			return err != nil && strings.Contains(err.Error(), "exited")
		}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f := startFetch(c.end)
				f.release()
				if f.Tick(0) != runtime.Failed || !c.holds(f.Err()) {
					t.Errorf("the tree is %v with cause %v", f.Status(), f.Err())
				}
				f.wantDiscarded(t)
			})
		})
	}
}

func TestAsyncWithNoFunctionFails(t *testing.T) {
	f := testtrees.NewFetcher(&testtrees.Work{})
	f.Start()
	wantEnd(t, f, runtime.Failed, runtime.ErrNoValue)
}

func TestAsyncDiscardsOnceAValueThatIsNotTaken(t *testing.T) {
	abort := func(f *fetch) { runtime.Abort(f, errTest) }
	for name, steps := range map[string][]func(*fetch){
		"it comes before the exit":  {(*fetch).release, (*fetch).Stop},
		"it comes after the exit":   {(*fetch).Stop, (*fetch).release},
		"it comes before the abort": {(*fetch).release, abort},
		"it comes after the abort":  {abort, (*fetch).release},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f := startFetch(answer)
				for _, step := range steps {
					step(f)
				}
				f.wantDiscarded(t, 42)
				if f.ctx.Err() == nil {
					t.Error("the work's context was not cancelled")
				}
			})
		})
	}
}

func TestAPanicInDiscardIsLogged(t *testing.T) {
	var output strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&output)
	synctest.Test(t, func(*testing.T) {
		f := testtrees.NewFetcher(&testtrees.Work{
			Run:     func(ctx context.Context) (int, error) { <-ctx.Done(); return answer() },
			Discard: func(int) { panic("bin is full") },
		})
		f.Start()
		f.Stop()
	})
	if !strings.Contains(output.String(), "bin is full") {
		t.Errorf("the log has %q", &output)
	}
}

func TestAsyncValueIsTakenOrDiscardedWhateverTheTiming(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for i := range 500 {
			f := startFetch(answer)
			close(f.gate)
			for range i % 20 {
				f.Tick(time.Second)
			}
			f.Stop()
			if f.Context.Got == 42 {
				f.wantDiscarded(t)
			} else {
				f.wantDiscarded(t, 42)
			}
		}
	})
}

func TestAsyncRunsAgainAfterARestoreOnlyIfItHadNotFinished(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		runs := 0
		work := &testtrees.Work{Run: func(context.Context) (int, error) {
			runs++
			return runs, nil
		}}
		first, second, third := testtrees.NewFetcher(work), testtrees.NewFetcher(work), testtrees.NewFetcher(work)
		first.Start()
		synctest.Wait()
		reload(t, first, second, 1)
		synctest.Wait()
		second.Tick(0)
		reload(t, second, third, 0)
		synctest.Wait()
		third.Tick(time.Second)
		if runs != 2 || work.Got != 2 {
			t.Errorf("%d runs gave the value %d, want 2 and 2", runs, work.Got)
		}
	})
}
