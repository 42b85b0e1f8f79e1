package engine

import "time"

// A generated fast tick does what Tick would in the common case: no events, nothing pending, no timer due. It opens
// with Begin, and leaves through one of the functions here, which go on from where it stopped.

// Begin opens a fast tick and returns the leaf, or returns zero if the tick must go through the engine.
func (c *Core) Begin(dt time.Duration) (leaf StateID) {
	// The sum falls if dt is negative or the time overflows.
	if now := c.elapsed + dt; c.gate == 0 && c.self == c && now >= c.elapsed && c.annex.Load().signal.Load() == 0 {
		c.gate, c.elapsed, c.delta, leaf = busy, now, dt, c.leaf
	}
	return leaf
}

// TaskTurn says that the task in the given slot is about to be ticked.
func (c *Core) TaskTurn(slot uint16) { c.call = call{slot: slot, role: roleTask} }

// EvaluatorTurn says that the evaluator in the given slot is about to be ticked.
func (c *Core) EvaluatorTurn(slot uint16) { c.call = call{slot: slot, role: roleOnlooker} }

// ConditionsTurn says that conditions are about to be tested.
func (c *Core) ConditionsTurn() { c.call = call{} }

// Disturbed says whether a node has done something that the fast tick cannot follow.
func (c *Core) Disturbed() bool { return c.gate != busy }

// End closes a fast tick that was not disturbed.
func (c *Core) End() { c.gate = 0 }

// Settle closes a fast tick that a condition disturbed, or in which a completion is still to be followed.
func Settle(twin Twin) Status {
	r := run{Instance: twin.Instance()}
	if r.Core.completing != 0 {
		r.followCompletion()
		return r.finishTick()
	}
	return r.settle()
}

// AfterNode goes on with a tick in which a node has just been ticked.
func AfterNode(twin Twin, step int, status Status) Status {
	r := run{Instance: twin.Instance()}
	if n := r.Tree.index.steps[step]; r.endTurn(n, status) {
		r.tickNodes(n.Slot + 1)
	}
	return r.afterTicking()
}

// AtState goes on with a tick that has reached a state's tasks.
func AtState(twin Twin, s StateID) Status {
	r := run{Instance: twin.Instance()}
	r.tickNodes(r.Tree.index.states[s].tasksFrom)
	return r.afterTicking()
}

// Offer is given an OnTick or completion transition whose conditions have held, for long enough if it has For. If it
// wins, Offer finishes the tick and returns true; otherwise the fast tick goes on.
func Offer(twin Twin, transition int) bool {
	r := run{Instance: twin.Instance()}
	r.Core.call = call{}
	t := r.Tree.index.transitions[transition]
	if !r.wins(t, byCondition) {
		return false
	}
	r.following = t.onCompletion()
	r.takeWinner()
	r.finishTick()
	return true
}

// finishTick runs the rest of a tick whose first transition has been taken.
func (r *run) finishTick() Status {
	if r.afterTransition() {
		r.rounds(false)
	}
	return r.settle()
}
