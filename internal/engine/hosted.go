package engine

// What is here serves those who tick an instance for others: runtime/host and nodes.Run.

// CheckPlace panics if the instance is not where it was started.
func (c *Core) CheckPlace() { c.checkPlace() }

// Starts counts, with wrap-around, the runs that have begun since the instance was first given a wake function.
// A host sees by it that a tree was restarted behind its back.
func (c *Core) Starts() uint16 {
	if m := c.mail.Load(); m != nil {
		return m.starts
	}
	return 0
}

// Warm reads what every tick reads first. A loop that calls it for many instances lets the processor wait for all
// of their memory at once.
func (c *Core) Warm() {
	if m := c.mail.Load(); m != nil {
		m.signal.Load()
	}
}

// Refusal is the error that a Send would give even if the queue had room. It is safe from any goroutine.
func (r Ref) Refusal() error {
	m, err := r.lockOpen()
	if err == nil {
		m.mu.Unlock()
	}
	return err
}

// SendIfRoom is Send for a sender that will try again: a full queue is no error, and no tracer is told of a loss.
// Unless reply is nil, it must have room for the event's fate, which comes at the end of the call that decides it.
func SendIfRoom[E any](to Ref, tag, origin string, payload E, reply chan<- error) (sent bool, err error) {
	m, err := to.lockOpen()
	if err != nil {
		return false, err
	}
	if isFull(m.signal.Load()) {
		m.mu.Unlock()
		return false, nil
	}
	e := newEvent(tag, origin, payload)
	e.reply = reply
	m.push(e)
	m.unlockAndWake()
	return true, nil
}

// OnAbort sets a function that Abort calls, once the tree has ended, if the handle was live until then.
func (h Handle) OnAbort(f func(cause error)) {
	if run := h.lock(); run != nil {
		run.extras().onAbort = f
		h.mail.mu.Unlock()
	}
}

// abortHooks returns what the live handles were given in OnAbort.
func (c *Core) abortHooks() (hooks []func(error)) {
	if !c.has(handled) {
		return nil
	}
	m := c.mailbox()
	m.mu.Lock()
	defer m.mu.Unlock()
	for run := m.backlog().handles; run != nil; run = run.next {
		if run.more != nil && run.more.onAbort != nil {
			hooks = append(hooks, run.more.onAbort)
		}
	}
	return hooks
}
