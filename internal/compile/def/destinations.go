package def

import (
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
			if t.Target != nil && t.Destination != NextSelectable {
				b.checkDirectTarget(t)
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

func (b *body) checkDirectTarget(t *Transition) {
	target := t.Target
	if target.Select == Unselectable {
		b.errorf(diag.UnselectableTarget, t.End, "%s is Unselectable, so this transition could never be taken; go to one of its children", target.Path())
	}
	if target.EnterOn != nil && !t.CanBring(target.EnterOn.Type) {
		wanted, brought := b.typeName(target.EnterOn.Type), "no event"
		if t.Trigger == OnEvent {
			brought = b.typeName(t.Event)
		}
		b.errorf(diag.EventMismatch, t.End, "%s is entered only on an event of type %s, but this transition brings %s; use OnEvent[%s]",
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
