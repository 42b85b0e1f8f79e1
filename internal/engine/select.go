package engine

// choice is the result of a selection.
type choice struct {
	leaf      *state
	inside    *state // a target in the tree that leaf links, which is not running yet
	sustained int    // the depth from which states on both paths are Sustained, or zero for none
}

// selectDestination says whether a transition's destination can be selected, and leaves the path in r.choice.
func (r *run) selectDestination(t *transition) bool {
	switch t.To {
	case Goto, Next:
		return r.selectTarget(t.target)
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
		return true
	}
}

// selectTarget checks the target's ancestors and tries it.
func (r *run) selectTarget(target *state) bool {
	c := r.Core
	for _, s := range target.path[:target.depth-1] {
		if !r.active(s) && (!r.enabled(s) || s.Is&SkipsChecks == 0 && !r.passes(s)) {
			return false
		}
		if s.linksTree() && !r.active(s.children[0]) && s.children[0] != r.starting {
			r.choose(s)
			r.choice.inside = target
			return true
		}
	}
	before := c.call.unstored
	if r.active(target) && (before == 0 || target.depth < int(before)) {
		c.call.unstored = uint8(target.depth)
	}
	ok := r.try(target)
	c.call.unstored = before
	return ok
}

func (r *run) choose(leaf *state) {
	r.choice = choice{leaf: leaf, sustained: int(r.Core.call.unstored)}
	if r.observed() {
		r.note(Note{Kind: Selected, State: leaf.id})
	}
}

func (r *run) try(s *state) bool { return r.enabled(s) && r.passes(s) && r.descend(s) }

func (r *run) enabled(s *state) bool { return s.Is&Disabled == 0 || r.refuse(s, IsDisabled, "") }

// passes makes a state's checks.
func (r *run) passes(s *state) bool { return s.own&needsChecks == 0 || r.check(s) }

func (r *run) check(s *state) bool {
	if s.EnterOn != nil {
		if e := r.Core.Trigger(); e == nil || !s.EnterOn.matches(e) {
			return r.refuse(s, NeedsEvent, "")
		}
	}
	if s.Is&HasCooldown != 0 && r.coolingDown(s) {
		return r.refuse(s, CoolingDown, "")
	}
	if failed := r.firstFalse(s.EnterIf); failed != nil {
		return r.refuse(s, ConditionFalse, failed.Text)
	}
	return true
}

func (r *run) coolingDown(s *state) bool {
	exited := r.Stamps[s.Exited]
	return r.active(s) || exited.IsSet() && r.Core.Since(exited) < r.Twin.(Cooler).Cooldown(s.id)
}

// descend finds a leaf at or below a state that has passed its checks, or wherever its transitions lead.
func (r *run) descend(s *state) bool {
	switch {
	case s.Select == Unselectable:
		return r.refuse(s, IsUnselectable, "")
	case s.Select == FollowTransitions:
		return r.follow(s) || r.refuse(s, NothingToFollow, "")
	case len(s.children) == 0 || s.Select == Self || s.linksTree():
		r.choose(s)
		return true
	case s.Select == InOrder:
		for _, child := range s.children {
			if r.try(child) {
				return true
			}
		}
	case r.pickChild(s):
		return true
	}
	return r.refuse(s, NoChild, "")
}

func (r *run) follow(s *state) bool {
	e := r.Core.Trigger()
	for _, t := range s.followed {
		triggered := t.On == OnTick || e != nil && t.listensFor(e)
		if triggered && r.conditionsHold(t) && r.canReach(t) {
			if r.observed() {
				r.note(Note{Kind: Followed, State: s.id, Transition: &t.Transition, Event: e})
			}
			return true
		}
	}
	return false
}

// refuse tells observers why a state cannot be selected, and returns false.
func (r *run) refuse(s *state, why Reason, text string) bool {
	if r.observed() {
		r.noteRefusal(s, nil, why, text)
	}
	return false
}
