package explore_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stgen/stgen/internal/testtrees/ondemand"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest/explore"
	"github.com/stgen/stgen/sttest/explore/internal/testtrees"
)

func TestMain(m *testing.M) {
	ondemand.Test(m, ondemand.Written("github.com/stgen/stgen/sttest/explore/internal/testtrees",
		slices.Concat(testtrees.Source, randomTrees())))
}

// scene is one tree at a desk.
type scene struct {
	*explore.World
	desk *testtrees.Desk
	tree runtime.Machine
}

func (s scene) in(path string) bool { return runtime.Path(s.tree) == path }

func (s scene) never(path string) { s.Always("never "+path, func() bool { return !s.in(path) }) }

// stage returns the set-up of a named tree that may be sent the tags, which are separated by spaces.
func stage(name, tags string, more func(scene)) func(*explore.World) {
	return stageTree(testtrees.AtDesk[name], tags, more)
}

func stageTree(newTree func(*testtrees.Desk) runtime.Machine, tags string, more func(scene)) func(*explore.World) {
	return func(w *explore.World) {
		s := scene{World: w, desk: new(testtrees.Desk)}
		s.tree = newTree(s.desk)
		w.Add("tree", s.tree)
		for tag := range strings.FieldsSeq(tags) {
			w.SendTag(s.tree, tag)
		}
		if more != nil {
			more(s)
		}
	}
}

// verdict records what a test is told.
type verdict struct {
	testing.TB
	errors, logs string
}

func (*verdict) Helper() {}

func (v *verdict) Errorf(format string, args ...any) { v.errors += fmt.Sprintf(format, args...) }

func (v *verdict) Logf(format string, args ...any) { v.logs += fmt.Sprintf(format, args...) }

func expectText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func expectProved(t *testing.T, situations int, setup func(*explore.World), options ...explore.Option) explore.Result {
	t.Helper()
	r := explore.Search(setup, options...)
	if !r.Complete || r.Broken != "" || r.Situations != situations {
		t.Errorf("want a whole search of %d situations, and got %d:\n%s", situations, r.Situations, r.Report)
	}
	return r
}

// expectBroken also replays the steps, as the report's line of Go has them.
func expectBroken(t *testing.T, name string, steps []string, setup func(*explore.World), options ...explore.Option) explore.Result {
	t.Helper()
	r := explore.Search(setup, options...)
	if diff := cmp.Diff(steps, r.Steps); r.Broken != name || diff != "" {
		t.Fatalf("want %q broken; the steps (-want +got):\n%s\n%s", name, diff, r.Report)
	}
	expectReplays(t, r, setup, options...)
	return r
}

func expectReplays(t *testing.T, r explore.Result, setup func(*explore.World), options ...explore.Option) {
	t.Helper()
	_, line, _ := strings.Cut(r.Report, "explore.Replay")
	line, _, _ = strings.Cut(line, "\n")
	call, err := parser.ParseExpr("explore.Replay" + line)
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, r.Report)
	}
	var steps []string
	for _, literal := range call.(*ast.CallExpr).Args[2].(*ast.CompositeLit).Elts {
		step, _ := strconv.Unquote(literal.(*ast.BasicLit).Value)
		steps = append(steps, step)
	}
	var replayed verdict
	explore.Replay(&replayed, setup, steps, options...)
	story, _, _ := strings.Cut(r.Report, "\n\npanic:") // the stack has addresses
	if !strings.HasPrefix(replayed.errors, story) {
		t.Errorf("the search said:\n%s\n\nand the replay:\n%s", r.Report, replayed.errors)
	}
}
