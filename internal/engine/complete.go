package engine

// Fail gives the cause for the task being called, which is about to return Failed.
func (c *Core) Fail(cause error) {
	c.set(failing, cause != nil)
	if cause != nil {
		c.ledger().failure = cause
	}
}

// takeFailure returns what the last node call gave to Fail, or nil.
func (c *Core) takeFailure() (cause error) {
	if c.has(failing) {
		l := c.ledger()
		cause, l.failure = l.failure, nil
		c.gate &^= failing
	}
	return cause
}

// Cause is the cause of the failure being followed, else nil.
func (c *Core) Cause() error {
	if c.outcome != Failed {
		return nil
	}
	return c.cause()
}

// cause returns the stored cause. ErrFailed is never stored, so that a plain failure needs no ledger.
func (c *Core) cause() error {
	if l := c.peekLedger(); l != nil && l.cause != nil {
		return l.cause
	}
	return ErrFailed
}

func (c *Core) setCause(cause error) {
	if cause != nil || c.peekLedger() != nil {
		c.ledger().cause = cause
	}
}

// storedCause is Cause, but nil in place of ErrFailed.
func (c *Core) storedCause() error {
	if l := c.peekLedger(); l != nil && c.outcome == Failed {
		return l.cause
	}
	return nil
}

// finish records that a task has finished.
func (r *run) finish(n *step, status Status, cause error) {
	r.Progress[n.Slot] = Progress(status)
	if r.Core.has(handled) {
		_, _ = r.Core.annex.Load().takeFinish(n.Slot, true) // what its handle asked for comes too late
	}
	if r.observed() {
		r.note(Note{Kind: Finished, State: n.state.id, Step: &n.Step, Status: status, Err: causeOf(status, cause)})
	}
}

func causeOf(status Status, stored error) error {
	switch {
	case status != Failed:
		return nil
	case stored == nil:
		return ErrFailed
	}
	return stored
}

// judge completes a state if enough of its counted tasks have succeeded or stopped, and reports whether it did.
// A failure needs no judging: it completes the state at once.
func (r *run) judge(s *state) bool {
	if s.own&needsCompletion == 0 || r.Progress[s.Completion] != 0 {
		return false
	}
	verdict := Unset
	for _, n := range s.tasks {
		switch status := r.Progress[n.Slot].status(); {
		case n.Has&Counted == 0:
		case !status.final():
			if s.Is&WaitsForAll != 0 {
				return false
			}
		case verdict != Succeeded:
			verdict = status
		}
	}
	if verdict != Unset {
		r.complete(s, verdict, nil)
	}
	return verdict != Unset
}

// complete fixes a state's status, and puts it in line to be the pending completion.
func (r *run) complete(s *state, status Status, cause error) {
	c := r.Core
	r.Progress[s.Completion] = Progress(status)
	c.gate |= completed
	if cause != nil || c.peekLedger() != nil {
		l := c.ledger()
		l.causes = put(l.causes, s.Completion, cause)
	}
	for _, t := range s.timers {
		if t.On == OnTimeout {
			r.clearTimer(t)
		}
	}
	if r.observed() {
		r.note(Note{Kind: Completed, State: s.id, Status: status, Err: causeOf(status, cause)})
	}
}

// nextCompletion makes the completed state nearest the root that has not had its turn the pending one, and tells the
// nodes of the path. No completion is pending.
func (r *run) nextCompletion() {
	c := r.Core
	for _, s := range r.leaf().path {
		if s.own&needsCompletion == 0 {
			continue
		}
		if p := &r.Progress[s.Completion]; *p != 0 && *p&hadTurn == 0 {
			*p |= hadTurn
			c.completing, c.outcome = s.id, p.status()
			if l := c.peekLedger(); l != nil && s.Completion < len(l.causes) {
				l.cause, l.causes[s.Completion] = l.causes[s.Completion], nil
			}
			r.callCompleted()
			return
		}
	}
	c.gate &^= completed
}

func (r *run) callCompleted() {
	for s := r.leaf(); s != nil && s.upTo&needsCompleted != 0; s = s.parent {
		for i := len(s.steps) - 1; i >= 0; i-- {
			if n := s.steps[i]; n.Has&HearsCompleted != 0 && r.Progress[n.Slot].entered() {
				r.Core.call = r.callOf(n)
				r.Twin.(Completer).Completed(n.ID, r.Core.outcome)
			}
		}
	}
}

// endCompletion forgets the pending completion.
func (c *Core) endCompletion() {
	if c.outcome == Failed {
		c.setCause(nil)
	}
	c.completing, c.outcome = 0, Unset
}

// followCompletion takes the transition that the pending completion leads to.
func (r *run) followCompletion() {
	c := r.Core
	c.call = Call{}
	r.following = true
	done := &r.Tree.index.states[c.completing]
	for s := done; s != done.root.parent; s = s.parent {
		for _, t := range s.completions {
			if t.follows(c.outcome) && r.conditionsHold(t) && r.canReach(t) {
				r.winner = winner{transition: t}
				r.takeWinner()
				return
			}
		}
	}
	r.unfollowed(done.root)
}

// unfollowed deals with a completion that no transition below the given root has followed.
func (r *run) unfollowed(root *state) {
	c := r.Core
	switch {
	case root.parent != nil:
		r.endTree(root, c.outcome, c.storedCause(), nil)
	case r.selectTarget(root):
		r.winner = winner{by: byReturn}
		r.takeWinner()
		return
	default:
		r.endTree(root, Failed, ErrNoState, nil)
	}
	r.endChange()
}

func (t *Transition) onCompletion() bool { return OnCompleted <= t.On && t.On <= OnFailed }

func (t *transition) follows(outcome Status) bool {
	return t.On == OnCompleted || t.On == OnSucceeded && outcome == Succeeded || t.On == OnFailed && outcome == Failed
}
