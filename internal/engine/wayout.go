package engine

import "slices"

// critical is the priority from which a transition waits for no way out.
const critical = 20

// waitsForWayOut deals with a winner that is put off or held, and reports whether it has.
func (r *run) waitsForWayOut() bool {
	w := &r.winner
	if !r.aim() {
		return false
	}
	if s := r.putOffBy(); s != nil && w.heldAt == nil {
		r.putOff(s)
		return true
	}
	for _, s := range slices.Backward(r.Tree.index.leftVia) { // which is exit order
		if w.isPast(s) || !r.exits(s) || r.isChosen(s) || r.letsBy(s) {
			continue
		}
		if destination := r.choice; r.active(s.wayOut) || r.selectWayOut(s) {
			r.hold(s, destination)
			return true
		}
	}
	if w.heldAt != nil {
		r.useUpHold(w.heldAt)
	}
	return false
}

// isPast says whether a winner has had its chance to wait for a state. What is in the last way out has entered since.
func (w *winner) isPast(s *state) bool {
	return w.heldAt != nil && s.id >= w.heldAt.id && !w.heldAt.wayOut.holds(s.id)
}

// exits says whether the change to r.choice exits a state, even as Sustained.
func (r *run) exits(s *state) bool { return r.active(s) && r.isBelow(r.choice.keep, r.choice.leaf, s) }

// isBelow says whether a state lies in the part of the tree that changes, given the state left alone and the new leaf.
func (r *run) isBelow(keep StateID, leaf, s *state) bool {
	return r.rootOf(leaf.lane).holds(s.id) && (keep == 0 || s.id != keep && r.state(keep).holds(s.id))
}

// isChosen says whether a state is on one of the paths that have been selected.
func (r *run) isChosen(s *state) bool {
	leaf := r.choice.leaf
	if s.lane == leaf.lane || !leaf.parallel || !leaf.holds(s.id) {
		return s.holds(leaf.id)
	}
	return s.holds(r.record(s.lane).next) && r.isChosen(r.rootOf(s.lane).parent)
}

// letsBy says whether the winner need not wait for the way out of a state.
func (r *run) letsBy(s *state) bool {
	t := r.winner.transition
	return r.winner.urgency() >= critical || t != nil && s.wayOut.holds(t.state.id) ||
		r.active(s.wayOut) && r.Progress[s.wayOut.Finished] != 0
}

// urgency is a winner's priority. Whatever follows a completion counts as Normal.
func (w *winner) urgency() int8 {
	if t := w.transition; t != nil && !t.onCompletion() {
		return t.Priority
	}
	return w.priority
}

// selectWayOut leaves the way out of a state in r.choice, if it can be selected.
func (r *run) selectWayOut(s *state) bool {
	c := r.Core
	destination, revisited := r.choice, c.visit()
	c.setVisit(visit{})
	c.call = Call{}
	if r.selectAfresh(s.wayOut) && s.wayOut.holds(r.choice.leaf.id) { // FollowTransitions may lead elsewhere
		return true
	}
	r.choice = destination
	c.setVisit(revisited)
	return false
}

// putOffBy returns a state whose held transition the winner must wait behind, or nil. Of several it is the one whose
// change begins highest in the tree, since that may overtake the others, and what waits behind them is then dropped.
func (r *run) putOffBy() *state {
	var first *hold
	if x := r.Core.peekExtras(); x != nil {
		for i := range x.holds {
			h := &x.holds[i]
			if r.exits(h.at) && !r.letsBy(h.at) && r.winner.urgency() <= h.winner.urgency() && (first == nil || h.precedes(first)) {
				first = h
			}
		}
	}
	if first == nil {
		return nil
	}
	return first.at
}

func (h *hold) precedes(other *hold) bool {
	return h.keep < other.keep || h.keep == other.keep && h.at.id < other.at.id
}

