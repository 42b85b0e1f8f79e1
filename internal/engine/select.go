package engine

import "slices"

// choice is the result of a selection.
type choice struct {
	leaf   *state
	inside *state  // a target in the tree that leaf links, which is not running yet
	keep   StateID // the deepest state that the change leaves alone, or zero
}

// selectDestination says whether a transition's destination can be selected, and leaves the path in r.choice.
func (r *run) selectDestination(t *transition) bool {
	if t.state.Select == FollowTransitions { // then this is part of another selection
		return r.selectWhere(t)
	}
	r.Core.forgetDeadEnds()
	found := r.selectWhere(t)
	if !found {
		r.Core.setVisit(visit{})
	}
	return found
}

func (r *run) selectWhere(t *transition) bool {
	switch t.To {
	case NextSelectable:
		for s := t.target; s != nil; s = s.next {
			if s.Is&WayOut == 0 && r.selectTarget(s) {
				return true
			}
		}
		return false
	case Back, BackAndResume:
		return r.selectBack(t.state, t.To == BackAndResume)
	case GotoHistory, GotoShallowHistory:
		return r.selectHistory(t.target, t.To == GotoHistory)
	default:
		return r.selectTarget(t.target)
	}
}

// selectAfresh makes a selection that no transition has asked for.
func (r *run) selectAfresh(target *state) bool {
	r.Core.forgetDeadEnds()
	return r.selectTarget(target)
}

// selectTarget checks the target's ancestors and tries it.
func (r *run) selectTarget(target *state) bool { return r.approach(target, target.order.Approach) }

// approach is selectTarget, with as much of the target's approach as is left.
func (r *run) approach(target *state, list []Op) bool {
	c := r.Core
	for i, op := range list {
		switch above := r.state(StateID(op.ID)); {
		case above.depth < r.within || r.perform(op):
		case op.Code == OpOpenRegions:
			return r.selectRegions(above, target, list[i+1:])
		case op.Code == OpStopAtLink:
			r.choose(above)
			r.choice.inside = target
			return true
		default:
			return false
		}
	}
	if r.forced != nil && !target.parallel {
		r.choose(target)
		return true
	}
	before := c.call.unstored
	if r.forced == nil && r.active(target) && (before == 0 || target.depth < int(before)) {
		c.call.unstored = uint8(target.depth)
	}
	ok := r.try(target)
	c.call.unstored = before
	return ok
}

// reselects says whether the selection under way has an active target at or above a state of its path.
func (r *run) reselects(s *state) bool {
	depth := int(r.Core.call.unstored)
	return depth != 0 && depth <= s.depth
}

// choose ends a selection at a leaf. The highest active state that was a target is reselected.
func (r *run) choose(leaf *state) {
	keep := leaf.id
	for keep != 0 && !r.active(r.state(keep)) {
		keep = r.state(keep).Parent
	}
	if r.reselects(r.state(keep)) {
		keep = leaf.path[r.Core.call.unstored-1].Parent
	}
	r.choice = choice{leaf: leaf, keep: keep}
	if r.observed() {
		r.note(Note{Kind: Selected, State: leaf.id})
	}
}

// Shared returns the deepest state that is on the paths to both states, or zero if the first is zero.
func (t *Tree) Shared(a, b StateID) StateID {
	s := &t.index.states[a]
	for s.parent != nil && !s.holds(b) {
		s = s.parent
	}
	return s.id
}

func (r *run) try(s *state) bool { return r.passes(s) && r.descend(s) }

// passes makes a state's checks.
func (r *run) passes(s *state) bool {
	if r.forced != nil {
		return true
	}
	stop := r.performAll(s.order.Check)
	if stop != nil && r.observed() {
		r.noteUnmet(s, nil, *stop)
	}
	return stop == nil
}

func (r *run) coolingDown(s *state) bool {
	exited := r.Stamps[s.Exited]
	return r.active(s) || exited.IsSet() && r.Core.Since(exited) < r.Twin.(Cooler).Cooldown(s.id)
}

// descend finds a leaf at or below a state that has passed its checks, or wherever its transitions lead.
func (r *run) descend(s *state) bool {
	switch {
	case s.Select == FollowTransitions:
		return r.descendByTransitions(s) || r.refuse(s, NothingToFollow)
	case r.performAll(s.order.Descend) != nil:
		return true
	case s.Select == Unselectable:
		return r.refuse(s, IsUnselectable)
	}
	return r.refuse(s, NoChild)
}

// deadEnd is a FollowTransitions state that has led nowhere in the selection under way.
type deadEnd struct {
	state    StateID
	unstored uint8 // variables may read otherwise on another way to it
}

// descendByTransitions tries no state twice in vain, or a row of them would take exponential time. One whose try has
// drawn a random number may fare otherwise the next time.
func (r *run) descendByTransitions(s *state) bool {
	c := r.Core
	here := deadEnd{s.id, c.call.unstored}
	if x := c.peekExtras(); x != nil && slices.Contains(x.deadEnds, here) {
		return false
	}
	before := c.mail.Load().rand
	if r.performAll(s.order.Descend) != nil {
		return true
	}
	if c.mail.Load().rand == before && c.Chooser() == nil {
		x := c.extras()
		x.deadEnds = append(x.deadEnds, here)
	}
	return false
}

func (c *Core) forgetDeadEnds() {
	if x := c.peekExtras(); x != nil {
		x.deadEnds = slices.Delete(x.deadEnds, 0, len(x.deadEnds))
	}
}

func (r *run) tryFollowed(t *transition) bool {
	e := r.Core.Trigger()
	triggered := t.On == OnTick || e != nil && t.listensFor(e)
	if !triggered || r.firstUnmet(t, t.order.Hold) != nil || r.firstUnmet(t, t.order.Win) != nil {
		return false
	}
	if r.observed() {
		r.note(Note{Kind: Followed, State: t.state.id, Transition: &t.Transition, Event: e})
	}
	return true
}

// refuse tells observers why a state cannot be selected, and returns false.
func (r *run) refuse(s *state, why Reason) bool {
	if r.observed() {
		r.note(Note{Kind: Refused, State: s.id, Reason: why})
	}
	return false
}
