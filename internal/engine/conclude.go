package engine

import (
	"fmt"
	"slices"
)

// What is here follows from edits to a tree, and from nodes that finish as they enter again. None of it changes an
// instance that is restored whole.

// setNewTimeouts sets, from now, the timers of entry that the saved state did not have.
func (r *restorer) setNewTimeouts(s *state) {
	if r.stopper != nil || r.hasCompleted(s) {
		return
	}
	for _, op := range s.order.Enter {
		if _, saved := r.image.Waits[op.ID]; op.Code == OpSetTimeout && !saved {
			r.perform(op)
		}
	}
}

func (r *restorer) hasCompleted(s *state) bool {
	return s.own&needsCompletion != 0 && r.Progress[s.Completion] != 0
}

// conclude brings the restored path to where the tree could have stood by itself.
func (r *restorer) conclude() error {
	switch n := r.stopper; {
	case n == nil:
		return r.selectBelow(r.leaf())
	case n.global:
		r.endTree(n.state, r.verdict, nil)
	default:
		r.Core.to = n.state.id
		r.exitBelow(n.state.id)
		r.dropRequestsBelow(n.state)
		r.complete(n.state, r.verdict)
	}
	return nil
}

// selectBelow goes on from a leaf that has lost its active child, or has gained children.
func (r *restorer) selectBelow(s *state) error {
	if len(s.children) == 0 || s.Select == Self || !r.image.Cut && r.hasCompleted(s) {
		return nil
	}
	r.Core.Exited(s.id)
	r.Core.forgetDeadEnds()
	found := s.Select == Unselectable && slices.ContainsFunc(s.children, r.try) || r.descend(s)
	switch {
	case !found && r.image.Cut:
		return fmt.Errorf("%w below %s", ErrNoState, s.Path)
	case !found:
	case r.choice.keep == s.id:
		r.move(nil, onlyEnter, false)
	default: // a child's transitions were followed elsewhere
		r.changePath(nil)
	}
	return nil
}
