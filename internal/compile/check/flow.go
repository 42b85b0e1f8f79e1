package check

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
)

// flow answers what is certain about the states of one definition. Where it cannot tell, it says that nothing is,
// so that a warning built on it is never wrong.
type flow struct {
	*checker
	def     *def.Definition
	selects map[*def.State]bool
	joined  map[*def.State]outcomes

	// These are nil until they are asked for.
	endings, plainEndings *outcomes
	requests              map[*def.State][]*def.State
	entryReads            *reading
	once                  *onceFlow
	lowest                *int8
}

func (c *checker) flowOf(d *def.Definition) *flow {
	if c.flows[d] == nil {
		c.flows[d] = &flow{checker: c, def: d, selects: map[*def.State]bool{}, joined: map[*def.State]outcomes{}}
	}
	return c.flows[d]
}

// isTrue says whether a condition is written as the literal true. A named constant is a switch that may be thrown.
func (f *flow) isTrue(e ast.Expr) bool {
	name, _ := ast.Unparen(e).(*ast.Ident)
	c, ok := f.def.Package.Info.Uses[name].(*types.Const)
	return ok && c.Pkg() == nil && c.Val().Kind() == constant.Bool && constant.BoolVal(c.Val())
}

// alwaysPasses says whether a state passes its checks whenever the transition is taken, which may be nil.
func (f *flow) alwaysPasses(s *def.State, by *def.Transition) bool {
	brought := s.EnterOn == nil || by != nil && by.Event != nil && !types.IsInterface(by.Event) && def.Matches(s.EnterOn.Type, by.Event)
	return brought && !s.Disabled && !slices.ContainsFunc(s.Checks(), func(e ast.Expr) bool { return !f.isTrue(e) })
}

// alwaysSucceeds says whether every try of a state gives a path.
func (f *flow) alwaysSucceeds(s *def.State) bool { return f.alwaysPasses(s, nil) && f.alwaysSelects(s) }

// alwaysSelects says whether a state that has passed its checks gives a path.
func (f *flow) alwaysSelects(s *def.State) bool {
	if known, ok := f.selects[s]; ok {
		return known
	}
	f.selects[s] = false // for a loop, which is an error
	switch {
	case s.Select == def.Unselectable || f.def.StandIn:
	case s.Parallel():
		f.selects[s] = f.othersAlwaysSucceed(s, nil)
	case s.Select == def.FollowTransitions:
		f.selects[s] = slices.ContainsFunc(s.Transitions, func(t *def.Transition) bool { return t.Trigger == def.OnTick && f.alwaysWins(t) })
	case s.Link != nil:
		f.selects[s] = s.Link.To.Kind == load.Tree || f.flowOf(s.Link.To).alwaysSucceeds(s.Link.To.Root)
	case !selectsChild(s):
		f.selects[s] = true
	case s.Select != def.WeightedRandom:
		f.selects[s] = slices.ContainsFunc(s.Choices(), f.alwaysSucceeds)
	}
	return f.selects[s]
}

// othersAlwaysSucceed says whether each region of a state gives a path, but for the one that holds the target, if any.
func (f *flow) othersAlwaysSucceed(s, target *def.State) bool {
	return !slices.ContainsFunc(s.Children, func(r *def.State) bool { return r.Region && !r.Contains(target) && !f.alwaysSucceeds(r) })
}

// alwaysWins says whether a transition is taken at once whenever it is triggered and tried.
func (f *flow) alwaysWins(t *def.Transition) bool {
	if t.After != nil || t.For != nil || len(f.conditionsOf(t)) > 0 {
		return false
	}
	switch t.Destination {
	case def.SucceedTree, def.FailTree, def.Stay:
		return true
	case def.Goto, def.Next:
		return t.Target != nil && f.alwaysEnters(t)
	case def.NextSelectable:
		return t.Target != nil && !t.Target.IsWayOut() && f.alwaysEnters(t)
	}
	return false
}

func (f *flow) alwaysEnters(t *def.Transition) bool {
	active := t.State
	if active.Select == def.FollowTransitions {
		active = active.Parent // which has just been checked, if it is not active
	}
	for above := t.Target.Parent; above != nil && !above.Contains(active); above = above.Parent {
		if above.Disabled || !above.SkipChecks && !f.alwaysPasses(above, t) || !f.othersAlwaysSucceed(above, t.Target) {
			return false
		}
	}
	return f.alwaysPasses(t.Target, t) && f.alwaysSelects(t.Target)
}

// requestsOf returns the states that a state's body names with Target, and that its nodes may therefore request.
func (f *flow) requestsOf(s *def.State) []*def.State {
	if f.requests == nil {
		f.requests = map[*def.State][]*def.State{}
		for _, call := range slices.SortedFunc(maps.Keys(f.def.Targets), func(a, b *ast.CallExpr) int { return cmp.Compare(a.Pos(), b.Pos()) }) {
			if def.Word(f.def.Package.Info, call) == "Target" {
				owner := innermost(f.def.Root, call)
				f.requests[owner] = append(f.requests[owner], f.def.Targets[call])
			}
		}
	}
	return f.requests[s]
}

// innermost returns the deepest state, from s down, whose body holds a piece of syntax.
func innermost(s *def.State, n ast.Node) *def.State {
	i, _ := slices.BinarySearchFunc(s.Children, n, func(child *def.State, n ast.Node) int { return cmp.Compare(child.Call.End(), n.End()) })
	if i < len(s.Children) && s.Children[i].Call.Pos() < n.Pos() {
		return innermost(s.Children[i], n)
	}
	return s
}
