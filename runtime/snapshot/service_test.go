package snapshot_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/internal/testtrees/random"
	"github.com/stgen/stgen/internal/testtrees/random/script"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot"
)

// played returns a run that is some way into its script, and whose log is empty.
func played(tree script.Tree, seed uint64, temper script.Temper) *script.Run {
	r := tree.New(seed)
	r.Seed(seed)
	r.World.Temper &= temper
	r.Play(0, 2+int(seed%7))
	r.Log = nil
	return r
}

// runUnbroken ticks whenever NextTick says, for as much of the span as the tree neither wants frames nor spins.
// It returns the time that has passed when the tree is last at rest.
func runUnbroken(r *script.Run, span time.Duration) (rested time.Duration, ok bool) {
	for passed, instants := time.Duration(0), 0; instants < 50; instants++ {
		next := r.NextTick()
		if next != engine.NextMoment(r.Instance()) || isPaced(r) {
			break
		}
		if next > 0 {
			if rested, ok, instants = passed, true, 0; passed == span {
				break
			}
		}
		next = min(next, span-passed)
		passed += next
		r.Tick(next)
	}
	return rested, ok
}

// isPaced says whether a TickEvery may be hiding a wish for frames.
func isPaced(r *script.Run) bool {
	for i, s := range r.Instance().Tree.States {
		if s.Is&engine.HasTickEvery != 0 && r.In(runtime.StateID(i+1)) {
			return true
		}
	}
	return false
}

// deeds leaves out of a log what depends on how often the tree is ticked while nothing is due, and on its instance: a
// restore fetches the externals again, and does not keep an OnChange.
func deeds(log []script.Call) (kept []script.Call) {
	for _, c := range log {
		if !c.Idle && c.Method != "Provide" && c.Method != "OnChange" {
			c.Delta = 0
			kept = append(kept, c)
		}
	}
	return kept
}

func TestAnySplitOfAnAdvanceEndsAsAnUnbrokenRun(t *testing.T) {
	o := scriptOptions
	o.Errors = map[string]error{"first": script.Causes[1], "second": script.Causes[2]}
	eventful, restores := 0, 0
	for _, tree := range random.Trees {
		for seed := range uint64(40) {
			begin := func() *script.Run { return played(tree, seed, ^script.Unreliable) }
			span, ok := runUnbroken(begin(), 30*script.Unit)
			if !ok || span == 0 {
				continue
			}
			want, whole, split := begin(), begin(), begin()
			runUnbroken(want, span)
			runtime.Advance(whole, span)

			dice := rand.New(rand.NewPCG(seed, 0))
			for left := span; left > 0; {
				part := min(left, time.Duration(1+dice.IntN(20))*script.Unit/2)
				left -= part
				if successor(t, split, o) == nil {
					runtime.Advance(split, part)
					continue
				}
				data, fork, late := save(t, split, o), split.Fork(), o
				fork.Log, late.Downtime = split.Log, part
				if _, err := snapshot.Restore(fork, data, late); err != nil {
					t.Fatal(err)
				}
				split, restores = fork, restores+1
			}
			for name, got := range map[string]*script.Run{"whole": whole, "split": split} {
				same(t, want.Status(), got.Status())
				same(t, runtime.Paths(want), runtime.Paths(got))
				same(t, want.NextTick(), got.NextTick())
				if diff := script.Diff(deeds(want.Log), deeds(got.Log)); diff != "" || t.Failed() {
					t.Fatalf("%s, seed %d, %s: %s", tree.Name, seed, name, diff)
				}
			}
			if len(deeds(want.Log)) > 0 {
				eventful++
			}
		}
	}
	if t.Log(eventful, "runs did something, with", restores, "restores"); eventful < 30 || restores < 30 {
		t.Error("that is too few to tell")
	}
}

