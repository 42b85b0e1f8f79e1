package engine

// OnMissedEvents sets a function to call in place of the node's Tick, in a tick that has new events and stops short of it.
func (h Handle) OnMissedEvents(f func(*Core)) {
	if run := h.lock(); run != nil {
		run.extras().onMissedEvents = f
		h.mail.mu.Unlock()
	}
}

// tellMissedEvents calls those functions for the nodes from the given slot on.
func (r *run) tellMissedEvents(from int) {
	c := r.Core
	if !c.has(handled) || !c.HasNewEvents() {
		return
	}
	for s := range r.statesAtWork {
		for _, op := range s.order.Tick {
			if op.Code != OpTick && op.Code != OpTickOnEvents {
				continue
			}
			if n := r.Tree.index.steps[op.ID]; n.Slot >= from && r.Progress[n.Slot].IsRunning() {
				if f := c.missedEventsHook(n.Slot); f != nil {
					f(c)
				}
			}
		}
	}
}

func (c *Core) missedEventsHook(slot int) func(*Core) {
	m := c.mail.Load()
	m.mu.Lock()
	defer m.mu.Unlock()
	if run := m.backlog().handleIn(uint16(slot)); run != nil && run.more != nil {
		return run.more.onMissedEvents
	}
	return nil
}
