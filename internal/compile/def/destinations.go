package def

import (
	"go/ast"
	"go/types"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/node"
)

// checkDestinations checks each destination, once all states are known.
func (b *body) checkDestinations() {
	for _, s := range b.def.States {
		for _, t := range s.Transitions {
			if t.Destination == Next || t.Destination == NextSelectable {
				b.next(t)
			}
			if t.Target == nil {
				continue
			}
			b.checkRegions(t)
			if t.Destination.IsHistory() {
				b.checkHistory(t)
			} else if t.Destination != NextSelectable {
				t.CheckTarget(t.Target, b.pkg.Types, t.End, &b.found)
			}
		}
	}
}

func (b *body) next(t *Transition) {
	s := t.State
	switch t.Target = s.Sibling; {
	case s.Parent == nil:
		b.errorf(diag.NoNextSibling, t.End, "the root of %s has no siblings, so %s leads nowhere; use Goto or SucceedTree", b.def.Title(), t.Destination)
	case s.Sibling == nil && !s.Parent.Partial:
		b.errorf(diag.NoNextSibling, t.End, "%s is the last child of %s, so %s leads nowhere; use Goto or SucceedTree", s.Name, s.Parent.Name, t.Destination)
	}
}

func (b *body) checkHistory(t *Transition) {
	if s := t.Target; len(s.Children) == 0 && s.Link == nil && !s.Partial {
		b.errorf(diag.NoHistory, t.End, "%s has no children and no link, so %s has nothing to remember; use Goto, or name a state around it", s.Name, t.Destination)
	}
}

// CheckTarget reports what would keep the transition from ever selecting a state, in words for a package.
func (t *Transition) CheckTarget(target *State, pkg *types.Package, at diag.Span, found *diag.List) {
	if target.Select == Unselectable {
		found.Errorf(diag.UnselectableTarget, at, "%s is Unselectable, so this transition could never be taken; go to one of its children", target.Path())
	}
	if target.EnterOn != nil && !t.CanBring(target.EnterOn.Type) {
		wanted, brought := diag.TypeName(pkg, target.EnterOn.Type), "no event"
		if t.Trigger == OnEvent {
			brought = diag.TypeName(pkg, t.Event)
		}
		found.Errorf(diag.EventMismatch, at, "%s is entered only on an event of type %s, but this transition brings %s; use OnEvent[%s]",
			target.Path(), wanted, brought, wanted)
	}
}

// CanBring says whether the transition may be taken with a triggering event that matches the type.
func (t *Transition) CanBring(wanted types.Type) bool {
	switch {
	case t.Trigger == OnTag || t.State.Select == FollowTransitions && t.Trigger != OnEvent:
		return true
	case t.Trigger != OnEvent:
		return false
	}
	return node.IsInvalid(wanted) || node.IsInvalid(t.Event) || Matches(wanted, t.Event) || Matches(t.Event, wanted) ||
		types.IsInterface(wanted) && types.IsInterface(t.Event)
}

// Matches says whether to listen for one type is to listen for every payload of another.
func Matches(listened, payload types.Type) bool {
	if methods, ok := listened.Underlying().(*types.Interface); ok {
		return types.Implements(payload, methods)
	}
	return types.Identical(listened, payload)
}

// gotoTarget reads the argument of GotoTarget.
func (b *body) gotoTarget(t *Transition, e ast.Expr) {
	if call, word := b.word(e); word == "Target" && b.hasArguments(call, word) {
		b.refer(call.Args[0], func(target *State) { t.Target = target })
	} else if t.TargetParam = b.def.ParamNamed(e); t.TargetParam != nil {
		b.def.demands[t.TargetParam] |= ATarget
	} else {
		b.errorf(diag.NotATarget, e, "GotoTarget is resolved when the code is generated, so it takes a subtree's parameter, and %s is not one; "+
			"to choose a state at run time, have a task call Request", brief(e))
	}
}
