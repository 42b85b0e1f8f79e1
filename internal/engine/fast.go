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

// Package abi reads and writes the gate and the call through the next two pointers, because every inlined call that
// leaves an instruction behind costs another to mark its place.

// Gate points to the gate, which is Undisturbed during a fast tick and Open between ticks.
func (c *Core) Gate() *uint16 { return (*uint16)(&c.gate) }

// Call points to the description of the call under way.
func (c *Core) Call() *Call { return &c.call }

// The values of the gate that the fast path knows.
const (
	Open        = 0
	Undisturbed = uint16(busy)
)

// Settle closes a fast tick in which no transition has won, but which has something left to do.
func Settle(twin Twin) Status {
	r := run{Instance: twin.Instance()}
	r.dropBatch()
	r.rounds(false)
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

// Offer is given a transition that has triggered and whose conditions have held, for long enough if it has For. If it
// wins, Offer finishes the tick and returns true; otherwise the fast tick goes on.
func Offer(twin Twin, transition int) bool {
	r := run{Instance: twin.Instance()}
	r.Core.call = Call{}
	if !r.offer(r.Tree.index.transitions[transition]) {
		return false
	}
	r.finishTick()
	return true
}

// offer takes a transition if it wins.
func (r *run) offer(t *transition) bool {
	by := byCondition
	if t.On == OnEvent {
		by = byEvent
	}
	if !r.wins(t, by) {
		return false
	}
	r.following = t.onCompletion()
	r.takeWinner()
	return true
}

// finishTick runs the rest of a tick whose first transition has been taken.
func (r *run) finishTick() Status {
	if r.afterTransition() {
		r.rounds(false)
	}
	return r.settle()
}
