package engine

// MaxDeferred is how many events that have been deferred an instance holds.
const MaxDeferred = 1024

// mayDefer says whether there is room to keep the triggering event.
func (c *Core) mayDefer() bool {
	x := c.peekExtras()
	return x == nil || x.deferred < MaxDeferred || c.pickedUp().original().deferred
}

// Deferred counts the events that have been deferred and are still held.
func (c *Core) Deferred() int {
	if x := c.peekExtras(); x != nil {
		return x.deferred
	}
	return 0
}

// deferEvent has its lane keep the event that has won a transition: for a Defer, or for the way out of the given state.
func (r *run) deferEvent(t *transition, putOffBy StateID) {
	c := r.Core
	e := c.pickedUp()
	if r.observed() {
		r.note(Note{Kind: EventDeferred, Event: e, State: t.state.id, Transition: &t.Transition})
	}
	r.advancePast(e, false)
	r.withdraw(e)
	for above := e.source; above != nil; above = above.source {
		above.owed, above.overtaken = true, false
		above.forgetAge()
	}
	e.putOffBy = putOffBy
	r.insert(e, kept)
	if original := e.original(); !original.deferred {
		if original.asked {
			c.extras().askedAndKept = original
		}
		c.countAsDeferred(original)
		c.freeRoom()
	}
}

func (c *Core) countAsDeferred(e *Event) {
	e.deferred = true
	c.extras().deferred++
	c.mail.Load().afterMove |= keepsEvents
}

// forgetDeferred is for such an event that is held no longer.
func (c *Core) forgetDeferred() {
	x := c.extras()
	if x.deferred--; x.deferred == 0 {
		c.mail.Load().afterMove &^= keepsEvents
	}
}

// recall brings back into their batches the events that a lane, and those above it, have kept.
func (r *run) recall(lane int) {
	if m := r.Core.mail.Load(); m.hand != 0 {
		r.Core.promote() // it is younger
	}
	for {
		for list := &r.tray(lane).kept; *list != nil; {
			e := *list
			r.unlink(e)
			e.lent = false // a region may want it by now
			e.forgetAge()
			r.bringBack(e)
		}
		if lane == 0 {
			return
		}
		lane = r.Tree.index.lanes[lane].above
	}
}

// forgetAge readies a deferred event for its return: it is not new, and counts as never carried over.
func (e *Event) forgetAge() { e.fresh, e.carried, e.advanced, e.recalled = false, false, false, true }

// bringBack puts an event that stands in no list into the batch of its lane.
func (r *run) bringBack(e *Event) {
	e.tried, e.owed, e.putOffBy = false, false, 0
	r.insert(e, inBatch)
	r.tray(int(e.lane)).traffic |= cameBack
	if r.observed() {
		r.note(Note{Kind: EventRecalled, Event: e, State: r.rootOf(int(e.lane)).id})
	}
}
