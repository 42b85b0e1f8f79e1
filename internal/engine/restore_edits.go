package engine

import (
	"fmt"
	"slices"
)

// What is here follows from edits to a tree, and from nodes that finish as they enter again. None of it changes an
// instance that is restored whole.

// setNewTimeouts sets, from now, the timers of entry that the saved state did not have.
func (r *restorer) setNewTimeouts(s *state) {
	if r.stop.task != nil || r.hasCompleted(s) {
		return
	}
	for _, op := range s.order.Enter {
		if _, saved := r.image.Waits[op.ID]; op.Code == OpSetTimeout && !saved {
			r.perform(op)
		}
	}
}

// releaseNeedlessStanding is for a tree whose held transitions are gone, or that was saved as a follower.
func (r *restorer) releaseNeedlessStanding() {
	stands := false
	for _, is := range r.image.States {
		stands = stands || is.Stands
	}
	for _, w := range r.image.Waits {
		stands = stands || w.TimerStands || w.MarkStands
	}
	if stands && (len(r.image.Holds) == 0 || r.image.Unheld) {
		r.releaseStanding(nil)
	}
}

// conclude brings the restored path of the lane at work, and those below, to where the tree could have stood by itself.
func (r *restorer) conclude(cut bool) error {
	c := r.Core
	defer func(saved StateID) {
		if cut || c.leaf != saved {
			r.moved = append(r.moved, r.lane)
		}
	}(c.leaf)
	switch stop := r.stops[r.lane]; {
	case stop.task == nil && r.regionsOf(r.leaf()) != nil:
		return r.concludeRegions()
	case stop.task == nil:
		return r.selectBelow(r.leaf(), cut)
	case stop.task.global:
		r.endTree(stop.task.state, stop.end, nil)
	default:
		s := stop.task.state
		c.to = s.id
		if r.exitBelow(s.id); s.parallel {
			r.exitRegions(s)
		}
		r.dropRequestsBelow(s)
		r.complete(s, stop.end)
	}
	return nil
}

// concludeRegions starts the regions that are new, too.
func (r *restorer) concludeRegions() error {
	for _, region := range r.leaf().children {
		saved, runs := r.image.Regions[region.id]
		if !runs {
			r.Core.Exited(region.Parent)
			r.within = region.depth
			found := r.selectAfresh(region)
			if r.within = 0; !found {
				return fmt.Errorf("%w in %s", ErrNoState, region.Path)
			}
			r.keepChoice(region)
			r.enterRegion(region, false)
			r.moved = append(r.moved, region.lane)
			continue
		}
		o := r.stepInto(region)
		err := r.conclude(saved.Cut)
		if r.stepOut(o); err != nil {
			return err
		}
	}
	return nil
}

func (s *state) picksChild() bool { return len(s.children) > 0 && s.Select != Self }

// selectBelow goes on from a leaf that has lost its active child, or has gained children.
func (r *restorer) selectBelow(s *state, cut bool) error {
	if !s.picksChild() || !cut && (r.hasCompleted(s) || r.image.States[s.id].Bare) {
		return nil
	}
	r.Core.Exited(s.id)
	r.Core.forgetDeadEnds()
	found := s.Select == Unselectable && slices.ContainsFunc(s.children, r.try) || r.descend(s)
	switch {
	case !found && cut:
		return fmt.Errorf("%w below %s", ErrNoState, s.Path)
	case !found:
	case r.choice.keep == s.id:
		r.move(nil, onlyEnter, false)
	default: // a child's transitions were followed elsewhere in this lane
		r.changePath(nil)
	}
	return nil
}
