package engine

// Hand is Send for the owner of an instance, who is about to tick it and then to ask for the Answer. If no other
// event is held, this one goes straight into hand, with no lock.
func Hand[E any](to Ref, tag, origin string, payload E) error {
	m, signal := to.vacant()
	if m == nil && to.learnInbox() {
		m, signal = to.vacant()
	}
	if m != nil && origin == "" && m.hand == 0 && !to.core.has(busy|paused) {
		kind, place, tagPlace := m.inbox.Place((*E)(nil), InHand)
		if p, ok := place.(*E); ok && (tag == "" || tagPlace != nil) {
			if *p = payload; tagPlace != nil {
				*tagPlace = tag
			}
			if m.hand, m.unhandled = kind, false; signal&hasWake != 0 {
				m.wake()
			}
			return nil
		}
	}
	if err := to.Instance().Core.mayFire(); err != nil {
		return err
	}
	e := newEvent(tag, origin, payload)
	e.asked = true
	return to.queue(e)
}

// mayFire readies an instance for an event that is to be answered, or says why there can be none.
func (c *Core) mayFire() error {
	c.checkIdle()
	switch {
	case c.status != Running:
		return ErrNotRunning
	case c.has(paused):
		return ErrUnhandled
	}
	m := c.mailbox()
	m.mu.Lock()
	defer m.mu.Unlock()
	// An earlier Fire leaves its event behind if the Tick that it called was not the tree's own.
	m.spillLocked()
	for e := m.backlog().waiting; e != nil; e = e.next {
		e.asked = false
	}
	m.unhandled = false
	return nil
}

// Answer says what has become of the event that was last given to Hand.
func (r Ref) Answer() error {
	if r.core.mail.Load().unhandled {
		return ErrUnhandled
	}
	return nil
}
