package engine

import "slices"

// hold is a winner that waits for the way out of a state.
type hold struct {
	at       *state
	winner   winner
	keep, to StateID // of the change that it would have made
	event    *Event  // a copy of its trigger, or nil

	// The completion that was pending when it won.
	completing StateID
	pending    Verdict
	follows    bool
}

func (r *run) holdAt(s *state) *hold {
	if x := r.Core.peekExtras(); x != nil {
		for i := range x.holds {
			if x.holds[i].at == s {
				return &x.holds[i]
			}
		}
	}
	return nil
}

// hold has the winner wait for the way out of a state. If that is not active, it is in r.choice, and is entered.
func (r *run) hold(s *state, destination choice) {
	c, w := r.Core, r.winner
	moves := !r.active(s.wayOut)
	if r.overtakeHold(s); r.observed() {
		r.noteWinner(Note{Kind: Held, To: s.id, Aim: destination.leaf.id})
	}
	if w.heldAt != nil {
		r.relabelPutOff(w.heldAt.id, s.id)
		r.holdAt(w.heldAt).at = s
	} else {
		x := c.extras()
		x.holds = append(x.holds, hold{
			at: s, winner: w, keep: destination.keep, to: destination.leaf.id, event: c.copyTrigger(),
			completing: c.completing, pending: Verdict{c.outcome, c.storedCause()}, follows: c.has(following),
		})
		if r.standTrigger(); w.by == ByEvent {
			r.useEvent(w.transition)
		}
	}
	if !moves {
		return
	}
	if r.winner.detours = true; r.observed() {
		r.note(Note{Kind: Taken, Reason: ToWayOut, To: r.choice.leaf.id})
	}
	r.carryOut()
}

// useUpHold forgets a held winner that has had its chance, and its timer, mark or completion.
func (r *run) useUpHold(s *state) {
	h := r.holdAt(s)
	switch t := h.winner.transition; {
	case h.follows:
		if completed := r.state(h.completing); r.active(completed) {
			r.Progress[completed.Completion] &^= stands
		}
	case t == nil || !r.active(t.state):
	case h.winner.by == ByMark:
		r.Progress[t.Mark] &^= markStands
	case h.winner.by == ByTimer && r.Stamps[t.Stamp].stands():
		r.clearTimer(t, r.Stamps[t.Stamp]&^standingBit)
	}
	r.relabelPutOff(s.id, 0)
	r.removeHold(s)
}

// overtakeHold gives up the winner that a state holds, if any. The events that waited behind it could only undo what
// has overtaken it.
func (r *run) overtakeHold(s *state) {
	h := r.holdAt(s)
	if h == nil {
		return
	}
	if r.observed() {
		r.note(h.describe(Note{Kind: GivenUp, Why: Overtaken}))
	}
	r.dropKept(HoldOvertaken, func(e *Event) bool { return e.putOffBy == s.id })
	r.removeHold(s)
}

// overtakeStranded gives up the winners whose ways out a failure above has kept from entering, and so from ever finishing.
func (r *run) overtakeStranded() {
	for _, s := range r.Tree.index.leftVia {
		if !r.active(s.wayOut) {
			r.overtakeHold(s)
		}
	}
}

func (r *run) removeHold(s *state) {
	x, gone := r.Core.extras(), *r.holdAt(s)
	if gone.event != nil {
		r.Core.spend(gone.event)
	}
	x.holds = slices.DeleteFunc(x.holds, func(h hold) bool { return h.at == s })
	r.releaseStanding(&gone)
}

func (r *run) relabelPutOff(from, to StateID) {
	for lane := 0; lane <= len(r.Lanes) && r.Core.hasTrays(); lane++ {
		for e := r.tray(lane).kept; e != nil; e = e.next {
			if e.putOffBy == from {
				e.putOffBy = to
			}
		}
	}
}
