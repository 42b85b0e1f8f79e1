package host_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
	"github.com/stgen/stgen/runtime/host/internal/testtrees"
)

var seeds = flag.Uint64("seeds", 8, "how many seeds each property test tries")

// pair is the same tree twice: one is ticked on every frame, and the other scheduled.
type pair struct{ ticked, scheduled *testtrees.Wanderer }

func newPair(r *rand.Rand) pair {
	// Whole milliseconds make timers fall due at the very end of a frame.
	pace := testtrees.Pace{Short: time.Duration(r.IntN(100)) * time.Millisecond, Long: time.Duration(r.IntN(2000)) * time.Millisecond}
	seed := r.Uint64()
	one := func() *testtrees.Wanderer {
		w := testtrees.NewWanderer(&testtrees.Outing{Errand: testtrees.NewErrand(struct{}{}, pace)}, pace)
		w.Seed(seed)
		w.Start()
		return w
	}
	return pair{one(), one()}
}

// disturb does the same to both trees, which is mostly nothing.
func (p pair) disturb(r *rand.Rand, s *host.Scheduler) {
	choice := r.IntN(400)
	for _, w := range []*testtrees.Wanderer{p.ticked, p.scheduled} {
		switch choice {
		case 0, 1, 2, 3:
			_ = runtime.SendTag(w, []string{"alarm", "bell", "hurry", "quit"}[choice])
		case 4:
			_ = runtime.SendTag(w.Context.Errand, "hurry")
		case 5:
			w.Request(testtrees.WandererStateRoamErrand, runtime.Normal)
		case 6:
			w.Pause()
		case 7, 8, 9, 10, 11, 12:
			w.Resume()
		case 13, 14:
			w.Restart()
		}
	}
	if p.scheduled.IsRunning() {
		s.Add(p.scheduled)
	}
}

func describe(w *testtrees.Wanderer) string {
	return fmt.Sprint(w.Status(), " ", w.State(), " ", runtime.Path(w.Context.Errand))
}

func TestAScheduledTreeChangesStateOnTheSameFramesAsOneTickedOnEvery(t *testing.T) {
	visited := map[testtrees.WandererState]bool{}
	for seed := range *seeds {
		r := rand.New(rand.NewPCG(seed, 0))
		s := host.Scheduler{Workers: int(seed % 4)}
		pairs := make([]pair, 20)
		for i := range pairs {
			pairs[i] = newPair(r)
		}
		for frame := range 500 {
			dt := time.Duration(r.IntN(1+r.IntN(100))) * time.Millisecond
			for _, p := range pairs {
				p.disturb(r, &s)
				p.ticked.Tick(dt)
			}
			s.Advance(dt)
			for i, p := range pairs {
				if got, want := describe(p.scheduled), describe(p.ticked); got != want {
					t.Fatalf("seed %d, frame %d, tree %d: scheduled it is %q, and ticked %q", seed, frame, i, got, want)
				}
				visited[p.ticked.State()] = true
			}
		}
	}
	wantEqual(t, "the number of leaves visited, with none", len(visited), 8)
}
