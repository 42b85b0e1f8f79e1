package engine

// What is here serves those who tick an instance for others: runtime/host and nodes.Run.

// CheckPlace panics if the instance is not where it was started.
func (c *Core) CheckPlace() { c.checkPlace() }

// Starts counts, with wrap-around, the runs that have begun since the instance was first given a wake function.
// A host sees by it that a tree was restarted behind its back.
func (c *Core) Starts() uint16 {
	if a := c.annex.Load(); a != nil {
		return a.starts
	}
	return 0
}

// Warm reads what every tick reads first. A loop that calls it for many instances lets the processor wait for all
// of their memory at once.
func (c *Core) Warm() {
	if a := c.annex.Load(); a != nil {
		a.signal.Load()
	}
}

// Refusal is the error that a Send would give even if the queue had room. It is safe from any goroutine.
func (r Ref) Refusal() error {
	a, err := r.lockOpen()
	if err == nil {
		a.mu.Unlock()
	}
	return err
}

// SendIfRoom is Send for a sender that will try again: a full queue is no error, and no tracer is told of a loss.
func SendIfRoom[E any](to Ref, tag, origin string, payload E) (sent bool, err error) {
	a, err := to.lockOpen()
	if err != nil {
		return false, err
	}
	if a.signal.Load()&heldEvents >= MaxEvents {
		a.mu.Unlock()
		return false, nil
	}
	return true, a.post(newEvent(a.mailbox(), tag, origin, payload))
}

// OnAbort sets a function that Abort calls, once the tree has ended, if the handle was live until then.
func (h Handle) OnAbort(f func(cause error)) {
	if run := h.lock(); run != nil {
		run.onAbort = f
		h.annex.mu.Unlock()
	}
}

// abortHooks returns what the live handles were given in OnAbort.
func (c *Core) abortHooks() (hooks []func(error)) {
	a := c.peek()
	if a == nil {
		return nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, run := range a.mailbox().runs {
		if run.onAbort != nil {
			hooks = append(hooks, run.onAbort)
		}
	}
	return hooks
}
