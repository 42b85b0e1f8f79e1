package engine

// end returns the link that ends a list.
func end(list **Event) **Event {
	for *list != nil {
		list = &(*list).next
	}
	return list
}

// takeEvents moves the waiting events into the batch, behind any that were carried over.
func (r *run) takeEvents(m *mailbox) {
	b := m.backlog()
	m.mu.Lock()
	m.spillLocked()
	newest := b.waiting
	b.waiting = nil
	m.mu.Unlock()

	var oldest *Event
	for e := newest; e != nil; e = newest {
		newest, e.next, oldest = e.next, oldest, e
		e.fresh = true
	}
	*end(&b.batch) = oldest
	r.Core.set(batched, b.batch != nil)
	for e := oldest; e != nil && r.observed(); e = e.next {
		r.note(Note{Kind: EventReceived, Event: e})
	}
}

func (c *Core) hasBatch() bool { return c.has(batched) || c.mail.Load().hand != 0 }

// HasNewEvents says whether any event has joined the batch in this tick.
func (c *Core) HasNewEvents() bool {
	return c.mail.Load().hand != 0 || c.has(batched) && c.youngestIsNew()
}

func (c *Core) youngestIsNew() bool {
	e := c.backlog().batch
	for e.next != nil {
		e = e.next
	}
	return e.fresh
}

// firstEvent returns the oldest event of the batch, or nil.
func (c *Core) firstEvent() *Event {
	if c.has(batched) {
		return c.backlog().batch
	}
	if m := c.mail.Load(); m != nil && m.hand != 0 && c.has(busy) {
		return c.promote()
	}
	return nil
}

// Batch yields the events that this tick is handling, oldest first.
func (c *Core) Batch(yield func(*Event) bool) {
	for e := c.firstEvent(); e != nil && yield(e); {
		e = e.next
	}
}

// useEvent takes an event that has won a transition out of the batch, unless it is shared, and the older ones too,
// unless the path stays as it is.
func (r *run) useEvent(t *transition, share bool) {
	c := r.Core
	if r.winner.by != byEvent {
		return
	}
	if m := c.mail.Load(); m.hand != 0 && !share {
		m.release()
		return
	}
	e := c.pickedUp()
	c.decide(e, nil)
	for younger := e; younger != nil; younger = younger.next {
		younger.advanced = true
	}
	if r.observed() {
		r.note(Note{Kind: EventHandled, Event: e, State: t.state.id, Transition: &t.Transition})
	}
	if t.To != Stay {
		r.dropEvents(e, Overtaken)
	}
	if share {
		e.fired = append(e.fired, t.ID)
	} else {
		c.remove(e)
	}
}

// dropBatch empties the batch after a scan that has found no winner.
func (r *run) dropBatch() {
	r.Core.dropHand()
	r.dropEvents(nil, Unclaimed)
}

// dropEvents takes the events that are older than the given one out of the batch; for nil, all.
func (r *run) dropEvents(until *Event, why Reason) {
	for c := r.Core; c.has(batched) && c.backlog().batch != until; {
		r.drop(c.backlog().batch, why)
	}
}

func (r *run) drop(e *Event, why Reason) {
	r.Core.decide(e, ErrUnhandled)
	r.noteDropped(e, why)
	r.Core.remove(e)
}

func (r *run) noteDropped(e *Event, why Reason) {
	// A shared event that fired has been handled.
	if r.observed() && len(e.fired) == 0 {
		r.note(Note{Kind: EventDropped, Event: e, Reason: why})
	}
}

// remove takes an event out of the batch, and frees its room.
func (c *Core) remove(e *Event) {
	m := c.mail.Load()
	b := m.more.Load()
	link := &b.batch
	for *link != e {
		link = &(*link).next
	}
	*link = e.next
	c.set(batched, b.batch != nil)
	m.signal.Add(^uint32(0))
	c.spend(e)
}

// spend lets go of an event as the call into the engine ends.
func (c *Core) spend(e *Event) {
	b := c.backlog()
	e.next, b.spent = b.spent, e
	c.flags |= unsettled
}

// carryEvents keeps the batch for the next tick, but for events that already had that chance and got no nearer
// to their turn, which would clog the queue.
func (r *run) carryEvents() {
	for e := r.Core.firstEvent(); e != nil; {
		next := e.next
		if e.carried && !e.advanced {
			r.drop(e, Stuck)
		} else {
			e.carry()
		}
		e = next
	}
}

func (e *Event) carry() { e.fresh, e.carried, e.advanced, e.asked = false, true, false, false }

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

// delayTrigger copies the triggering event for the timer in a stamp slot.
func (c *Core) delayTrigger(slot int) {
	e, x := c.Trigger(), c.extras()
	delayed := e.cell.clone()
	delayed.number = e.number
	c.decide(e, nil)
	x.delayed = put(x.delayed, slot, delayed)
}

// releaseDelayed lets go of the event that the timer in a stamp slot holds, if any, and returns it.
func (c *Core) releaseDelayed(slot int) *Event {
	x := c.peekExtras()
	if x == nil || slot >= len(x.delayed) || x.delayed[slot] == nil {
		return nil
	}
	e := x.delayed[slot]
	x.delayed[slot] = nil
	c.spend(e)
	return e
}
