package engine

import "slices"

// A timer, mark or completion stands while what it would lead to must wait. It then keeps no tree awake.

// standingBit is set in a timer that stands, which is thereby never due.
const standingBit Stamp = 1 << 63

func (s Stamp) stands() bool { return s > standingBit && s != forever }

func (s Stamp) standing() Stamp { return min(s, standingBit-2) | standingBit }

// standTrigger makes the winner's timer, mark or completion stand, if it has one.
func (r *run) standTrigger() {
	switch c, t := r.Core, r.winner.transition; {
	case c.has(following):
		r.standCompletion()
	case r.winner.by == ByMark:
		r.Progress[t.Mark] |= markStands
	case r.winner.by == ByTimer:
		if r.Stamps[t.Stamp] = r.winner.due.standing(); t.On == OnEvent {
			c.delayTrigger(t.Stamp)
		}
	}
}

// standCompletion makes the pending completion stand. It is for the caller to end it as the pending one.
func (r *run) standCompletion() {
	c := r.Core
	slot := r.state(c.completing).Completion
	r.Progress[slot] |= stands
	c.keepCause(slot, c.storedCause())
}

// releaseStanding makes what stands due or pending again, but for what held winners have come by. Given a hold that has
// gone, it leaves alone the regions that cannot have waited for that.
func (r *run) releaseStanding(gone *hold) {
	c := r.Core
	if c.isFollower() {
		return
	}
	holds := c.extras().holds
	for s := range r.activeStates {
		if gone != nil && !r.mayWaitFor(s, gone) {
			continue
		}
		if s.own&needsCompletion != 0 && r.Progress[s.Completion]&stands != 0 &&
			!slices.ContainsFunc(holds, func(h hold) bool { return h.follows && h.completing == s.id }) {
			r.Progress[s.Completion] = r.Progress[s.Completion]&statusBits | told
			c.flags |= completed
		}
		for _, t := range s.transitions {
			if t.isScanned() && !slices.ContainsFunc(holds, func(h hold) bool { return h.winner.transition == t }) {
				r.releaseTrigger(t)
			}
		}
	}
}

func (r *run) mayWaitFor(s *state, h *hold) bool {
	for _, above := range s.path {
		if above.Is&Region != 0 && !above.holds(h.at.id) {
			return above.holds(h.to) || r.isBelow(h.keep, r.state(h.to), s) || r.mayBeLeft(above)
		}
	}
	return true
}

// mayBeLeft says whether some transition in a region leads out of it.
func (r *run) mayBeLeft(region *state) bool {
	leadsOut := func(t *transition) bool {
		return t.target != nil && !region.holds(t.target.id) || t.endsTree() && !region.holds(t.state.root.id)
	}
	for id := region.id; id <= region.last; id++ {
		if slices.ContainsFunc(r.state(id).transitions, leadsOut) {
			return true
		}
	}
	return false
}

func (r *run) releaseTrigger(t *transition) {
	if t.hasTimer() && r.Stamps[t.Stamp].stands() {
		r.Stamps[t.Stamp] &^= standingBit
		r.Core.flags |= overdue
	}
	if t.On == OnDelegate && r.Progress[t.Mark]&markStands != 0 {
		r.Progress[t.Mark] = r.Progress[t.Mark]&^markStands | markReady
		r.Core.flags |= marked
	}
}
