package engine

// finish records that a task has finished.
func (r *run) finish(n *step, end Verdict) {
	r.Progress[n.Slot] = Progress(end.Status)
	if r.Core.has(handled) {
		r.Core.takeFinish(n.Slot, true) // what its handle asked for comes too late
	}
	if r.observed() {
		r.note(Note{Kind: Finished, State: n.state.id, Step: &n.Step, Status: end.Status, Err: end.err()})
	}
}

// judge completes a state if enough of its counted tasks have succeeded or stopped, and reports whether it did.
// A failure needs no judging: it completes the state at once.
func (r *run) judge(s *state) bool {
	if s.own&needsCompletion == 0 || r.Progress[s.Completion] != 0 {
		return false
	}
	verdict, all := Unset, true
	heed := func(task Progress) {
		if status := task.status(); !status.final() {
			all = false
		} else if verdict != Succeeded {
			verdict = status
		}
	}
	for _, n := range s.tasks {
		if n.Has&Counted != 0 {
			heed(r.Progress[n.Slot])
		}
	}
	if s.parallel {
		heed(r.Progress[s.Join])
	}
	if !all && s.Is&WaitsForAll != 0 {
		return false
	}
	if verdict != Unset {
		r.complete(s, Verdict{Status: verdict})
	}
	return verdict != Unset
}

// complete fixes a state's status, and puts it in line to be the pending completion.
func (r *run) complete(s *state, end Verdict) {
	c := r.Core
	r.Progress[s.Completion] = Progress(end.Status)
	c.flags |= completed
	c.keepCause(s.Completion, end.Cause)
	r.performAll(s.order.Complete)
	if r.observed() {
		r.note(Note{Kind: Completed, State: s.id, Status: end.Status, Err: end.err()})
	}
}

// keepCause holds the cause of the completion in a progress slot, until that is the pending one.
func (c *Core) keepCause(slot int, cause error) {
	if cause != nil || c.peekExtras() != nil {
		x := c.extras()
		x.causes = put(x.causes, slot, cause)
	}
}

func (r *run) hasCompleted(s *state) bool {
	return s.own&needsCompletion != 0 && r.Progress[s.Completion] != 0
}

// announceCompletion makes the next completion pending, if there is one and none is, between the two points where a
// Stop from inside takes effect. It reports whether the tree still runs.
func (r *run) announceCompletion() bool {
	if !r.goesOn() {
		return false
	}
	if r.Core.has(completed) && r.Core.completing == 0 {
		r.announce()
	}
	return r.goesOn()
}

// announce makes the next completion of the lane at work pending, or else those of the lanes below. None is pending.
func (r *run) announce() {
	if r.nextCompletion() {
		return
	}
	if len(r.Lanes) == 0 { // or else it is cleared as the call ends
		r.Core.flags &^= completed
	}
	for _, region := range r.regionsOf(r.leaf()) {
		if r.record(region.lane).completing == 0 {
			o := r.stepInto(region)
			r.announce()
			r.stepOut(o)
		}
	}
}

// nextCompletion makes the completed state nearest the root that has not had its turn the pending one, and tells the
// nodes above and below it. It reports whether there is one.
func (r *run) nextCompletion() bool {
	c := r.Core
	for _, s := range r.pathOf(r.lane) {
		if !r.hasCompleted(s) || r.Progress[s.Completion]&hadTurn != 0 {
			continue
		}
		p := r.Progress[s.Completion]
		r.Progress[s.Completion] = p&statusBits | hadTurn
		c.completing, c.outcome = s.id, p.status()
		if x := c.peekExtras(); x != nil && s.Completion < len(x.causes) {
			x.cause, x.causes[s.Completion] = x.causes[s.Completion], nil
		}
		if p&told == 0 {
			r.tellCompletion()
		}
		return true
	}
	return false
}

func (r *run) tellCompletion() {
	leaf := r.leaf()
	if leaf.parallel {
		r.walkUp(leaf, func(s *state) { r.performAll(s.order.Announce) })
	}
	for s := leaf; s != nil && s.upTo&needsCompleted != 0; s = s.parent {
		r.performAll(s.order.Announce)
	}
}

func (r *run) callCompleted(n *step) {
	if r.Progress[n.Slot].entered() {
		r.Core.call = r.callOf(n)
		r.Twin.(Completer).Completed(n.ID, r.Core.outcome)
	}
}

// endCompletion forgets the pending completion.
func (c *Core) endCompletion() {
	if c.outcome == Failed {
		c.setCause(nil)
	}
	c.completing, c.outcome = 0, Unset
}

// findFollower finds what the pending completion leads to, and leaves that in r.winner.
func (r *run) findFollower() {
	c := r.Core
	c.call = Call{}
	c.flags |= following
	if r.mayCompile() {
		if follower, ok := r.compiled.(Follower); ok {
			r.setWinner(follower.Follow(c.completing))
			return
		}
	}
	r.followFrom(r.state(c.completing))
}

func (r *run) followFrom(s *state) {
	for r.performAll(s.order.Follow) == nil {
		s = s.parent
	}
}

// endUnfollowed ends the link, or the whole tree, in which nothing follows the pending completion.
func (r *run) endUnfollowed() {
	c := r.Core
	root := r.state(c.completing).root
	end := Verdict{c.outcome, c.storedCause()}
	if root.parent == nil {
		end = Verdict{Failed, ErrNoState}
	}
	r.endTree(root, end, nil)
}

func (t *transition) follows(outcome Status) bool {
	return t.On == OnCompleted || t.On == OnSucceeded && outcome == Succeeded || t.On == OnFailed && outcome == Failed
}
