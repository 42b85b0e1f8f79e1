package engine

func (c *Core) isFollower() bool { return c.mail.Load().signal.Load()&follower != 0 }

// SetFollower says whether an instance leaves its transitions to another.
func SetFollower(twin Twin, on bool) {
	r := run{Instance: twin.Instance()}
	c := r.Core
	m := c.mailbox()
	if on == c.isFollower() {
		return
	}
	if on {
		m.signal.Or(follower)
	} else {
		m.signal.And(^follower)
	}
	if !r.running() || c.IsInert() {
		return
	}
	if !on {
		r.releaseStanding(nil)
	}
	if !c.has(busy) {
		c.occupy()
		r.holdCompletions()
		r.settle()
	}
	c.wake()
}

// holdCompletions leaves completions for a later tick to follow, once nodes have been told. A follower's all stand.
func (r *run) holdCompletions() {
	for r.announceCompletion() && r.Core.isFollower() && r.standPending() {
	}
}

// standPending makes the pending completions of the lane at work and those below stand, and says if there were any.
func (r *run) standPending() (some bool) {
	if c := r.Core; c.completing != 0 {
		r.standCompletion()
		c.endCompletion()
		c.flags |= completed
		return true
	}
	for _, region := range r.regionsOf(r.leaf()) {
		o := r.stepInto(region)
		some = r.standPending() || some
		r.stepOut(o)
	}
	return some
}

// endFollowersTick does all that a follower does after its nodes have ticked.
func (r *run) endFollowersTick() {
	c := r.Core
	if r.holdCompletions(); !r.running() {
		return
	}
	c.firstEvent()
	r.eachBatch(func(e *Event) { r.drop(e, OnlyFollows) })
	if c.has(requested) {
		r.dropRequests(func(request) bool { return true })
	}
	for t := range r.delegateTransitions {
		r.Progress[t.Mark] &= markStands
	}
}
