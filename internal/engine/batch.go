package engine

// place is the list of its lane in which an event stands.
type place uint8

const (
	nowhere place = iota // it waits in the queue, is spent, or lives on only in the copies that regions have
	inBatch
	kept
)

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
	}
	*end(&b.batch) = oldest
	for e := oldest; e != nil; e = e.next {
		e.fresh, e.place, e.serial = true, inBatch, b.nextSerial()
		r.Core.flags |= batched
	}
	for e := oldest; e != nil && r.observed(); e = e.next {
		r.note(Note{Kind: EventReceived, Event: e})
	}
}

func (b *backlog) nextSerial() uint64 {
	b.serial++
	return b.serial
}

func (r *run) listOf(e *Event, in place) **Event {
	if in == kept {
		return &r.tray(int(e.lane)).kept
	}
	if e.lane == 0 {
		return &r.Core.backlog().batch
	}
	return &r.tray(int(e.lane)).batch
}

// insert puts an event into one of its lane's lists, which are in the order sent.
func (r *run) insert(e *Event, in place) {
	link := r.listOf(e, in)
	if r.Core.hasTrays() {
		// Events are deferred and recalled in order, and there may be a thousand.
		t := r.tray(int(e.lane))
		if last := t.inserted[in]; last != nil && last.serial < e.serial {
			link = &last.next
		}
		t.inserted[in] = e
	}
	for *link != nil && (*link).serial < e.serial {
		link = &(*link).next
	}
	if e.next, *link, e.place = *link, e, in; in == inBatch {
		r.Core.flags |= batched
	}
}

// unlink takes an event out of its list.
func (r *run) unlink(e *Event) {
	link := r.listOf(e, e.place)
	for *link != e {
		link = &(*link).next
	}
	if r.Core.hasTrays() {
		if last := &r.tray(int(e.lane)).inserted[e.place]; *last == e {
			*last = nil
		}
	}
	*link, e.place = e.next, nowhere
	r.Core.set(batched, r.Core.backlog().anyBatch())
}

func (b *backlog) anyBatch() bool {
	if x := b.more.Load(); x != nil {
		for i := range x.trays {
			if x.trays[i].batch != nil {
				return true
			}
		}
	}
	return b.batch != nil
}

// HasNewEvents says whether any event has joined the batch in this tick.
func (c *Core) HasNewEvents() bool {
	return c.mail.Load().hand != 0 || c.has(batched) && c.youngestIsNew()
}

func (c *Core) youngestIsNew() bool {
	e := c.firstEvent()
	for e != nil && e.next != nil {
		e = e.next
	}
	return e != nil && e.fresh
}

func (c *Core) hasBatch() bool {
	return c.mail.Load().hand != 0 || c.has(batched) && c.firstEvent() != nil
}

// firstEvent returns the oldest event of the batch, or nil. In a region's turn, the batch is that region's.
func (c *Core) firstEvent() *Event {
	if m := c.mail.Load(); m != nil && m.hand != 0 && c.has(busy) {
		c.promote()
	}
	if !c.has(batched) {
		return nil
	}
	b := c.backlog()
	if x := b.more.Load(); x != nil && x.shown != 0 {
		return x.trays[x.shown].batch
	}
	return b.batch
}

// Batch yields the events that this tick is handling, oldest first.
func (c *Core) Batch(yield func(*Event) bool) {
	for e := c.firstEvent(); e != nil && yield(e); {
		e = e.next
	}
}

// useEvent takes an event that has won a transition out of the batch, unless it is shared, and the older ones too,
// unless the path stays as it is.
func (r *run) useEvent(t *transition) {
	c, share := r.Core, t.With&Share != 0
	if r.winner.by != ByEvent || r.winner.heldAt != nil {
		return
	}
	if m := c.mail.Load(); m.hand != 0 && !share {
		m.release()
		return
	}
	e := c.pickedUp()
	original := e.original()
	c.decide(original, nil)
	if !t.keepsPath() && !r.record(r.lane).has(movedByEvent) {
		r.notePassedTicks(t)
	}
	r.advancePast(e, !t.keepsPath())
	if r.observed() {
		r.note(Note{Kind: EventHandled, Event: e, State: t.state.id, Transition: &t.Transition})
	}
	if !t.keepsPath() {
		r.overtake(e, t.Priority)
	}
	if share {
		original.fired = append(original.fired, t.ID)
		return
	}
	for above := e; above != nil; above = above.source {
		above.taken = true
	}
	r.withdraw(e)
	r.resolve(e, 0)
}

// advancePast tells the younger events, in its lane and those above, that an event has won.
func (r *run) advancePast(e *Event, moves bool) {
	for ; e != nil; e = e.source {
		if moves {
			r.record(int(e.lane)).tally |= movedByEvent
		}
		for other := *r.listOf(e, inBatch); other != nil; other = other.next {
			if other.advanced && !moves && other.serial > e.serial {
				break // the rest were told with it
			}
			if other.serial >= e.serial {
				other.advanced, other.behindMove = true, other.behindMove || moves && other != e
			}
		}
	}
}

// delayTrigger copies the triggering event for the timer in a stamp slot.
func (c *Core) delayTrigger(slot int) {
	x := c.extras()
	x.delayed = put(x.delayed, slot, c.copyTrigger())
}

// copyTrigger returns a copy of the triggering event, which is thereby handled, or nil if there is none.
func (c *Core) copyTrigger() *Event {
	e := c.Trigger()
	if e == nil {
		return nil
	}
	own := e.cell.clone()
	own.number = e.original().number
	c.decide(e.original(), nil)
	return own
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
