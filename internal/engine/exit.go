package engine

// exitTo exits states from the leaf up, until the path has the given depth. Those no deeper than common are Sustained.
func (r *run) exitTo(depth, common int) {
	for s := r.leaf(); s != nil && s.depth > depth; s = s.parent {
		change := Changed
		if s.depth <= common {
			change = Sustained
		}
		r.exitState(s, change)
	}
}

// exitState exits the leaf.
func (r *run) exitState(s *state, change Change) {
	c := r.Core
	if len(s.steps) > 0 {
		r.exitSteps(s, change)
	}
	c.leaf = s.Parent
	if s.own&(needsCompletion|needsStamps|needsMarks) != 0 || s.Is&HasCooldown != 0 || c.has(requested) {
		r.forget(s)
	}
	if r.observed() {
		r.note(Note{Kind: Exited, State: s.id, Change: change})
	}
	if s.Is&LinkedRoot != 0 && change == Changed {
		r.stopGlobals(s)
	}
}

func (r *run) exitSteps(s *state, change Change) {
	r.Core.setChange(change)
	for i := len(s.steps) - 1; i >= 0; i-- {
		n := s.steps[i]
		kept := change == Sustained && n.Has&KeepOnReselect != 0 && r.Progress[n.Slot].IsRunning()
		if !kept {
			r.exitStep(n)
		}
	}
}

// exitStep calls a node's Exit or Stop, if it is owed one.
func (r *run) exitStep(n *step) {
	if !n.isNode() {
		return
	}
	c, owed := r.Core, r.Progress[n.Slot].Leave()
	if c.has(handled) {
		a := c.annex.Load()
		a.retire(n.Slot)
		c.set(handled, a.ledger.live > 0)
	}
	if owed && n.Has&Exits != 0 {
		c.call = n.call
		if c.call.Role != RoleNone {
			c.call.Role = RoleLeaving
		}
		r.Twin.Exit(n.ID)
	}
}

// forget clears what a state that has exited leaves behind, so that its slots are ready for any other.
func (r *run) forget(s *state) {
	c := r.Core
	if s.own&needsCompletion != 0 {
		r.Progress[s.Completion] = 0
		if c.completing == s.id && !r.following {
			c.endCompletion()
		}
	}
	if s.own&(needsStamps|needsMarks) != 0 {
		r.forgetTransitions(s)
	}
	if s.Is&HasCooldown != 0 {
		r.Stamps[s.Exited] = stampAt(c.elapsed)
	}
	if c.has(requested) {
		r.dropRequestsOf(s.tasks)
	}
}

func (r *run) forgetTransitions(s *state) {
	for _, t := range s.timers {
		r.clearTimer(t)
	}
	for _, t := range s.scanned {
		r.restartCount(t)
		if t.On == OnDelegate {
			r.Progress[t.Mark] = 0
		}
	}
}

// exitRestarting exits the unfinished tasks of untouched states that restart on every change below them.
func (r *run) exitRestarting() {
	r.Core.setChange(Sustained)
	for s := r.leaf(); s != nil; s = s.parent {
		for i := len(s.tasks) - 1; i >= 0; i-- {
			if n := s.tasks[i]; n.Has&RestartOnChildChange != 0 && r.Progress[n.Slot].IsRunning() {
				r.exitStep(n)
				r.Progress[n.Slot] = restarting
			}
		}
	}
}
