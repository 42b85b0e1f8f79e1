package engine

// Ref is how the public packages reach an instance: through the tree itself, its context, or a handle.
type Ref struct {
	core   *Core
	twin   Twin
	handle Handle
}

// Ref returns a reference to the instance. The twin is nil if only its context is at hand.
func (c *Core) Ref(twin Twin) Ref { return Ref{core: c, twin: twin} }

// Instance returns the instance behind a reference that a generated tree gave.
func (r Ref) Instance() Instance {
	if r.twin == nil {
		panic("stgen: this needs a generated tree, or a value that embeds one")
	}
	return r.twin.Instance()
}

// Send queues an event. It is safe from any goroutine.
func Send[E any](to Ref, tag, origin string, payload E) error {
	a, err := to.lockOpen()
	if err != nil {
		return err
	}
	return a.post(newEvent(a.mailbox(), tag, origin, payload))
}

// Forward queues a copy of an event from another instance's batch.
func Forward(to Ref, e *Event) error {
	a, err := to.lockOpen()
	if err != nil {
		return err
	}
	return a.post(e.cell.copyInto(a.mailbox()))
}

// lockOpen returns the annex, locked, if the receiver takes events.
func (r Ref) lockOpen() (*annex, error) {
	if r.core == nil {
		if r.handle.lock() == nil {
			return nil, ErrExited
		}
		return r.handle.annex, nil
	}
	if r.core.annex.Load() == nil {
		return nil, ErrNotRunning
	}
	a := r.core.extend()
	a.mu.Lock()
	if !a.open {
		a.mu.Unlock()
		return nil, ErrNotRunning
	}
	return a, nil
}

// post queues an event if there is room, and lets go of the lock.
func (a *annex) post(e *Event) error {
	m := a.box
	if a.signal.Load()&heldEvents < MaxEvents {
		m.waiting = append(m.waiting, e)
		a.signal.Add(1)
		a.unlockAndWake()
		return nil
	}
	if len(m.observers) > 0 && len(m.refused) < MaxEvents {
		m.refused = append(m.refused, e)
		a.signal.Or(observersChanged)
	} else {
		m.recycle(e)
	}
	a.mu.Unlock()
	return ErrQueueFull
}

// Room returns a channel that is closed once a Send that found the queue full is worth trying again.
// It is safe from any goroutine.
func (r Ref) Room() <-chan struct{} {
	now := make(chan struct{})
	a, err := r.lockOpen()
	if err != nil {
		close(now)
		return now
	}
	defer a.mu.Unlock()
	m := a.mailbox()
	if m.room == nil {
		m.room = now
	}
	room := m.room
	if a.signal.Or(roomWanted)&heldEvents < MaxEvents {
		a.signal.And(^roomWanted)
		m.makeRoom()
	}
	return room
}

// makeRoom releases those who wait in Room. The caller holds the lock.
func (m *mailbox) makeRoom() {
	if m.room != nil {
		close(m.room)
		m.room = nil
	}
}
