package check_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stgen/stgen/internal/compile/check"
	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/runtime"
)

const treesArchive = `
-- game/game.go --
type (
	Actor struct{}
	Base  struct{ Hero *Actor }
	World struct {
		Base
		Rival *Actor
		Level int
		Owner string
	}
	Tuning struct{ Pace, Reach int ~default:"2"~ }
)

func (*World) Zone() (*time.Location, error) { return nil, nil }
func (*World) Since() time.Duration          { return 0 }

//stgen:schema
func (*Base) rules() { st.ScheduledTick(runtime.SleepDenied) }

//stgen:schema
func (*World) rules() { st.ScheduledTick(runtime.SleepAllowed) }

type Scout struct {
	Hero  *Actor         ~st:"context"~
	Owner any            ~st:"context"~
	All   any            ~st:"context"~
	Depth int            ~st:"context"~
	Rival *Actor         ~st:"context"~
	Lost  *Actor         ~st:"context,optional"~
	Since time.Duration  ~st:"external,optional"~
	Zone  *time.Location ~st:"external,optional"~
}

type Date struct{ Zone *time.Location ~st:"external"~ }

func (*Scout) Tick(*runtime.Context) {}
func (*Date) Tick(*runtime.Context)  {}

//stgen:tree Guard
func guard(w *World) {
	st.Select(st.AtRandom)
	st.Task(Scout{Rival: w.Hero})
	st.State("out", func() { walk() })
	st.State("Home", func() { inner(w, Tuning{Pace: 1}); st.OnFailed().FailTree() })
}

//stgen:subtree
func walk() { st.State("step", func() { st.Task(Date{}) }) }

//stgen:tree nested
func inner(w *World, p Tuning) { walk() }
-- broken/broken.go --
//stgen:subtree
func Piece() {}

//stgen:subtree
func Faulty() { st.OnTick() }
-- near/near.go --
package near

import "example.com/m/broken"

//stgen:subtree
func Piece() { broken.Piece() }
-- far/far.go --
package far

import "example.com/m/near"

//stgen:tree Far
func far() { near.Piece() }
`

func TestTrees(t *testing.T) {
	t.Parallel()
	results := checkArchive(t, treesArchive)
	game := results["game"]
	if len(game.Diagnostics) > 0 || len(game.Trees) != 2 {
		t.Fatalf("got %d trees and %d diagnostics, want 2 and none", len(game.Trees), len(game.Diagnostics))
	}
	guard := game.Trees[0]
	t.Run("links expand in preorder", func(t *testing.T) { testExpansion(t, guard) })
	t.Run("fields find their sources", func(t *testing.T) { testSources(t, guard) })
	t.Run("the outermost schema decides sleep", func(t *testing.T) {
		if guard.Sleep != uint8(runtime.SleepAllowed) {
			t.Errorf("got policy %d", guard.Sleep)
		}
	})
	t.Run("a literal gets the defaults that it omits", func(t *testing.T) {
		if omitted := guard.Def.Links[1].Omitted; len(omitted) != 1 || omitted[0].Var().Name() != "Reach" {
			t.Errorf("got %v, want Reach alone", omitted)
		}
	})
	t.Run("an error blocks what links to its package", func(t *testing.T) { testBlocking(t, results) })
}

func testExpansion(t *testing.T, tree *link.Tree) {
	var got []string
	for _, s := range tree.States {
		got = append(got, fmt.Sprint(s.ID, " ", s.Path, " ", s.Const, " in ", s.Scope.Def.Name, " of ", s.Scope.Host.Def.Name))
	}
	want := []string{
		"1 Root GuardStateRoot in Guard of Guard",
		"2 out GuardStateOut in Guard of Guard",
		"3 out.Walk GuardStateOutWalk in Walk of Guard",
		"4 out.Walk.step GuardStateOutWalkStep in Walk of Guard",
		"5 Home GuardStateHome in Guard of Guard",
		"6 Home.nested GuardStateHomeNested in nested of nested",
		"7 Home.nested.Walk GuardStateHomeNestedWalk in Walk of nested",
		"8 Home.nested.Walk.step GuardStateHomeNestedWalkStep in Walk of nested",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func testSources(t *testing.T, tree *link.Tree) {
	got := map[string]string{}
	for _, b := range tree.Scope.Bindings[tree.Def.Uses[0]] {
		switch name := b.Field.Var().Name(); {
		case b.WholeContext:
			got[name] = "the context"
		case b.ContextField != nil:
			got[name] = b.ContextField.Name()
		case b.External != nil:
			got[name] = fmt.Sprintf("%s() fallible=%t required=%t", b.External.Method.Name(), b.External.Fallible, b.External.Required)
		}
	}
	want := map[string]string{
		"Hero": "Hero", "Owner": "Owner", "All": "the context", "Depth": "Level",
		"Since": "Since() fallible=false required=false",
		"Zone":  "Zone() fallible=true required=true", // by the subtree's node
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	outer, inner := tree.Scope.Externals, tree.States[5].Scope.Externals
	if len(outer) != 2 || len(inner) != 1 || inner[0] == outer[1] {
		t.Errorf("got externals %v and %v, want two for the tree and one of its own for the linked tree", outer, inner)
	}
}

func testBlocking(t *testing.T, results map[string]*check.Result) {
	for name, want := range map[string]bool{"game": false, "broken": false, "near": true, "far": true} {
		if got := results[name]; got.Blocked != want || got.Blocked && len(got.Diagnostics) > 0 {
			t.Errorf("%s: got blocked %t and %d diagnostics, want blocked %t", name, got.Blocked, len(got.Diagnostics), want)
		}
	}
}
