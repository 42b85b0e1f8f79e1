package engine

// Ref is how the public packages reach an instance: through the tree itself, its context, or a handle.
// It is four words, the most that Go keeps in registers.
type Ref struct {
	core *Core  // nil for a handle
	via  any    // the Twin, or a handle's *mailbox
	run  uint64 // of a handle
}

// Ref returns a reference to the instance. The twin is nil if only its context is at hand.
func (c *Core) Ref(twin any) Ref { return Ref{core: c, via: twin} }

// Instance returns the instance behind a reference that a generated tree gave.
func (r Ref) Instance() Instance {
	twin, ok := r.via.(Twin)
	if !ok {
		panic("stgen: this needs a generated tree, or a value that embeds one")
	}
	return twin.Instance()
}

// Send hands over an event for the next tick. It is safe from any goroutine.
func Send[E any](to Ref, tag, origin string, payload E) error {
	if v, in := to.learnVacancy(); in != nil && origin == "" {
		kind, place, tagPlace := in.Place((*E)(nil), Posted)
		if p, ok := place.(*E); ok && (tag == "" || tagPlace != nil) && v.Reserve() {
			if *p = payload; tagPlace != nil {
				*tagPlace = tag
			}
			v.Publish(kind)
			return nil
		}
	}
	return to.queue(newEvent(tag, origin, payload))
}

// Vacancy is the chance to post an event in the instance's own places, with no lock.
type Vacancy struct {
	mail   *mailbox
	signal uint32
}

// Vacancy returns one, and what has the place for the payload; or nil, unless the receiver runs and holds no event.
func (r Ref) Vacancy() (Vacancy, Inbox) {
	if r.core != nil {
		if m := r.core.mail.Load(); m != nil && m.owner == r.core {
			if signal := m.signal.Load(); signal&(anyEvents|closed|hasInbox) == hasInbox {
				return Vacancy{m, signal}, m.inbox
			}
		}
	}
	return Vacancy{}, nil
}

// Reserve must succeed before the place is written, and Publish must follow.
func (v Vacancy) Reserve() bool { return v.mail.signal.CompareAndSwap(v.signal, v.signal|beingPosted) }

// Publish says that the place has been written.
func (v Vacancy) Publish(kind EventKind) {
	if v.mail.signal.Add(uint32(kind)<<postedShift-beingPosted)&hasWake != 0 {
		v.mail.wake()
	}
}

// Signal is Reserve and Publish in one step, and succeeds only for a payload that has nothing to write.
// Wake must follow.
func (v Vacancy) Signal(kind EventKind) bool {
	return kind < v.mail.firstFilled && v.mail.signal.CompareAndSwap(v.signal, v.signal|uint32(kind)<<postedShift)
}

// Wake tells the host, if there is one.
func (v Vacancy) Wake() {
	if v.signal&hasWake != 0 {
		v.mail.wake()
	}
}

// learnVacancy is Vacancy for an instance whose mailbox may not know its places yet.
func (r Ref) learnVacancy() (Vacancy, Inbox) {
	v, in := r.Vacancy()
	if in == nil && r.learnInbox() {
		return r.Vacancy()
	}
	return v, in
}

// learnInbox tells the mailbox of a running instance where its places are, and reports whether that is news.
func (r Ref) learnInbox() bool {
	if r.core == nil {
		return false
	}
	if m := r.core.mail.Load(); m == nil || m.signal.Load()&(closed|hasInbox) != 0 {
		return false
	}
	in, ok := r.via.(Inbox)
	if !ok {
		return false
	}
	m := r.core.mailbox()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.inbox == nil {
		m.inbox, m.firstFilled = in, in.Instance().Tree.firstFilled()
		m.signal.Or(hasInbox)
	}
	return true
}

// Forward queues a copy of an event from another instance's batch.
func Forward(to Ref, e *Event) error { return to.queue(e.cell.clone()) }

// queue adds an event to those that wait, or else gives it back to its pool.
func (r Ref) queue(e *Event) error {
	m, err := r.lockOpen()
	if err != nil {
		e.cell.recycle()
		return err
	}
	if !isFull(m.signal.Load()) {
		m.push(e)
		m.unlockAndWake()
		return nil
	}
	defer m.mu.Unlock()
	if x := m.peekExtras(); x != nil && len(x.attached) > 0 && len(x.refused) < MaxEvents {
		x.refused = append(x.refused, e)
		m.signal.Or(observersChanged)
	} else {
		e.cell.recycle()
	}
	return ErrQueueFull
}

// push queues an event. The caller holds the lock, and has seen that there is room.
func (m *mailbox) push(e *Event) {
	b := m.backlog()
	e.next, b.waiting = b.waiting, e
	m.signal.Add(1)
}

func isFull(signal uint32) bool { return signal&queuedEvents+min(signal&postedKind, 1) >= MaxEvents }

// lockOpen returns the mailbox, locked, if the receiver takes events.
func (r Ref) lockOpen() (*mailbox, error) {
	if r.core == nil {
		m, _ := r.via.(*mailbox)
		if (Handle{m, r.run}).lock() == nil {
			return nil, ErrExited
		}
		return m, nil
	}
	if m := r.core.mail.Load(); m == nil || m == &bareClosed {
		return nil, ErrNotRunning
	}
	m := r.core.mailbox()
	m.mu.Lock()
	if m.signal.Load()&closed != 0 {
		m.mu.Unlock()
		return nil, ErrNotRunning
	}
	return m, nil
}

// Room returns a channel that is closed once a Send that found the queue full is worth trying again.
// It is safe from any goroutine.
func (r Ref) Room() <-chan struct{} {
	now := make(chan struct{})
	m, err := r.lockOpen()
	if err != nil {
		close(now)
		return now
	}
	defer m.mu.Unlock()
	x := m.extras()
	if x.room == nil {
		x.room = now
	}
	room := x.room
	if !isFull(m.signal.Or(roomWanted)) {
		m.signal.And(^roomWanted)
		x.makeRoom()
	}
	return room
}

// makeRoom releases those who wait in Room. The caller holds the lock.
func (x *extras) makeRoom() {
	if x.room != nil {
		close(x.room)
		x.room = nil
	}
}
