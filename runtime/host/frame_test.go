package host_test

import (
	"fmt"
	goruntime "runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/internal/allocs"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
	"github.com/stgen/stgen/runtime/host/internal/exampletrees"
	"github.com/stgen/stgen/runtime/host/internal/testtrees"
)

// withWorkers runs a test on one goroutine and on several, and fails it if any is left behind.
func withWorkers(t *testing.T, test func(*testing.T, *host.Scheduler)) {
	t.Helper()
	for _, workers := range []int{1, 4} {
		t.Run(fmt.Sprint(workers, " workers"), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { test(t, &host.Scheduler{Workers: workers}) })
		})
	}
}

func TestAPanicAbortsItsTreeAlone(t *testing.T) {
	withWorkers(t, func(t *testing.T, s *host.Scheduler) {
		ended := 0
		s.OnEnd = func(m runtime.Machine) {
			ended++
			wantExploded(t, m)
		}
		first := addPuppets(s, 1, 0)[0]
		for _, script := range []*testtrees.Script{{OnEnter: explode}, {OnTick: explode}, {OnNextTick: explode}} {
			s.Add(testtrees.NewPuppet(script))
		}
		last := addPuppets(s, 1, 0)[0]
		s.Advance(second)
		wantEqual(t, "the number that ended", ended, 3)
		s.Advance(second)
		wantDeltas(t, first, second, second)
		wantDeltas(t, last, second, second)
	})
}

func TestNodesMayAddAndRemoveTrees(t *testing.T) {
	withWorkers(t, func(t *testing.T, s *host.Scheduler) {
		parents := addPuppets(s, 100, 0)
		children := make([]*testtrees.Puppet, 2*len(parents))
		for i, p := range parents {
			p.Context.OnTick = func() {
				s.Remove(p)
				for _, at := range []int{2 * i, 2*i + 1} {
					children[at] = newPuppet(0)
					s.Add(children[at])
				}
			}
		}
		s.Advance(second)
		s.Advance(2 * second)
		for _, p := range parents {
			wantDeltas(t, p, second)
		}
		for _, p := range children {
			wantDeltas(t, p, 2*second)
		}
		wantEqual(t, "Len", s.Len(), len(children))
	})
}

func TestATreeThatTakesTheSlotOfADueOneWaitsForTheNextFrame(t *testing.T) {
	var s host.Scheduler
	all, newcomer := addPuppets(&s, 3, 0), newPuppet(0)
	all[0].Context.OnTick = func() {
		s.Remove(all[1])
		s.Add(newcomer)
		s.Remove(all[2])
	}
	s.Advance(second)
	s.Advance(2 * second)
	wantDeltas(t, all[1])
	wantDeltas(t, all[2])
	wantDeltas(t, newcomer, 2*second)
}

func TestWorkersTickAtTheSameTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := host.Scheduler{Workers: 4}
		for _, p := range addPuppets(&s, 400, 0) {
			p.Context.OnTick = func() { time.Sleep(second) }
		}
		began := time.Now()
		s.Advance(0)
		wantEqual(t, "the frame's virtual time", time.Since(began), 100*second)
	})
}

func TestMaxTicksIsFairAndLosesNoTime(t *testing.T) {
	withWorkers(t, func(t *testing.T, s *host.Scheduler) {
		s.MaxTicks = 7
		var busy []*testtrees.Puppet
		for i := range 30 {
			addPuppets(s, i%5, runtime.Never)
			busy = append(busy, addPuppets(s, 1, 0)...)
		}
		for frame := 1; frame <= 50; frame++ {
			s.Advance(second)
			counts, total := make([]int, len(busy)), 0
			for i, p := range busy {
				counts[i] = len(p.Context.Deltas)
				total += counts[i]
			}
			if total != 7*frame || slices.Max(counts)-slices.Min(counts) > 1 {
				t.Fatalf("after %d frames the trees have had %v ticks", frame, counts)
			}
		}
		s.MaxTicks = len(busy) + 1
		s.Advance(second)
		for _, p := range busy {
			var sum time.Duration
			for _, dt := range p.Context.Deltas {
				sum += dt
			}
			wantEqual(t, "a tree's time", sum, 51*second)
			wantEqual(t, "whether it was ticked twice in a frame", slices.Contains(p.Context.Deltas, 0), false)
		}
	})
}

func TestWakesFromManyGoroutinesAreNeverLost(t *testing.T) {
	withWorkers(t, func(t *testing.T, s *host.Scheduler) {
		const senders, rounds = 8, 20
		all := addPuppets(s, 50, runtime.Never)
		var done atomic.Int32
		var group sync.WaitGroup
		for range senders {
			group.Go(func() {
				defer done.Add(1)
				for i := range rounds * len(all) {
					wantError(t, host.Send(t.Context(), all[i%len(all)], i), nil)
				}
			})
		}
		for done.Load() < senders || s.Next() == 0 {
			s.Advance(second)
			addPuppets(s, 1, runtime.Never) // the tables grow under the senders
			goruntime.Gosched()
		}
		group.Wait()
		for _, p := range all {
			wantEqual(t, "the number of events", len(p.Context.Seen), senders*rounds)
		}
	})
}

const frame = second / 64

// crowd returns citizens who rest for between one frame and 12 seconds. Each has a town of its own if they are to be
// ticked at the same time.
func crowd(n int, apart bool) []exampletrees.Citizen {
	all, town := make([]exampletrees.Citizen, n), &exampletrees.Town{}
	for i := range all {
		if apart {
			town = &exampletrees.Town{}
		}
		all[i].Context, all[i].Params.Rest = town, time.Duration(1+i*7919%768)*frame
		all[i].Start()
	}
	return all
}

func TestAFrameAllocatesNothing(t *testing.T) {
	for _, s := range []*host.Scheduler{{}, {MaxTicks: 3}, {Workers: 4}} {
		all := crowd(2000, true)
		for i := range all {
			s.Add(&all[i])
		}
		stopped := 0
		allocs.None(t, 20, func() {
			all[stopped].Stop()
			stopped++
			for range 50 {
				s.Advance(frame)
			}
		})
	}
}

func BenchmarkFrame(b *testing.B) {
	const agents = 1_000_000
	b.Run("ticking all", func(b *testing.B) {
		all := crowd(agents, false)
		for b.Loop() {
			for i := range all {
				all[i].Tick(frame)
			}
		}
	})
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprint("scheduled on ", workers), func(b *testing.B) {
			all, s := crowd(agents, workers > 1), host.Scheduler{Workers: workers}
			for i := range all {
				s.Add(&all[i])
			}
			s.Advance(0)
			b.ReportAllocs()
			for b.Loop() {
				s.Advance(frame)
			}
		})
	}
}

func TestATreeThatAddStartsAgainDuringAFrameWaitsForTheNext(t *testing.T) {
	var s host.Scheduler
	p := addPuppets(&s, 2, 0)
	p[0].Context.OnTick = func() { s.Add(p[1]) }
	p[1].Stop()
	s.Advance(second)
	wantDeltas(t, p[1])
	s.Advance(2 * second)
	wantDeltas(t, p[1], 2*second)
}
