package engine

// Hand is Send for the owner of an instance, who is about to tick it and then to ask for the Answer. If no other
// event is held, this one goes straight into hand, with no lock.
func Hand[E any](to Ref, tag, origin string, payload E) error {
	if v, in := to.learnVacancy(); in != nil && origin == "" && v.mail.handIsFree() && !to.core.has(busy|paused) {
		kind, place, tagPlace := in.Place((*E)(nil), InHand)
		if p, ok := place.(*E); ok && (tag == "" || tagPlace != nil) {
			if *p = payload; tagPlace != nil {
				*tagPlace = tag
			}
			to.core.TakeInHand(kind)
			to.core.wake()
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

// FreeHand is the first half of a quicker Hand, for an event that has only a payload. It returns the instance's places,
// or nil if Hand is needed.
func (r Ref) FreeHand() Inbox {
	if c := r.core; c != nil && c.flags&(busy|paused) == 0 {
		if m := c.mail.Load(); m != nil && m.owner == c && m.handIsFree() {
			if m.signal.Load()&(anyEvents|closed|standing) == hasInbox {
				return m.inbox
			}
		}
	}
	return nil
}

// TakeInHand is the second half, once the payload is in its place.
func (c *Core) TakeInHand(kind EventKind) {
	m := c.mail.Load()
	m.hand, m.fired = kind, 0
}

// Core returns the instance behind a reference that is no handle's.
func (r Ref) Core() *Core { return r.core }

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
	m.fired = 0
	return nil
}

// Answer says what has become of the event that was last given to Hand.
func (c *Core) Answer() error {
	if c.mail.Load().fired == wasDropped {
		return ErrUnhandled
	}
	return nil
}
