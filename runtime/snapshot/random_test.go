package snapshot_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stgen/stgen/internal/testtrees/random"
	"github.com/stgen/stgen/internal/testtrees/random/script"
	"github.com/stgen/stgen/runtime/snapshot"
)

var effort = flag.Int("effort", 1, "multiplies the number of runs of each random tree")

func seeds(usual int) int { return usual * *effort }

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

// isWatch finds the calls of the host's OnChange, which a snapshot does not hold.
func isWatch(c script.Call) bool { return c.Method == "OnChange" }

func TestRandomTreesGoOnAsTheyWouldHave(t *testing.T) {
	const steps = 30
	restores := 0
	for _, tree := range random.Trees {
		for seed := range uint64(seeds(4)) {
			t.Run(fmt.Sprint(tree.Name, "/", seed), func(t *testing.T) {
				o := scriptOptions
				if seed%2 == 0 { // or else the report must list the errors that lose their identity
					o.Errors = map[string]error{"first": script.Causes[1], "second": script.Causes[2]}
				}
				host := tree
				if seed%4 >= 2 {
					host = tree.Steered()
				}
				want, got := host.New(seed), host.New(seed)
				if o.Errors != nil { // their snapshots are compared, and each would draw a seed of its own
					want.Seed(seed)
					got.Seed(seed)
				}
				for step := range steps {
					want.Prod(step)
					got.Prod(step)
					if next := successor(t, got, o); next != nil {
						got, restores = next, restores+1
					}
					same(t, want.NextTick(), got.NextTick())
					same(t, want.Advance(want.Delta(step)), got.Advance(got.Delta(step)))
					if o.Errors != nil && want.IsRunning() && !t.Failed() { // what differs here may not show in calls until later
						same(t, string(save(t, want, o)), string(save(t, got, o)))
					}
				}
				if diff := script.Diff(slices.DeleteFunc(want.Log, isWatch), slices.DeleteFunc(got.Log, isWatch)); diff != "" || t.Failed() {
					t.Fatal(diff)
				}
			})
		}
	}
	if ticks := len(random.Trees) * seeds(4) * steps; restores < ticks/2 {
		t.Errorf("only %d of %d ticks followed a restore", restores, ticks)
	}
	t.Log(restores, "restores")
}

// composedSamples returns the random trees that have regions, history, Defer or ways out, and snapshots of each.
func composedSamples(t *testing.T, o options) (trees []script.Tree, samples [][][]byte) {
	t.Helper()
	for _, tree := range random.Trees {
		var own [][]byte
		for seed := range uint64(seeds(3)) {
			r := tree.Steered().New(seed)
			for step := range 20 {
				if r.Play(step, step+1); r.IsRunning() {
					own = append(own, save(t, r, o))
				}
			}
		}
		if slices.ContainsFunc(own, composes.Match) {
			trees, samples = append(trees, tree), append(samples, own)
		}
	}
	return trees, samples
}

var composes = regexp.MustCompile(`"(region|held|lanes|last)":`)

// The random trees name their states alike, so each is an edit of any other, though a wild one.
func TestComposedTreesRefuseOrSurviveWhatIsNotTheirs(t *testing.T) {
	o, dice := scriptOptions, rand.New(rand.NewPCG(1, 2))
	o.Lenient = true
	trees, samples := composedSamples(t, o)
	restored, tries := 0, seeds(3)*300
	for i := range tries {
		from := dice.IntN(len(trees))
		sample := func() []byte { return samples[from][dice.IntN(len(samples[from]))] }
		tree, data := trees[from], graft(t, sample(), sample(), dice)
		if i%3 == 0 {
			tree = trees[dice.IntN(len(trees))]
			data = as(t, tree.Name, sample())
		}
		t.Run("", func(t *testing.T) {
			defer func() {
				if cause := recover(); cause != nil || t.Failed() {
					t.Fatalf("%v\n%s\n%s", cause, data, debug.Stack())
				}
			}()
			r := tree.New(uint64(i))
			if _, err := snapshot.Restore(r, data, o); err != nil {
				same(t, false, r.IsRunning())
				return
			}
			for step := range 6 {
				if r.IsRunning() && step%3 == 0 {
					successor(t, r, scriptOptions)
				}
				r.Play(step, step+1)
			}
			r.Stop()
			restored++
		})
	}
	if restored < tries/5 {
		t.Errorf("only %d of %d were restored", restored, tries)
	}
}
