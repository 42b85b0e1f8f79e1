package properties

import (
	"maps"
	"testing"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/internal/properties/internal/testtrees"
	"github.com/stgen/stgen/internal/testtrees/random/script"
	"github.com/stgen/stgen/runtime"
)

// A state's timers, For counts, marks and completion are clear as it is entered, whichever state had their place.
func TestAStateIsEnteredWithNothingLeftOver(t *testing.T) {
	eachRun(t, func(t *testing.T, tree script.Tree, seed uint64) {
		r := tree.New(seed)
		in := r.Instance()
		observe(in, func(n engine.Note) {
			if n.Kind != engine.Entered {
				return
			}
			for _, tr := range in.Tree.States[n.State-1].Transitions {
				timed := tr.On == engine.OnTimeout || tr.With&(engine.After|engine.For) != 0
				if timed && in.Stamps[tr.Stamp] != 0 || tr.On == engine.OnDelegate && in.Progress[tr.Mark] != 0 {
					t.Fatalf("seed %d: %s is entered with transition %d under way", seed, in.Tree.PathOf(n.State), tr.ID)
				}
			}
		})
		r.Quiet = true
		play(r)
	})
}

// NextTick is never later than a timer that is set, and a timeout wins only once its time has come.
func TestTimeoutsAreNeitherEarlyNorSleptThrough(t *testing.T) {
	eachRun(t, func(t *testing.T, tree script.Tree, seed uint64) {
		type timer struct {
			state engine.StateID
			due   time.Duration
		}
		r, timers, stood := tree.New(seed), map[int]timer{}, map[int]bool{}
		core := r.Instance().Core
		var waited *engine.Transition
		observe(r.Instance(), func(n engine.Note) {
			switch {
			case n.Kind == engine.Exited || n.Kind == engine.Completed:
				maps.DeleteFunc(timers, func(_ int, set timer) bool { return set.state == n.State })
			case n.Transition == nil || n.Transition.On != engine.OnTimeout:
			case n.Kind == engine.TimerSet:
				timers[n.Transition.ID] = timer{n.State, engine.AddTime(core.Elapsed(), n.Delay)}
			case n.Kind == engine.Held || n.Kind == engine.PutOff:
				delete(timers, n.Transition.ID)
				stood[n.Transition.ID] = true
			case n.Kind == engine.Waited: // its state may have been entered again since, and have a new timer
				waited = n.Transition
			case n.Transition == waited:
				waited = nil
			case n.Kind == engine.Taken || n.Kind == engine.Declined:
				if set, ok := timers[n.Transition.ID]; !ok && !stood[n.Transition.ID] || set.due > core.Elapsed() {
					t.Fatalf("seed %d: timeout %d is tried at %v, and its timer is %+v", seed, n.Transition.ID, core.Elapsed(), set)
				}
				delete(timers, n.Transition.ID)
			}
		})
		r.Quiet = true
		for step := range steps {
			r.Play(step, step+1)
			for id, set := range timers {
				if wait := r.NextTick(); !r.IsPaused() && !r.Follows() && set.due != runtime.Never && wait > max(set.due-core.Elapsed(), 0) {
					t.Fatalf("seed %d: NextTick is %v at %v, and timeout %d is due at %v", seed, wait, core.Elapsed(), id, set.due)
				}
			}
		}
	})
}

func TestTimeInStateIsNotTakenForAnotherStatesTimer(t *testing.T) {
	for _, next := range []testtrees.ClockedState{testtrees.ClockedStateAfter, testtrees.ClockedStateFor} {
		s := &testtrees.Stage{Wait: 3 * time.Second}
		tree := testtrees.NewClocked(s)
		tree.Start()
		tree.Request(next, runtime.Normal)
		tree.Tick(time.Minute)
		s.Alarmed = true
		for range 3 {
			if tree.Tick(time.Second); tree.State() != next {
				t.Fatalf("%s did not wait: the tree is in %s", next, tree.State())
			}
		}
		if tree.Tick(time.Second); tree.State() != testtrees.ClockedStateDone {
			t.Errorf("%s waited too long", next)
		}
	}
}
