package properties

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/internal/properties/internal/testtrees"
	"github.com/stgen/stgen/internal/testtrees/random/script"
	"github.com/stgen/stgen/runtime"
)

func TestNoStreamOfEventsStarvesATimerOrATickTransition(t *testing.T) {
	// The count of For, and the timer of After, begin in the first tick and not at Start.
	for start, lag := range map[testtrees.PesteredState]int{testtrees.PesteredStateTimeout: 0, testtrees.PesteredStateTick: 0, testtrees.PesteredStateAfter: 1, testtrees.PesteredStateFor: 1} {
		for seed := range *seeds * 4 {
			random := rand.New(rand.NewPCG(seed, 0))
			wait, most := 1+random.IntN(8), 1+random.IntN(80)
			tree := testtrees.NewPestered(&testtrees.Stage{Wait: time.Duration(wait) * time.Second})
			tree.StartAt(start)
			for tick := 1; tick <= wait+lag; tick++ {
				if tree.State() == testtrees.PesteredStateDone {
					t.Fatalf("%s, seed %d: done before tick %d of %d", start, seed, tick, wait+lag)
				}
				pester(t, tree, random, 1+random.IntN(most))
				tree.Tick(time.Second)
			}
			if tree.State() != testtrees.PesteredStateDone {
				t.Fatalf("%s, seed %d: still in %s after %d ticks", start, seed, tree.State(), wait+lag)
			}
		}
	}
}

// pester sends a parcel and then other events. Those that Stay leave it in the batch for the transition with After.
func pester(t *testing.T, tree *testtrees.Pestered, random *rand.Rand, events int) {
	t.Helper()
	if err := runtime.Send(tree, testtrees.Parcel{}); err != nil {
		t.Fatalf("the queue did not empty: %v", err)
	}
	for range events { // the queue may refuse some
		switch random.IntN(4) {
		case 0:
			_ = runtime.Send(tree, testtrees.Poke{})
		case 1:
			_ = runtime.Send(tree, testtrees.Shove{})
		case 2:
			_ = runtime.SendTag(tree, "shared")
		default:
			_ = runtime.SendTag(tree, "unheard")
		}
	}
}

// An event outlasts a second tick only by getting nearer to its turn, and all other room is free again.
func TestTheQueueNeverClogs(t *testing.T) {
	eachRun(t, func(t *testing.T, tree script.Tree, seed uint64) {
		r := tree.New(seed)
		r.Quiet, r.World.Temper = true, r.World.Temper&^(script.Sends|script.Meddles)
		core := r.Instance().Core
		var oldestWinner, newestCarried int64
		observe(r.Instance(), func(n engine.Note) {
			if n.Kind == engine.EventHandled {
				oldestWinner = min(oldestWinner, n.Event.Number())
			}
		})
		for step := range steps / 5 {
			r.World.N, r.World.M = step%4, step/4%4
			if r.Hoards() {
				r.Stop()
			}
			if r.Start() != runtime.Running {
				continue
			}
			counted := slices.DeleteFunc(heldEvents(t, r), func(e engine.EventImage) bool { return e.Deferred })
			if room, accepted := engine.MaxEvents-len(counted), flood(t, r, step); accepted != room {
				t.Fatalf("seed %d, step %d: %d events were accepted where there is room for %d", seed, step, accepted, room)
			}
			oldestWinner = 1 << 62
			r.Tick(r.Delta(step))
			carriedBefore := newestCarried
			for e := range core.Batch {
				if newestCarried = e.Number(); e.Number() <= carriedBefore && e.Number() < oldestWinner && !isComposed(r) {
					t.Fatalf("seed %d, step %d: event %d is carried over again, and is no nearer to its turn", seed, step, e.Number())
				}
			}
		}
	})
}

// flood fills the queue, and returns how many events that took.
func flood(t *testing.T, to runtime.Receiver, salt int) int {
	t.Helper()
	for n := 0; n <= engine.MaxEvents; n++ {
		err := runtime.SendEvent(to, runtime.Event[script.Ping]{Tag: script.Tags[(n+salt)%len(script.Tags)], Payload: script.Ping{N: n % 4}})
		if errors.Is(err, runtime.ErrQueueFull) {
			return n
		} else if err != nil {
			t.Fatal(err)
		}
	}
	return engine.MaxEvents + 1
}
