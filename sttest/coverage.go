package sttest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

// Coverage counts the states that were entered and the transitions that were taken, over any number of runs of any
// trees. A transition that is held for a way out counts once it is taken. Disabled states, and their transitions, are
// left out. The zero value is ready, and safe for parallel tests.
type Coverage struct {
	mu    sync.Mutex
	trees map[*trace.Shape]*reached
}

type reached struct {
	states      map[string]bool
	transitions map[int]bool
}

// Gap is a state or a transition that no run reached.
type Gap struct {
	Tree       string
	State      string // its path
	Transition string // its text; "" if the gap is the state itself
}

// String names the gap within its tree.
func (g Gap) String() string {
	if g.Transition == "" {
		return "state " + g.State
	}
	return "transition " + g.State + " " + strings.Join(strings.Fields(g.Transition), " ")
}

// Watch counts what an instance does, until stop is called. It is for a tree that something other than a [Run] ticks;
// a run takes the option [Cover].
func (c *Coverage) Watch(m runtime.Machine) (stop func()) {
	shape := trace.Describe(m).Shape
	c.mu.Lock()
	if c.trees == nil {
		c.trees = map[*trace.Shape]*reached{}
	}
	if c.trees[shape] == nil {
		c.trees[shape] = &reached{states: map[string]bool{}, transitions: map[int]bool{}}
	}
	c.mu.Unlock()
	return trace.Attach(m, trace.Func(c.count), trace.NoData())
}

func (c *Coverage) count(r trace.Record) {
	c.mu.Lock()
	defer c.mu.Unlock()
	tree := c.trees[r.Instance.Shape]
	switch r.Kind {
	case trace.Attached, trace.Settled, trace.Entered:
		tree.states[r.State] = true
		for _, leaf := range r.Leaves {
			tree.states[leaf] = true
		}
	case trace.Followed, trace.Taken: // a state that follows transitions is never entered
		tree.states[r.State], tree.transitions[r.Transition] = true, true
	default:
	}
}

// tally is the coverage of one tree.
type tally struct {
	tree                string
	states, transitions ratio
	gaps                []Gap
}

type ratio struct{ reached, all int }

func (t *tally) add(of *ratio, reached bool, gap Gap) {
	if of.all++; reached {
		of.reached++
	} else {
		t.gaps = append(t.gaps, gap)
	}
}

func (c *Coverage) tallies() (all []tally) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, shape := range slices.SortedFunc(maps.Keys(c.trees), func(a, b *trace.Shape) int { return cmp.Compare(a.Name, b.Name) }) {
		all = append(all, c.trees[shape].tally(shape))
	}
	return all
}

func (r *reached) tally(shape *trace.Shape) tally {
	// A tree that was restored, or was running already, did not enter the states above its leaves under watch.
	for _, s := range slices.Backward(shape.States) {
		if r.states[s.Path] && s.Select != "FollowTransitions" {
			r.states[s.Parent] = true
		}
	}
	t := tally{tree: shape.Name}
	disabled := map[string]bool{}
	for _, s := range shape.States {
		if disabled[s.Path] = disabled[s.Parent] || slices.Contains(s.Traits, "Disabled"); disabled[s.Path] {
			continue
		}
		t.add(&t.states, r.states[s.Path], Gap{Tree: shape.Name, State: s.Path})
		for _, tr := range s.Transitions {
			t.add(&t.transitions, r.transitions[tr.ID], Gap{Tree: shape.Name, State: s.Path, Transition: tr.Text})
		}
	}
	return t
}

// Gaps returns what no run has reached, by tree and then in the order written.
func (c *Coverage) Gaps() (gaps []Gap) {
	for _, t := range c.tallies() {
		gaps = append(gaps, t.gaps...)
	}
	return gaps
}

// String is a report: each tree's counts, and its gaps.
func (c *Coverage) String() string {
	var text strings.Builder
	for _, t := range c.tallies() {
		fmt.Fprintf(&text, "%s: %d of %d states, %d of %d transitions\n",
			t.tree, t.states.reached, t.states.all, t.transitions.reached, t.transitions.all)
		for _, gap := range t.gaps {
			fmt.Fprintf(&text, "  never reached: %v\n", gap)
		}
	}
	return text.String()
}

// ExpectFull fails the test, with the report, if there is a gap or no tree was watched.
func (c *Coverage) ExpectFull(t testing.TB) {
	t.Helper()
	if len(c.tallies()) == 0 {
		t.Error("the coverage has seen no tree; give each run the option sttest.Cover")
	} else if len(c.Gaps()) > 0 {
		t.Errorf("the tests do not reach everything:\n%v", c)
	}
}
