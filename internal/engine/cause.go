package engine

// Verdict is a final status with its cause, which is nil for ErrFailed. The zero Verdict is none.
type Verdict struct {
	Status Status
	Cause  error
}

// err is the cause as users see it.
func (v Verdict) err() error {
	switch {
	case v.Status != Failed:
		return nil
	case v.Cause == nil:
		return ErrFailed
	}
	return v.Cause
}

// failure is what a call has given to Fail.
type failure struct {
	cause error
	call  Call
}

// Fail gives the cause for the task being called, which is about to return Failed.
func (c *Core) Fail(cause error) {
	if cause == nil {
		c.forgetFailure()
		return
	}
	c.extras().failure = failure{cause, c.call}
	c.flags |= unsettled
}

// verdictOf joins what a node has just returned with what it gave to Fail.
func (c *Core) verdictOf(n *step, status Status) Verdict {
	end := Verdict{Status: status}
	if c.has(unsettled) {
		if x := c.peekExtras(); x != nil && status == Failed && x.failure.call == n.call {
			end.Cause = x.failure.cause
		}
		c.forgetFailure()
	}
	return end
}

func (c *Core) forgetFailure() {
	if x := c.peekExtras(); x != nil {
		x.failure = failure{}
	}
}

// Cause is the cause of the failure being followed, else nil.
func (c *Core) Cause() error { return Verdict{c.outcome, c.storedCause()}.err() }

// cause returns the stored cause. ErrFailed is never stored, so that a plain failure needs no memory.
func (c *Core) cause() error {
	if x := c.peekExtras(); x != nil && x.cause != nil {
		return x.cause
	}
	return ErrFailed
}

func (c *Core) setCause(cause error) {
	if cause != nil || c.peekExtras() != nil {
		c.extras().cause = cause
	}
}

// storedCause is Cause, but nil in place of ErrFailed.
func (c *Core) storedCause() error {
	if x := c.peekExtras(); x != nil && c.outcome == Failed {
		return x.cause
	}
	return nil
}

// causeFor returns the cause with which a FailTree ends its tree: the one that it names, or else the pending one.
func (r *run) causeFor(t *transition) error {
	if t.With&Cause != 0 {
		r.Core.Exited(r.Core.leaf)
		if cause := r.Twin.(Causer).Cause(t.ID); cause != nil {
			return cause
		}
	}
	return r.Core.storedCause()
}
