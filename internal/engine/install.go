package engine

// installEvents fills the queue of an instance that is not yet open to senders, who must come after.
func (c *Core) installEvents(img *Image) {
	if len(img.Events) == 0 && len(img.Broadcasts) == 0 && !img.Woken {
		return
	}
	m := c.mailbox()
	b := m.backlog()
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, saved := range img.Events {
		e := newEvent(saved.Tag, saved.Origin, saved.Payload)
		if !saved.Carried {
			m.push(e)
			continue
		}
		e.carry()
		e.fired, *end(&b.batch) = append(e.fired, saved.Fired...), e
		m.signal.Add(1)
	}
	if img.Woken || len(img.Broadcasts) > 0 {
		m.signal.Or(handleCalled)
	}
}

// install sets all of an image that calls no generated code, in an instance that has just begun.
func (r *run) install(img *Image) {
	c, m := r.Core, r.Core.mailbox()
	c.elapsed, c.delta, m.rand.state = img.Elapsed, img.Delta, img.Random
	if img.Epoch.Source != 0 {
		c.extras().epoch = img.Epoch
	}
	c.set(paused, img.Paused)
	c.set(batched, m.more.Load() != nil && m.backlog().batch != nil)
	c.completing, c.outcome = img.Completing, img.Pending.Status
	c.setCause(img.Pending.Cause)
	for _, s := range r.Tree.index.states[img.Leaf].path {
		r.installState(s, img.States[s.id])
		r.installWaits(s, img.Waits)
	}
	for _, past := range img.Pasts {
		s := &r.Tree.index.states[past.State]
		if s.Is&HasCooldown != 0 {
			r.Stamps[s.Exited] = stampOf(past.Exited)
		}
		if s.own&needsBack != 0 {
			r.Stamps[s.Before] = Stamp(past.Before)
		}
	}
	for _, q := range img.Requests {
		slot := noSlot
		if q.Step != 0 {
			slot = r.Tree.index.steps[q.Step].Slot
		}
		c.request(request{to: q.To, priority: q.Priority, slot: slot})
	}
	m.mu.Lock()
	for _, id := range img.Broadcasts {
		m.extras().broadcasts = append(m.extras().broadcasts, NewDelegate(r.Twin, id))
	}
	m.mu.Unlock()
}

func (r *run) installState(s *state, is StateImage) {
	c := r.Core
	if s.Is&KeepsTime != 0 {
		r.Stamps[s.Entered] = stampAt(c.elapsed)
		if is.Entered != nil {
			r.Stamps[s.Entered] = stampAt(*is.Entered)
		}
	}
	if is.Completion.Status == Unset {
		return
	}
	c.flags |= completed
	r.Progress[s.Completion] = Progress(is.Completion.Status)
	if is.HadTurn {
		r.Progress[s.Completion] |= hadTurn
	} else if is.Completion.Cause != nil {
		x := c.extras()
		x.causes = put(x.causes, s.Completion, is.Completion.Cause)
	}
}

func (r *run) installWaits(s *state, waits map[int]WaitImage) {
	c := r.Core
	for _, t := range s.transitions {
		w := waits[t.ID]
		switch {
		case !t.isScanned():
			continue
		case t.On == OnTime && w.Due != nil:
			r.Stamps[t.Stamp] = untried
		case t.hasTimer() && w.Due != nil && *w.Due == Never:
			r.Stamps[t.Stamp] = forever
		case t.hasTimer():
			r.Stamps[t.Stamp] = stampOf(w.Due)
		case t.With&For != 0:
			r.Stamps[t.Stamp] = stampOf(w.HeldSince)
		}
		if t.On == OnEvery {
			r.Stamps[t.Period] = stampAt(max(w.Period, 0))
		}
		if e := w.Trigger; e != nil && w.Due != nil && t.hasTimer() && t.On == OnEvent {
			x := c.extras()
			x.delayed = put(x.delayed, t.Stamp, newEvent(e.Tag, e.Origin, e.Payload))
		}
		if t.On == OnDelegate && w.Marked {
			r.Progress[t.Mark] = markWaiting
			c.flags |= marked
		}
	}
}
