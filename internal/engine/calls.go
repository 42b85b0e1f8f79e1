package engine

// What is here lets package calls follow the calls of nodes.Async through the trees that nodes.Run runs.

// AwaitsCall says that the handle's task waits for a call until it finishes.
func (h Handle) AwaitsCall() {
	if run := h.lock(); run != nil {
		run.extras().calling = true
		h.mail.mu.Unlock()
	}
}

// RunsTree says that the handle's task runs another instance.
func (h Handle) RunsTree(inner Twin) {
	if run := h.lock(); run != nil {
		run.extras().inner = inner
		h.mail.mu.Unlock()
	}
}

// Twin returns the generated tree behind a reference, or nil for a Machine that was written by hand.
func (r Ref) Twin() Twin {
	twin, _ := r.via.(Twin)
	return twin
}

// liveHandles yields the slot of each live handle that has extras, and a copy of those.
func (c *Core) liveHandles(yield func(int, handleExtras) bool) {
	if !c.has(handled) {
		return
	}
	m := c.mailbox()
	for run := m.backlog().handles; run != nil; run = run.next {
		var more handleExtras
		m.mu.Lock()
		live := run.number != 0 && run.more != nil
		if live {
			more = *run.more
		}
		m.mu.Unlock()
		if live && !yield(int(run.slot), more) {
			return
		}
	}
}

func (c *Core) treeRunIn(slot int) Twin {
	for at, h := range c.liveHandles {
		if at == slot {
			return h.inner
		}
	}
	return nil
}

// WaitsForCall says whether a task of an instance, or of a tree that it runs, has yet to take the result of its call.
func WaitsForCall(in Instance) bool {
	for slot, h := range in.Core.liveHandles {
		if in.Progress[slot].IsRunning() && (h.calling || h.inner != nil && WaitsForCall(h.inner.Instance())) {
			return true
		}
	}
	return false
}

// CallHolder returns what SetCallHolder was given, or nil.
func (c *Core) CallHolder() any {
	if x := c.peekExtras(); x != nil {
		return x.callHolder
	}
	return nil
}

// SetCallHolder gives an instance, and the trees that it runs now, something that holds their calls back. Nil takes it away.
func (c *Core) SetCallHolder(holder any) {
	if holder == c.CallHolder() {
		return
	}
	c.extras().callHolder = holder
	for _, h := range c.liveHandles {
		if h.inner != nil {
			h.inner.Instance().Core.SetCallHolder(holder)
		}
	}
}

// StateOfTask returns the path of the active state that has a task in a progress slot of the given instance. That is
// in, or else a tree that it runs, whose path then follows that of the state that runs it. It is "" if there is none.
func StateOfTask(in Instance, of *Core, slot int) string {
	r := run{Instance: in}
	if in.Core != of {
		for at, h := range in.Core.liveHandles {
			if h.inner == nil {
				continue
			}
			if below := StateOfTask(h.inner.Instance(), of, slot); below != "" {
				return StateOfTask(in, in.Core, at) + " > " + below
			}
		}
		return ""
	}
	for _, n := range r.Tree.index.steps {
		if n != nil && n.isNode() && n.Slot == slot && r.active(n.state) {
			return n.state.Path
		}
	}
	return ""
}

// Node says whose handle this is, by an instance that is only for comparing and a progress slot, and how it has asked
// to finish. It gives nil if the handle is stale.
func (h Handle) Node() (instance *Core, slot int, asked Verdict) {
	run := h.lock()
	if run == nil {
		return nil, 0, asked
	}
	defer h.mail.mu.Unlock()
	return h.mail.owner, int(run.slot), run.asked()
}
