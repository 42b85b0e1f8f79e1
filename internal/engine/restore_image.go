package engine

// install sets all of an image that calls no generated code, in an instance that has just begun.
func (r *run) install(img *Image) {
	c, m := r.Core, r.Core.mailbox()
	c.elapsed, c.delta, m.rand.state = img.Elapsed, img.Delta, img.Random
	if img.Epoch.Source != 0 {
		c.extras().epoch = img.Epoch
	}
	c.set(paused, img.Paused)
	c.set(batched, m.more.Load() != nil && m.backlog().anyBatch())
	c.completing, c.outcome = img.Completing, img.Pending.Status
	c.setCause(img.Pending.Cause)
	for _, s := range img.states(r.Tree) {
		r.installState(s, img.States[s.id])
		r.installWaits(s, img.Waits)
		if s.Is&Region != 0 {
			r.installRegion(s.lane, img.Regions[s.id])
		}
	}
	for _, past := range img.Pasts {
		r.installPast(past)
	}
	r.installHolds(img)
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

func (r *run) installRegion(lane int, saved RegionImage) {
	l := r.record(lane)
	l.completing, l.outcome = saved.Completing, saved.Pending.Status
	if saved.Pending.Cause != nil || saved.Done.Cause != nil {
		r.tray(lane).cause, r.tray(lane).doneCause = saved.Pending.Cause, saved.Done.Cause
	}
}

func (r *run) installState(s *state, is StateImage) {
	c := r.Core
	if s.Is&KeepsTime != 0 {
		r.Stamps[s.Entered] = stampAt(c.elapsed)
		if is.Entered != nil {
			r.Stamps[s.Entered] = stampAt(*is.Entered)
		}
	}
	if s.parallel {
		r.Progress[s.Join] = Progress(is.Joined)
	}
	if s.Is&WayOut != 0 && is.Finished {
		r.Progress[s.Finished] = 1
	}
	if is.Completion.Status == Unset {
		return
	}
	c.flags |= completed
	r.Progress[s.Completion] = Progress(is.Completion.Status) | when(is.HadTurn, hadTurn) | when(is.Stands, stands) | when(is.Told, told)
	c.keepCause(s.Completion, is.Completion.Cause)
}

func (r *run) installWaits(s *state, waits map[int]WaitImage) {
	c := r.Core
	for _, t := range s.transitions {
		w := waits[t.ID]
		switch {
		case !t.isScanned():
			continue
		case t.hasTimer() && w.Due != nil && w.TimerStands:
			r.Stamps[t.Stamp] = stampOf(w.Due).standing()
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
			x.delayed = put(x.delayed, t.Stamp, e.event())
		}
		if t.On == OnDelegate && (w.Marked || w.MarkStands) {
			r.Progress[t.Mark] = when(w.Marked, markWaiting) | when(w.MarkStands, markStands)
			c.flags |= marked
		}
	}
}
