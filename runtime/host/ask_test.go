package host_test

import (
	"context"
	"errors"
	goruntime "runtime"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
	"github.com/stgen/stgen/runtime/host/internal/testtrees"
)

func startClerk(script *testtrees.Script) *testtrees.Clerk {
	clerk := testtrees.NewClerk(script)
	clerk.Start()
	return clerk
}

// asking returns a channel for the answer, once the tag has been sent.
func asking(t *testing.T, m runtime.Machine, tag string) <-chan error {
	answer := make(chan error, 1)
	go func() { answer <- host.AskTag(t.Context(), m, tag) }()
	synctest.Wait()
	return answer
}

func wantNoAnswer(t *testing.T, answer <-chan error) {
	t.Helper()
	if synctest.Wait(); len(answer) > 0 {
		t.Fatalf("the answer came too soon: %v", <-answer)
	}
}

func TestAskTellsEachEventOfATickItsOwnFate(t *testing.T) {
	taken, dropped := error(nil), runtime.ErrUnhandled
	for name, c := range map[string]struct {
		tags []string
		want []error
	}{
		"taken, or not listened for": {[]string{"unheard", "file", "unheard"}, []error{dropped, taken, dropped}},
		"its condition is false":     {[]string{"refused"}, []error{dropped}},
		"shared, and then dropped":   {[]string{"shared"}, []error{taken}},
		"one timer for two":          {[]string{"later", "later"}, []error{taken, dropped}},
		"overtaken":                  {[]string{"work", "urgent"}, []error{dropped, taken}},
		"it ends the tree":           {[]string{"close", "file"}, []error{taken, dropped}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				clerk := startClerk(&testtrees.Script{})
				var answers []<-chan error
				for _, tag := range c.tags {
					answers = append(answers, asking(t, clerk, tag))
				}
				clerk.Tick(0)
				for i, answer := range answers {
					wantEqual(t, "the fate of "+c.tags[i], <-answer, c.want[i])
				}
			})
		})
	}
}

func TestAskWaitsUntilTheTickIsOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		script, entered := &testtrees.Script{}, false
		clerk := startClerk(script)
		answer := asking(t, clerk, "work")
		script.OnEnter = func() { entered = true; wantNoAnswer(t, answer) }
		clerk.Tick(0)
		wantError(t, <-answer, nil)
		wantEqual(t, "having entered", entered, true)
	})
}

func TestAskWaitsWithItsEvent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clerk := startClerk(&testtrees.Script{})
		clerk.Pause()
		spin, file := asking(t, clerk, "spin"), asking(t, clerk, "file")
		clerk.Tick(0)
		wantNoAnswer(t, spin)

		clerk.Resume()
		clerk.Tick(0) // meets the limit, and carries the second event over
		wantError(t, <-spin, nil)
		wantNoAnswer(t, file)
		clerk.Tick(0)
		wantError(t, <-file, nil)
	})
}

func TestAskAndFireHearOnlyOfTheirOwnEvents(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clerk := startClerk(&testtrees.Script{})
		answer := asking(t, clerk, "unheard")
		wantError(t, runtime.FireTag(clerk, "file"), nil)
		wantError(t, <-answer, runtime.ErrUnhandled)

		answer = asking(t, clerk, "file")
		wantError(t, runtime.FireTag(clerk, "unheard"), runtime.ErrUnhandled)
		wantError(t, <-answer, nil)
	})
}

func TestAskOfATreeThatDoesNotRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clerk := testtrees.NewClerk(&testtrees.Script{})
		wantError(t, host.AskTag(t.Context(), clerk, "file"), runtime.ErrNotRunning)

		for _, end := range []func(){clerk.Stop, func() { clerk.Restart() }, func() { runtime.Abort(clerk, errTest) }} {
			clerk.Start()
			answer := asking(t, clerk, "file")
			end()
			wantError(t, <-answer, runtime.ErrUnhandled)
		}
	})
}

func TestAskHearsOfAPanicInTheTickThatTookItsEvent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clerk := startClerk(&testtrees.Script{OnEnter: explode})
		answer := asking(t, clerk, "work")
		_, err := host.Run(t.Context(), clerk, second)
		wantError(t, err, errTest)
		err = <-answer
		wantError(t, err, runtime.ErrNotRunning)
		wantError(t, err, errTest)
	})
}

func TestAnEventOutlastsTheContextOfItsAsk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		p := startPuppet(runtime.Never)
		wantError(t, host.Ask(ctx, p, 1), context.DeadlineExceeded)
		wantError(t, host.Ask(ctx, p, 2), context.DeadlineExceeded) // and this one is not sent
		p.Tick(0)
		if seen := p.Context.Seen; !slices.Equal(seen, []int{1}) {
			t.Errorf("the tree has seen %v", seen)
		}
	})
}

func TestManyMayAskWhileTheHostStops(t *testing.T) {
	for name, serve := range map[string]func(context.Context, runtime.Machine){
		"Run": func(ctx context.Context, m runtime.Machine) { _, _ = host.Run(ctx, m, second) },
		"Scheduler": func(ctx context.Context, m runtime.Machine) {
			s := host.Scheduler{Workers: 2}
			for s.Add(m); ctx.Err() == nil; goruntime.Gosched() {
				s.Advance(second)
			}
			m.Stop()
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				const askers, enough = 100, 20 // more than the queue holds
				p := startPuppet(runtime.Never)
				ctx, stop := context.WithCancel(t.Context())
				defer stop()
				var all sync.WaitGroup
				var taken [askers][]int
				for asker := range askers {
					all.Go(func() {
						for i := 0; ; i++ {
							if i == enough {
								stop()
							}
							if host.AskTag(t.Context(), p, "unheard") == nil {
								t.Error("an event that nothing listens for was taken")
							}
							err := host.Ask(t.Context(), p, i*askers+asker)
							if errors.Is(err, runtime.ErrNotRunning) {
								return
							} else if err == nil {
								taken[asker] = append(taken[asker], i*askers+asker)
							}
						}
					})
				}
				serve(ctx, p)
				all.Wait()
				seen := p.Context.Seen
				slices.SortStableFunc(seen, func(a, b int) int { return a%askers - b%askers })
				if told := slices.Concat(taken[:]...); len(seen) < enough || !slices.Equal(seen, told) {
					t.Errorf("the tree took %v, and the askers were told %v", seen, told)
				}
			})
		})
	}
}