func anyEvent(dice *rand.Rand) runtime.Event[any] {
	n := dice.IntN(4)
	payloads := []any{nil, script.Ping{N: n}, script.Pongs[n], script.Note{N: n}}
	return runtime.Event[any]{Tag: script.Tags[dice.IntN(len(script.Tags))], Payload: payloads[dice.IntN(len(payloads))]}
}

// isAtRest says whether a tick of no time, which it makes, leaves a tree as it was.
func isAtRest(t *testing.T, r *script.Run) bool {
	if r.Tick(0) != runtime.Running || engine.WorkWaits(r.Instance()) {
		return false
	}
	before := save(t, r, scriptOptions)
	r.Log = nil
	return r.Tick(0) == runtime.Running && !slices.ContainsFunc(r.Log, acts) && bytes.Equal(before, save(t, r, scriptOptions))
}

func acts(c script.Call) bool { return !c.Idle && c.Method != "Test" && c.Method != "Score" }

func TestCanAgreesWithFire(t *testing.T) {
	answers := map[bool]int{}
	for _, tree := range random.Trees {
		for seed := range uint64(20) {
			r, dice := played(tree, seed, 0), rand.New(rand.NewPCG(seed, 0))
			for range 8 {
				if !isAtRest(t, r) {
					continue
				}
				e := anyEvent(dice)
				can := runtime.CanEvent(r, e)
				r.Log = nil
				err := runtime.FireEvent(r, e)
				if slices.ContainsFunc(r.Log, func(c script.Call) bool { return c.Method == "Tick" && !c.Idle }) {
					continue // a task that ticks only on events has changed the data
				}
				if answers[can]++; can != (err == nil) {
					t.Fatalf("%s, seed %d, %+v: Can says %t, and Fire %v\n%s", tree.Name, seed, e, can, err, script.Lines("", r.Log))
				}
			}
		}
	}
	if t.Log(answers); answers[true] < 50 || answers[false] < 50 {
		t.Error("that is too few to tell")
	}
}

func TestAskingChangesNothing(t *testing.T) {
	// The script's conditions would themselves send, request, draw and stop.
	const temper = script.TakesHandles | script.Broadcasts | script.Hasty
	for _, tree := range random.Trees {
		for seed := range uint64(4) {
			want, got, dice := played(tree, seed, temper), played(tree, seed, temper), rand.New(rand.NewPCG(seed, 0))
			got.Advance = func(dt time.Duration) runtime.Status {
				logged := len(got.Log)
				runtime.CanEvent(got, anyEvent(dice))
				runtime.PermittedTags(got)
				if i := slices.IndexFunc(got.Log[logged:], acts); i >= 0 {
					t.Fatalf("%s, seed %d: asking led to %v", tree.Name, seed, got.Log[logged+i])
				}
				got.Log = got.Log[:logged]
				return got.Tick(dt)
			}
			want.Play(10, 70)
			got.Play(10, 70)
			if diff := script.Diff(want.Log, got.Log); diff != "" {
				t.Fatalf("%s, seed %d: %s", tree.Name, seed, diff)
			}
		}
	}
}

func TestAnInertTreeCallsNoNodeAndAnswersAsALiveOne(t *testing.T) {
	for _, tree := range random.Trees {
		for seed := range uint64(8) {
			live := played(tree, seed, script.Hasty)
			if !live.IsRunning() {
				continue
			}
			inert, o := live.Fork(), scriptOptions
			o.Inert = true
			report, err := snapshot.Restore(inert, save(t, live, scriptOptions), o)
			same(t, nil, err)
			inert.Tick(time.Hour)
			inert.Restart()
			same(t, runtime.Paths(live), runtime.Paths(inert))
			if report.IsEmpty() {
				same(t, runtime.PermittedTags(live), runtime.PermittedTags(inert))
			}
			if slices.ContainsFunc(inert.Log, func(c script.Call) bool { return c.Idle || acts(c) && c.Method != "Provide" }) || t.Failed() {
				t.Fatalf("%s, seed %d:\n%s", tree.Name, seed, script.Lines("", inert.Log))
			}
		}
	}
}
