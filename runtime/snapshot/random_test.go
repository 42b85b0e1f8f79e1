package snapshot_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/internal/testtrees/random"
	"github.com/stgen/stgen/internal/testtrees/random/script"
	"github.com/stgen/stgen/runtime/snapshot"
)

var scriptOptions = func() options {
	var known []any
	for i := range script.Foes {
		known = append(known, script.Foes[i], script.Pongs[i])
	}
	return options{Events: []any{script.Ping{}, script.Pongs[1], script.Note{}}, Refs: refs{
		id: func(value any) (string, error) {
			if i := slices.Index(known, value); i >= 0 {
				return strconv.Itoa(i), nil
			}
			return "", errors.New("unknown")
		},
		value: func(id string) (any, error) {
			i, err := strconv.Atoi(id)
			return known[i], err
		},
	}}
}()

// undoRebinding gives the fork the bound numbers that the original last worked with, since a restore computes them
// again. It reports whether the two can be told apart by no call that is to come: a finished task gets no Exit.
func undoRebinding(original, fork engine.Instance) (alike bool) {
	alike = true
	for id := original.Core.Leaf(); id != 0; id = original.Tree.States[id-1].Parent {
		state := original.Tree.States[id-1]
		for _, step := range slices.Concat(state.Globals, state.Steps) {
			if step.Kind == engine.Task && original.Progress[step.Slot] != 0 && !original.Progress[step.Slot].IsRunning() {
				alike = alike && step.Has&(engine.Exits|engine.HearsCompleted) == 0
			}
			for i, f := range fork.Twin.Fields(step.ID) {
				if n, ok := f.Pointer.(*int); ok && (f.Role == engine.Bound || f.Role == engine.Sticky) {
					*n = *original.Twin.Fields(step.ID)[i].Pointer.(*int)
				}
			}
		}
	}
	return alike
}

// successor returns an instance that r has been restored into, or nil if the rules let that differ from r.
func successor(t *testing.T, r *script.Run) *script.Run {
	t.Helper()
	if !r.IsRunning() {
		return nil
	}
	data, fork := save(t, r, scriptOptions), r.Fork()
	got, err := snapshot.Restore(fork, data, scriptOptions)
	if err != nil && !strings.Contains(err.Error(), "an external") || len(got.Lost) > 0 {
		t.Fatalf("%v, lost %v\n%s", err, got.Lost, data)
	}
	if err != nil || len(got.Restarted) > 0 {
		return nil
	}
	alike := undoRebinding(r.Instance(), fork.Instance())
	same(t, string(data), string(save(t, fork, scriptOptions)))
	if !alike {
		return nil
	}
	fork.Log = r.Log
	return fork
}

func TestRandomTreesGoOnAsTheyWouldHave(t *testing.T) {
	const seeds, steps = 2, 30
	restores := 0
	for _, tree := range random.Trees {
		for seed := range uint64(seeds) {
			want, got := tree.New(seed), tree.New(seed)
			for step := range steps {
				want.Prod(step)
				got.Prod(step)
				if next := successor(t, got); next != nil {
					got, restores = next, restores+1
				}
				same(t, want.NextTick(), got.NextTick())
				same(t, want.Advance(want.Delta(step)), got.Advance(got.Delta(step)))
			}
			if diff := script.Diff(want.Log, got.Log); diff != "" || t.Failed() {
				t.Fatalf("%s, seed %d: %s", tree.Name, seed, diff)
			}
		}
	}
	if ticks := len(random.Trees) * seeds * steps; restores < ticks/4 {
		t.Errorf("only %d of %d ticks followed a restore", restores, ticks)
	}
	t.Log(restores, "restores")
}
