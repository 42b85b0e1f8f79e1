package trace_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stgen/stgen/internal/testtrees/random"
	"github.com/stgen/stgen/internal/testtrees/random/script"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

const (
	seeds = 2
	steps = 60
)

func forRandomTrees(t *testing.T, test func(*testing.T, script.Tree, uint64)) {
	for _, tree := range random.Trees {
		for seed := range uint64(seeds) {
			t.Run(fmt.Sprint(tree.Name, "/", seed), func(t *testing.T) { test(t, tree, seed) })
		}
	}
}

func TestATracedRandomTreeMakesTheSameCalls(t *testing.T) {
	forRandomTrees(t, func(t *testing.T, tree script.Tree, seed uint64) {
		untraced, throughout, meanwhile := tree.New(seed), tree.New(seed), tree.New(seed)
		untraced.Play(0, steps)

		trace.Attach(throughout, trace.NewRing(1))
		throughout.Play(0, steps)

		for step := 0; step < steps; step += 10 {
			meanwhile.Play(step, step+5)
			detach := trace.Attach(meanwhile, trace.NewRing(1), trace.DeepData())
			meanwhile.Play(step+5, step+10)
			detach()
		}
		if diff := script.Diff(untraced.Log, throughout.Log) + script.Diff(untraced.Log, meanwhile.Log); diff != "" {
			t.Error(diff)
		}
	})
}

// standing is what a reader makes of records, by the rules of docs/trace-format.md.
type standing struct {
	Leaf    string
	Leaves  []string
	records []trace.Record
	Data    map[int]string
}

var pointerNumber = regexp.MustCompile(`#\d+`)

func (s *standing) Trace(r trace.Record) {
	if leaf, ok := r.Leaf(); ok {
		s.Leaf = leaf
		s.Leaves, _ = r.Paths()
	}
	s.records = append(s.records, r)
	switch r.Kind {
	case trace.Attached, trace.Ended:
		s.Data = map[int]string{}
	case trace.Data:
		s.Data[r.Step] = pointerNumber.ReplaceAllString(r.String(), "")
	case trace.Exited:
		states := r.Instance.Shape.States
		for _, step := range states[slices.IndexFunc(states, func(s trace.State) bool { return s.Path == r.State })].Steps {
			if !step.Global || !r.Sustained {
				delete(s.Data, step.ID)
			}
		}
	default:
	}
}

// outstanding leaves out where an event was deferred, which a new tracer is not told.
func (s *standing) outstanding() (all []string) {
	for _, r := range trace.Outstanding(s.records) {
		if r.Earlier = false; r.Kind == trace.Deferred {
			r.State = ""
		}
		all = append(all, pointerNumber.ReplaceAllString(r.String(), ""))
	}
	return slices.Sorted(slices.Values(all))
}

func TestTheRecordsSoFarSayWhatANewTracerIsTold(t *testing.T) {
	forRandomTrees(t, func(t *testing.T, tree script.Tree, seed uint64) {
		run, old := tree.New(seed), new(standing)
		trace.Attach(run, old)
		for step := 0; step < steps; step += 3 {
			run.Play(step, step+3)
			fresh := new(standing)
			detach := trace.Attach(run, fresh)
			run.NextTick()
			detach()
			for _, s := range []*standing{old, fresh} {
				if s.Leaf != runtime.Path(run) || !slices.Equal(s.Leaves, runtime.Paths(run)) {
					t.Fatalf("after step %d it is in %q, and the records say %q and %q", step, runtime.Paths(run), s.Leaf, s.Leaves)
				}
			}
			if diff := cmp.Diff(fresh.Data, old.Data) + cmp.Diff(fresh.outstanding(), old.outstanding()); diff != "" {
				t.Fatalf("after step %d, in %q (-new +old):\n%s", step, runtime.Paths(run), diff)
			}
		}
	})
}

func TestEveryStateAndEventOfARandomTreeIsExplained(t *testing.T) {
	forRandomTrees(t, func(t *testing.T, tree script.Tree, seed uint64) {
		run := tree.New(seed)
		p := record(run, trace.NoData())
		run.Play(0, steps)
		states := p.records[0].Instance.Shape.States
		for i := int(seed); i < len(states); i += seeds {
			why, err := trace.Explain(p.records, states[i].Path)
			must(t, err)
			active := strings.HasPrefix(why, states[i].Path+" is active.")
			if active != run.In(runtime.StateID(i+1)) || strings.Contains(why, "do not reach back") {
				t.Errorf("in %s:\n%s", runtime.Path(run), why)
			}
		}

		run.Stop()
		open := map[int64]bool{}
		for _, r := range p.records {
			needsReason := r.Kind == trace.Refused || r.Kind == trace.Declined || r.Kind == trace.Dropped ||
				r.Transition == 0 && (r.Kind == trace.Taken || r.Leaving != "")
			if r.Kind == "" || needsReason && r.Reason == "" {
				t.Errorf("a record lacks its kind or its reason: %v", r)
			}
			switch r.Kind {
			case trace.Received:
				open[r.Event.ID] = true
			case trace.Handled, trace.Dropped:
				delete(open, r.Event.ID)
			default:
			}
		}
		if len(open) > 0 {
			t.Errorf("nothing says where these events went: %v", open)
		}
	})
}
