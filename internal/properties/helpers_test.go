package properties

import (
	"flag"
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
