package engine

import "slices"

// takeEvents moves the waiting events into the batch, behind any that were carried over.
func (r *run) takeEvents(a *annex) {
	c := r.Core
	carried := len(c.Batch())
	if int(a.signal.Load()&heldEvents) == carried {
		return
	}
	l := c.ledger()
	a.mu.Lock()
	m := a.box
	l.batch = append(l.batch, m.waiting...)
	m.waiting = m.waiting[:0]
	a.mu.Unlock()

	c.gate |= batched
	r.newEvents = true
	for _, e := range l.batch[carried:] {
		e.fresh = true
		if r.observed() {
			r.note(Note{Kind: EventReceived, Event: e})
		}
	}
}

// takeOldest moves the oldest waiting event into the batch. Any that came since wait for the next tick.
func (a *annex) takeOldest() *Event {
	a.mu.Lock()
	m := a.box
	e := m.waiting[0]
	if len(m.waiting) == 1 {
		m.waiting = m.waiting[:0]
	} else {
		m.waiting = slices.Delete(m.waiting, 0, 1)
	}
	a.mu.Unlock()
	e.fresh, a.ledger.batch = true, append(a.ledger.batch, e)
	return e
}

// useEvent takes an event that has won a transition out of the batch, unless it is shared, and the older ones too,
// unless the path stays as it is.
func (r *run) useEvent(t *transition, i int) {
	batch := r.Core.Batch()
	e := batch[i]
	for _, younger := range batch[i:] {
		younger.advanced = true
	}
	if r.observed() {
		r.note(Note{Kind: EventHandled, Event: e, State: t.state.id, Transition: &t.Transition})
	}
	if t.With&Share != 0 {
		e.fired = append(e.fired, t.ID)
	} else {
		r.removeEvents(i, i+1)
	}
	if t.To != Stay {
		r.dropEvents(i, Overtaken)
	}
}

// dropBatch empties the batch after a scan that has found no winner.
func (r *run) dropBatch() {
	if r.Core.has(batched) {
		r.Core.peekLedger().trigger = nil
		r.dropEvents(len(r.Core.Batch()), Unclaimed)
	}
}

// dropEvents takes the n oldest events out of the batch.
func (r *run) dropEvents(n int, why Reason) {
	if n == 0 {
		return
	}
	for _, e := range r.Core.Batch()[:n] {
		r.noteDropped(e, why)
	}
	r.removeEvents(0, n)
}

func (r *run) noteDropped(e *Event, why Reason) {
	// A shared event that fired has been handled.
	if r.observed() && len(e.fired) == 0 {
		r.note(Note{Kind: EventDropped, Event: e, Reason: why})
	}
}

// removeEvents frees the room of batch[i:j]. Their payloads stay readable until the call into the engine ends.
func (r *run) removeEvents(i, j int) {
	a := r.Core.annex.Load()
	l := a.ledger
	l.spent = append(l.spent, l.batch[i:j]...)
	l.batch = append(l.batch[:i], l.batch[j:]...)
	r.Core.set(batched, len(l.batch) > 0)
	a.signal.Add(-uint32(j - i))
}

// carryEvents keeps the batch for the next tick, but for events that already had that chance and got no nearer
// to their turn, which would clog the queue.
func (r *run) carryEvents() {
	for i := 0; i < len(r.Core.Batch()); {
		e := r.Core.Batch()[i]
		if e.carried && !e.advanced {
			r.noteDropped(e, Stuck)
			r.removeEvents(i, i+1)
			continue
		}
		e.fresh, e.carried, e.advanced = false, true, false
		i++
	}
}

// recycleEvents gives spent events back to the senders, and tells those who wait for room.
func (a *annex) recycleEvents() {
	l := a.ledger
	a.mu.Lock()
	for _, e := range l.spent {
		a.box.recycle(e)
	}
	if a.box.room != nil {
		a.signal.And(^roomWanted)
		a.box.makeRoom()
	}
	a.mu.Unlock()
	l.spent = l.spent[:0]
}

// keepTrigger copies the triggering event for a timer.
func (r *run) keepTrigger(t *transition) {
	a := r.Core.extend()
	a.mu.Lock()
	kept := a.ledger.trigger.cell.copyInto(a.box)
	a.mu.Unlock()
	kept.number = a.ledger.trigger.number
	a.ledger.kept = put(a.ledger.kept, t.Stamp, kept)
}

// releaseKept lets go of the event that a timer kept, if any, and returns it.
func (l *ledger) releaseKept(slot int) *Event {
	if l == nil || slot >= len(l.kept) || l.kept[slot] == nil {
		return nil
	}
	e := l.kept[slot]
	l.kept[slot] = nil
	l.spent = append(l.spent, e)
	return e
}

func (e *Event) hasFired(t *transition) bool { return slices.Contains(e.fired, t.ID) }
