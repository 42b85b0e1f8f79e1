package snapshot_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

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

// successor returns an instance that r has been restored into, or nil if the report says that it may differ from r.
func successor(t *testing.T, r *script.Run, o options) *script.Run {
	t.Helper()
	if !r.IsRunning() {
		return nil
	}
	data, fork := save(t, r, o), r.Fork()
	got, err := snapshot.Restore(fork, data, o)
	if err != nil && !strings.Contains(err.Error(), "an external") || len(got.Lost) > 0 || len(got.Inexact) > 0 && o.Errors != nil {
		t.Fatalf("%v, %+v\n%s", err, got, data)
	}
	if err != nil || !got.IsEmpty() {
		return nil
	}
	same(t, string(data), string(save(t, fork, o)))
	fork.Log = r.Log
	return fork
}

func TestRandomTreesGoOnAsTheyWouldHave(t *testing.T) {
	const seeds, steps = 2, 30
	restores := 0
	for _, tree := range random.Trees {
		for seed := range uint64(seeds) {
			o := scriptOptions
			if seed%2 == 0 { // or else the report must list the errors that lose their identity
				o.Errors = map[string]error{"first": script.Causes[1], "second": script.Causes[2]}
			}
			want, got := tree.New(seed), tree.New(seed)
			for step := range steps {
				want.Prod(step)
				got.Prod(step)
				if next := successor(t, got, o); next != nil {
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
	if ticks := len(random.Trees) * seeds * steps; restores < ticks/2 {
		t.Errorf("only %d of %d ticks followed a restore", restores, ticks)
	}
	t.Log(restores, "restores")
}
