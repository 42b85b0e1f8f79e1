package engine

// installEvents fills the queue of an instance that is not yet open to senders, who must come after.
func (c *Core) installEvents(img *Image) {
	if len(img.Events) == 0 && len(img.Broadcasts) == 0 && !img.Woken {
		return
	}
	l, a := c.ledger(), c.extend()
	a.mu.Lock()
	defer a.mu.Unlock()
	m := a.mailbox()
	for _, saved := range img.Events {
		e := newEvent(m, saved.Tag, saved.Origin, saved.Payload)
		if saved.Carried {
			e.fresh, e.carried, e.fired = false, true, append(e.fired, saved.Fired...)
			l.batch = append(l.batch, e)
		} else {
			m.waiting = append(m.waiting, e)
		}
	}
	a.signal.Add(uint32(len(img.Events)))
	if img.Woken || len(img.Broadcasts) > 0 {
		a.signal.Or(handleCalled)
	}
}

// install sets all of an image that calls no generated code, in an instance that has just begun.
func (r *run) install(img *Image) {
	c, a := r.Core, r.Core.extend()
	c.elapsed, c.delta, a.rand.state = img.Elapsed, img.Delta, img.Random
	c.set(paused, img.Paused)
	c.set(batched, a.ledger != nil && len(a.ledger.batch) > 0)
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
	a.mu.Lock()
	for _, id := range img.Broadcasts {
		a.box.broadcasts = append(a.box.broadcasts, NewDelegate(r.Twin, id))
	}
	a.mu.Unlock()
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
	c.gate |= completed
	r.Progress[s.Completion] = Progress(is.Completion.Status)
	if is.HadTurn {
		r.Progress[s.Completion] |= hadTurn
	} else if is.Completion.Cause != nil {
		l := c.ledger()
		l.causes = put(l.causes, s.Completion, is.Completion.Cause)
	}
}

func (r *run) installWaits(s *state, waits map[int]WaitImage) {
	c := r.Core
	for _, t := range s.timers {
		w := waits[t.ID]
		if w.Due == nil {
			continue
		}
		r.Stamps[t.Stamp] = stampAt(*w.Due)
		if *w.Due == Never {
			r.Stamps[t.Stamp] = forever
		}
		if e := w.Trigger; e != nil && t.On == OnEvent {
			l, a := c.ledger(), c.extend()
			a.mu.Lock()
			l.kept = put(l.kept, t.Stamp, newEvent(a.mailbox(), e.Tag, e.Origin, e.Payload))
			a.mu.Unlock()
		}
	}
	for _, t := range s.scanned {
		w := waits[t.ID]
		if t.With&For != 0 {
			r.Stamps[t.Stamp] = stampOf(w.HeldSince)
		}
		if t.On == OnDelegate && w.Marked {
			r.Progress[t.Mark] = markWaiting
			c.gate |= marked
		}
	}
}
