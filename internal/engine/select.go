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
	if t.isScanned() || t.onCompletion() { // or else it is followed, as part of another selection
		r.Core.forgetDeadEnds()
	}
	switch t.To {
	case NextSelectable:
		for s := t.target; s != nil; s = s.next {
			if r.selectTarget(s) {
				return true
			}
		}
		return false
	case Back:
		for s := r.stateOrNil(StateID(r.Stamps[t.state.Before])); s != nil; s = s.parent {
			if r.selectTarget(s) {
				return true
			}
		}
		return false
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
func (r *run) selectTarget(target *state) bool {
	c := r.Core
	if stop := r.performAll(target.order.Approach); stop != nil {
		if stop.Code != OpStopAtLink {
			return false
		}
		r.choose(r.state(StateID(stop.ID)))
		r.choice.inside = target
		return true
	}
	before := c.call.unstored
	if r.active(target) && (before == 0 || target.depth < int(before)) {
		c.call.unstored = uint8(target.depth)
	}
	ok := r.try(target)
	c.call.unstored = before
	return ok
}

// choose ends a selection at a leaf. The highest active state that was a target is reselected.
func (r *run) choose(leaf *state) {
	keep := r.Tree.Shared(r.Core.leaf, leaf.id)
	if reselected := int(r.Core.call.unstored); reselected != 0 && reselected <= r.state(keep).depth {
		keep = leaf.path[reselected-1].Parent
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

func (r *run) descendByTransitions(s *state) bool {
	return r.performAll(s.order.Descend) != nil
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
