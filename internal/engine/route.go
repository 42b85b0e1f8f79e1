package engine

import "time"

// A generated route is what the engine would do for the first transition of a fast tick, worked out ahead for states
// that use nothing unusual. It keeps the core as the engine would, with the small functions here, so that it can hand
// over at any point (handover.go).

// Complete finishes the last ticked task of the leaf and makes that state's completion pending, unless the status is
// not final or the engine must do it.
func (c *Core) Complete(task, completion *Progress, status Status) bool {
	if c.gate != busy || *completion != 0 || !status.final() {
		return false
	}
	*task, *completion = Progress(status), Progress(status)|hadTurn
	c.completing, c.outcome, c.gate = c.leaf, status, busy|completed
	return true
}

// Follow says whether a route may follow the pending completion.
func (c *Core) Follow() bool { return c.completing != 0 && c.takeUp() }

// Watch notes whether the leaf's timer is due, so that the fast tick will not simply end.
func (c *Core) Watch(timer Stamp) {
	if c.Due(timer) {
		c.gate |= overdue
	}
}

// Expire says whether a route may try the timer that Watch found due.
func (c *Core) Expire() bool { return c.completing == 0 && c.takeUp() }

// overdue says that a timer is due. It borrows a bit that only ever makes the engine look for work.
const overdue = completed

// takeUp lets a route deal with a completion or a timer, unless there is more to be done.
func (c *Core) takeUp() bool {
	if c.gate != busy|completed {
		return false
	}
	c.gate = busy
	return true
}

// Select says that a target is about to be tried: its depth if it is active, and else zero.
func (c *Core) Select(depth uint8) { c.call = Call{unstored: depth} }

// Try tries a state that holds no FollowTransitions and no linked tree, and returns the leaf, or zero.
func Try(twin Twin, s StateID) StateID {
	r := run{Instance: twin.Instance()}
	if !r.try(&r.Tree.index.states[s]) {
		return 0
	}
	return r.choice.leaf.id
}

// Leave begins a change of path, and says whether a route may make it.
func (c *Core) Leave(to StateID) bool {
	c.from, c.to = c.leaf, to
	return c.gate == busy
}

// At says which state is exiting or entering.
func (c *Core) At(s StateID, sustained bool) {
	change := inChanged
	if sustained {
		change = inSustained
	}
	c.leaf, c.gate = s, c.gate&^(changeBits|failing)|change
}

// EnteringTurn says that the task in the given slot is about to be prepared and entered.
func (c *Core) EnteringTurn(slot uint16) {
	c.call = Call{Slot: slot, Role: RoleTask}
	c.gate &^= failing
}

// Strayed says whether a node has done something during the change that a route cannot follow.
func (c *Core) Strayed() bool { return c.gate&^changeBits != busy }

// Between says that the exits are over, and that a Do may run before the target is entered.
func (c *Core) Between(t *Tree, target StateID) {
	s := t.index.states[target].parent
	for s != nil && !s.holds(c.from) {
		s = s.parent
	}
	if c.leaf = 0; s != nil {
		c.leaf = s.id
	}
	c.call = Call{}
	c.setChange(0)
}

// Now is a stamp of the present time.
func (c *Core) Now() Stamp { return stampAt(c.elapsed) }

// Timeout returns an OnTimeout timer.
func (c *Core) Timeout(delay time.Duration) Stamp {
	if delay <= 0 {
		c.gate |= overdue
	}
	return c.timerAfter(max(delay, 0))
}

// Arrive closes a fast tick whose transition has left the given state the leaf, unless there may be more to do.
func (c *Core) Arrive(leaf StateID) bool {
	if c.leaf = leaf; c.Strayed() {
		return false
	}
	c.gate, c.from, c.to, c.completing, c.outcome = 0, 0, 0, 0, Unset
	return true
}

// Leave marks a node as not entered, and says whether it is owed an Exit.
func (p *Progress) Leave() bool {
	was := *p
	*p = 0
	return was != 0 && was&(uncalled|noExit) == 0
}
