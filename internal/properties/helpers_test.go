package properties

import (
	"flag"
	"slices"
	"testing"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/internal/testtrees/random"
	"github.com/stgen/stgen/internal/testtrees/random/script"
	"github.com/stgen/stgen/runtime"
)

var seeds = flag.Uint64("seeds", 12, "how many scripts to play to each random tree")

var detectsRaces bool

// steps is the length of a script.
const steps = 150

// eachRun checks every random tree with every seed, up to the tree's first failure.
func eachRun(t *testing.T, check func(t *testing.T, tree script.Tree, seed uint64)) {
	t.Helper()
	for i, tree := range random.Trees {
		t.Run(tree.Name, func(t *testing.T) {
			for n := range *seeds {
				seed := seedOf(i, n)
				if check(t, tree, seed); t.Failed() {
					t.Fatalf("with seed %d", seed)
				}
			}
		})
	}
}

// seedOf gives each tree scripts of its own.
func seedOf(tree int, n uint64) uint64 { return n*1000 + uint64(tree) }

// play returns the log of a whole script, after which the tree is stopped.
func play(r *script.Run) []script.Call {
	r.Play(0, steps)
	r.Stop()
	return r.Log
}

type observer struct{ hear func(engine.Note) }

func (o *observer) Observe(_ engine.Instance, n engine.Note) { o.hear(n) }

func observe(in engine.Instance, hear func(engine.Note)) *observer {
	o := &observer{hear}
	in.Core.Attach(o)
	return o
}

// leadUp prints the lines of a log up to and including the given one.
func leadUp(log []script.Call, line int) string {
	return script.Lines("\t", log[max(line-20, 0):line+1])
}

func instanceOf(m runtime.Machine) engine.Instance { return engine.Ref(m.Stgen()).Instance() }

// heldEvents lists all the events that a tree holds.
func heldEvents(t *testing.T, r *script.Run) (events []engine.EventImage) {
	t.Helper()
	if !r.IsRunning() {
		return nil
	}
	if err := engine.Capture(r.Instance(), nil, func(img *engine.Image) error { events = img.Events; return nil }); err != nil {
		t.Fatal(err)
	}
	return events
}

// isComposed says whether a tree has regions, ways out or a Defer.
func isComposed(r *script.Run) bool {
	return slices.ContainsFunc(r.Instance().Tree.States, func(s engine.State) bool {
		return s.Is&(engine.Region|engine.WayOut) != 0 ||
			slices.ContainsFunc(s.Transitions, func(t engine.Transition) bool { return t.To == engine.Defer })
	})
}
