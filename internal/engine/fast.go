package engine

import "time"

// A generated fast tick does what Tick would in the common case: no events, nothing pending, no timer due. It opens
// with Begin, and leaves through one of the functions here, which go on from where it stopped.

// Begin opens a fast tick, unless the tick must go through the engine.
func (c *Core) Begin(dt time.Duration) bool {
	now := c.elapsed + dt
	if c.gate != 0 || c.self != c || now|dt < 0 || c.annex.Load().signal.Load() != 0 {
		return false
	}
	c.gate, c.elapsed, c.delta = busy, now, dt
	return true
}

// TaskTurn says that the task in the given slot is about to be ticked.
func (c *Core) TaskTurn(slot uint16) { c.call = call{slot: slot, role: roleTask} }

// EvaluatorTurn says that the evaluator in the given slot is about to be ticked.
func (c *Core) EvaluatorTurn(slot uint16) { c.call = call{slot: slot, role: roleOnlooker} }

// ConditionsTurn says that conditions are about to be tested.
func (c *Core) ConditionsTurn() { c.call = call{} }

// Disturbed says whether a node has done something that the fast tick cannot follow.
func (c *Core) Disturbed() bool { return c.gate != busy }

// End closes a fast tick in which nothing happened, unless it was disturbed.
func (c *Core) End() bool {
	if c.gate != busy {
		return false
	}
	c.gate = 0
	return true
}

// Settle closes a fast tick that a condition disturbed.
func Settle(twin Twin) Status {
	r := run{Instance: twin.Instance()}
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

// Offer is given an OnTick transition whose conditions have held, for long enough if it has For. If it wins, Offer
// finishes the tick and returns true; otherwise the fast tick goes on.
func Offer(twin Twin, transition int) bool {
	r := run{Instance: twin.Instance()}
	r.Core.call = call{}
	if !r.wins(r.Tree.index.transitions[transition], byCondition) {
		return false
	}
	r.takeWinner()
	if r.afterTransition() {
		r.rounds(false)
	}
	r.settle()
	return true
}
