package engine

import (
	"fmt"
	"slices"
)

// What is here follows from edits to a tree, and from nodes that finish as they enter again. None of it changes an
// instance that is restored whole.

// setNewTimeouts sets, from now, the OnTimeout timers that the saved state did not have.
func (r *restorer) setNewTimeouts(s *state) {
	if r.stopper != nil || r.hasCompleted(s) {
		return
	}
	r.Core.call = Call{}
	for _, t := range s.timers {
		if _, saved := r.image.Waits[t.ID]; !saved && t.On == OnTimeout {
			r.setTimer(t, max(r.drawDelay(t), 0))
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
		r.endTree(n.state, r.verdict.Status, r.verdict.Cause, nil)
	default:
		r.Core.to = n.state.id
		r.exitTo(n.state.depth, n.state.depth)
		r.complete(n.state, Failed, r.verdict.Cause)
	}
	return nil
}

// selectBelow goes on from a leaf that has lost its active child, or has gained children.
func (r *restorer) selectBelow(s *state) error {
	if len(s.children) == 0 || s.Select == Self || !r.image.Cut && r.hasCompleted(s) {
		return nil
	}
	r.Core.call = Call{}
	r.Core.setChange(0)
	found := s.Select == Unselectable && slices.ContainsFunc(s.children, r.try) || r.descend(s)
	switch {
	case !found && r.image.Cut:
		return fmt.Errorf("%w below %s", ErrNoState, s.Path)
	case !found:
	case s.holds(r.choice.leaf.id) && r.choice.sustained == 0:
		r.enterChoice(s.depth)
	default: // a child's transitions were followed elsewhere
		r.changePath(nil)
	}
	return nil
}
