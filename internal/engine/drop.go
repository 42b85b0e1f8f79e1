package engine

// dropBatch empties the batch of the lane at work, after a scan that has found no winner. It spares an event that has
// met a state which may only be passed through.
func (r *run) dropBatch() {
	r.Core.dropHand()
	for e := r.Core.firstEvent(); e != nil; {
		next := e.next
		if !e.behindMove && !e.recalled || !r.mayPassOn() {
			r.drop(e, Unclaimed)
		}
		e = next
	}
}

// notePassedTicks is for the first event that changes a lane's path in a tick. It notes how much of that path has no
// OnTick which the scan would have tried after it.
func (r *run) notePassedTicks(winner *transition) {
	for _, s := range r.pathOf(r.lane) {
		for _, op := range s.order.Scan {
			t := r.Tree.index.transitions[op.ID]
			earlier := s.depth > winner.state.depth || s == winner.state && t.ID < winner.ID
			if op.Code == OpTryTick && r.scan.ticks && (t.Priority < winner.Priority || t.Priority == winner.Priority && !earlier) {
				return
			}
		}
		r.record(r.lane).setTriedDepth(s.depth)
	}
}

// mayPassOn says whether a request waits, or the lane at work or one below has an OnTick that an event has come before.
func (r *run) mayPassOn() bool {
	for s := range r.statesAtWork {
		if s.own&needsTickScan != 0 && (s.lane != r.lane || s.depth > r.record(r.lane).triedDepth()) {
			return true
		}
	}
	return r.Core.has(requested) && r.anyRequestBelow(r.lane)
}

// carryEvents keeps what a tick has left in the batches for the next, but for events that already had that chance and
// got no nearer to their turn, which would clog the queue.
func (r *run) carryEvents() {
	r.Core.firstEvent()
	r.eachBatch(func(e *Event) {
		if e.carried && !e.advanced {
			r.drop(e, Stuck)
		} else {
			e.carry()
		}
	})
}

func (e *Event) carry() {
	e.original().asked = false
	for {
		e.fresh, e.carried, e.advanced, e.tried, e.behindMove, e.recalled = false, true, false, false, false, false
		if e = e.source; e == nil || e.place != nowhere { // or else it may come back, and is no nearer to its turn then
			return
		}
	}
}

// eachBatch visits the events of every batch, and may drop them. The lanes above come later, as they may gain by that.
func (r *run) eachBatch(visit func(*Event)) {
	lane := 0
	if r.Core.hasTrays() {
		lane = len(r.Lanes)
	}
	for ; lane >= 0 && r.Core.has(batched); lane-- {
		for e := *r.Core.batchOf(lane); e != nil; {
			next := e.next
			visit(e)
			e = next
		}
	}
}

// dropKept drops those of the events that lanes keep for which the test holds.
func (r *run) dropKept(why Reason, test func(*Event) bool) {
	for lane := len(r.Lanes); lane >= 0 && r.Core.hasTrays(); lane-- {
		for e := r.tray(lane).kept; e != nil; {
			next := e.next
			if test(e) {
				for above := e.source; above != nil; above = above.source {
					above.owed = false
				}
				r.drop(e, why)
			}
			e = next
		}
	}
}

func (r *run) drop(e *Event, why Reason) {
	if e.place == kept && r.observed() {
		r.noteLetGo(e)
	}
	r.unlink(e)
	r.resolve(e, why)
}

// resolve lets go of an event that stands in no list, once no region has a copy. Its source may then get its turn.
func (r *run) resolve(e *Event, why Reason) {
	if e.copies > 0 {
		return
	}
	c, source := r.Core, e.source
	if c.spend(e); source == nil {
		r.finishWith(e, why)
		return
	}
	if source.copies--; source.place != nowhere || source.copies > 0 {
		return
	}
	if source.owed && !source.taken && why != TreeEnded {
		r.bringBack(source)
	} else {
		r.resolve(source, why)
	}
}

// finishWith frees the room of an event that was sent, and says so if nothing has taken it.
func (r *run) finishWith(e *Event, why Reason) {
	c := r.Core
	if !e.taken {
		c.decide(e, ErrUnhandled)
		r.noteDropped(e, why)
	}
	if e.deferred {
		c.forgetDeferred()
	} else {
		c.freeRoom()
	}
}

func (r *run) noteDropped(e *Event, why Reason) {
	// A shared event that fired has been handled.
	if r.observed() && len(e.fired) == 0 {
		r.note(Note{Kind: EventDropped, Event: e, Reason: why})
	}
}

// freeRoom makes room in the queue for one more event.
func (c *Core) freeRoom() {
	c.mail.Load().signal.Add(^uint32(0))
	c.flags |= unsettled
}

// spend lets go of an event as the call into the engine ends.
func (c *Core) spend(e *Event) {
	b := c.backlog()
	e.next, b.spent = b.spent, e
	c.flags |= unsettled
}

// recycleEvents gives spent events back to their pools, and tells those who wait for room.
func (c *Core) recycleEvents() {
	m := c.mail.Load()
	b := m.more.Load()
	if b == nil {
		return
	}
	for b.picked = nil; b.spent != nil; {
		e := b.spent
		b.spent = e.next
		e.cell.recycle()
	}
	if signal := m.signal.Load(); signal&roomWanted != 0 && !isFull(signal) {
		m.mu.Lock()
		m.signal.And(^roomWanted)
		m.extras().makeRoom()
		m.mu.Unlock()
	}
}