// mayWin is for a transition whose destination has been selected. If it is put off it wins all the same, so that its
// trigger can be kept; but an OnTick has none to keep, and there may be no room for an event.
func (r *run) mayWin(t *transition) bool {
	c := r.Core
	if x := c.peekExtras(); x == nil || len(x.holds) == 0 || r.due != 0 || t.On != OnTick && (t.On != OnEvent || c.mayDefer()) {
		return true
	}
	r.winner = winner{transition: t, by: ByCondition}
	r.isPutOff = r.aim() && r.putOffBy() != nil
	if r.isPutOff {
		c.setVisit(visit{})
	}
	return !r.isPutOff
}

// putOff keeps the winner's trigger for later, in place of taking it.
func (r *run) putOff(s *state) {
	w := &r.winner
	if r.observed() {
		r.noteWinner(Note{Kind: PutOff, To: s.id, Aim: r.choice.leaf.id})
	}
	if w.by == ByEvent {
		r.deferEvent(w.transition, s.id)
	} else {
		r.standTrigger()
	}
	r.again, w.by = !r.Core.has(following), byNothing
}

// finishWayOut is for a way out up to which the pending completion has been followed. It reports whether that goes on.
func (r *run) finishWayOut(s *state) bool {
	r.Progress[s.Finished] = 1
	if r.holdAt(s.parent) == nil && !r.isAwaitedElsewhere(s.parent) {
		return true
	}
	r.winner = winner{by: byWayOut, target: s}
	return false
}

// isAwaitedElsewhere says whether a transition that would exit a state is held in a region beside it. Of two that would
// wait for each other, the more urgent goes on.
func (r *run) isAwaitedElsewhere(s *state) bool {
	x, own := r.Core.peekExtras(), r.holdAt(s)
	return x != nil && slices.ContainsFunc(x.holds, func(h hold) bool {
		return r.awaits(&h, s) && (own == nil || !r.awaits(own, h.at) || h.winner.urgency() > own.winner.urgency())
	})
}

func (r *run) awaits(h *hold, s *state) bool {
	return !s.holds(h.at.id) && !h.at.holds(s.id) && r.isBelow(h.keep, r.state(h.to), s)
}

// afterWayOut finds the winner that the finishing of a way out leads to.
func (r *run) afterWayOut(s *state) {
	c := r.Core
	if r.isAwaitedElsewhere(s) {
		r.standCompletion()
		r.winner = winner{by: byNothing}
		return
	}
	h, completing, own := r.holdAt(s), c.completing, Verdict{c.outcome, c.storedCause()}
	if r.observed() {
		r.note(h.describe(Note{Kind: Waited}))
	}
	c.describe(h.completing, h.pending)
	if h.event != nil {
		c.SetTrigger(r.pickUp(h.event))
	}
	found := r.selectAgain(h)
	if c.describe(completing, own); !found {
		c.putDown()
		r.useUpHold(s)
		r.followFrom(s)
		return
	}
	r.standCompletion() // in case the transition has more to wait for
	c.describe(h.completing, h.pending)
	r.winner = h.winner
	r.winner.heldAt = s
}

// describe makes a completion the one that is being followed, or for zero says that there is none.
func (c *Core) describe(completing StateID, end Verdict) {
	c.completing, c.outcome = completing, end.Status
	c.setCause(end.Cause)
	c.set(following, completing != 0)
}

func (r *run) selectAgain(h *hold) bool {
	r.Core.call = Call{}
	w, found := h.winner, true
	switch t := w.transition; {
	case t != nil && t.changesPath():
		found = r.selectDestination(t)
	case w.by == ByRequest:
		found = r.selectAfresh(w.target)
	case w.by == ByReturn:
		found = r.selectAfresh(r.root())
	}
	if !found && r.observed() {
		r.note(h.describe(Note{Kind: GivenUp, Why: Unreachable}))
	}
	return found
}

// leaveWayOut is for a way out that is exiting.
func (r *run) leaveWayOut(s *state) {
	if r.Progress[s.Finished] = 0; r.Core.Change() == Changed {
		r.overtakeHold(s.parent)
	}
}
