package engine

import (
	"sync/atomic"
	"time"
)

// Core is the part of an instance that every tree has, and is also the context that its nodes are given.
// It is kept to 48 bytes, because with many instances their size decides the speed. All else is in its mailbox.
type Core struct {
	self           *Core // set by the first Start, to catch a copy
	mail           atomic.Pointer[mailbox]
	elapsed, delta time.Duration
	call           Call
	flags          flags
	leaf           StateID
	from, to       StateID
	completing     StateID
	outcome        Status
	status         Status
}

// Call describes the call into generated code that is under way.
type Call struct {
	Slot uint16
	Role Role

	// unstored is the depth from which active states' variables read as their initialisers, or zero for none.
	unstored uint8
}

// Role says what kind of node is being called.
type Role uint8

// The roles.
const (
	RoleNone     Role = iota // a condition, a Do or an expression
	RoleTask                 // a task that can still finish
	RoleOnlooker             // an evaluator or a finished task
	RoleLeaving              // a task or evaluator in Exit or Stop
)

// flags are what the owner of an instance knows to be going on in it. Generated code names the few that it can cope
// with, and hands over to the engine at any other.
type flags uint16

const (
	inChanged   flags = 1 << iota // these two bits are the Change under way
	inSustained                   //
	busy                          // inside Start, Tick or Stop, or left there by a panic
	paused
	stopAsked
	completed // a state may have completed, or a timer may be due
	behind    // some node is passedOver
	marked
	requested
	handled // some handle is live
	batched // some lane's batch is not empty
	observed
	restoring
	unsettled // the engine must end this tick, since there is something to tidy up or to try again
	following // the transition under way follows the pending completion
	goingBack // the transition under way is a Back

	changeBits = inChanged | inSustained
)

func (c *Core) has(some flags) bool { return c.flags&some != 0 }

func (c *Core) set(bits flags, on bool) {
	if on {
		c.flags |= bits
	} else {
		c.flags &^= bits
	}
}

func (c *Core) setChange(change Change) { c.flags = c.flags&^changeBits | flags(change) }

// checkPlace panics if the instance is not where it was started.
func (c *Core) checkPlace() {
	if c.self != c && c.self != nil {
		panic("stgen: this tree was copied or moved after Start; keep a pointer to it, or start it where it will stay")
	}
}

// checkIdle panics unless the instance can be started or ticked now.
func (c *Core) checkIdle() {
	c.checkPlace()
	if c.has(busy) {
		panic("stgen: Start, Restart or Tick was called from inside one of the tree's own nodes, " +
			"or after a node panicked and before runtime.Abort")
	}
}

// occupy marks an idle instance as busy. A generated tick leaves its last call behind, perhaps with a refused reselection.
func (c *Core) occupy() { c.flags, c.call = c.flags|busy, Call{} }

// Status is how the tree stands.
func (c *Core) Status() Status { return c.status }

// Leaf is the leaf of the lane at work, or zero.
func (c *Core) Leaf() StateID { return c.leaf }

// IsPaused says whether the tree is paused.
func (c *Core) IsPaused() bool { return c.has(paused) }

// Err is the cause with which the tree ended Failed, else nil.
func (c *Core) Err() error {
	if c.status != Failed {
		return nil
	}
	return c.cause()
}

// Delta is the time since the last tick.
func (c *Core) Delta() time.Duration { return c.delta }

// Elapsed is the time since Start.
func (c *Core) Elapsed() time.Duration { return c.elapsed }

// Change is the kind of the entry or exit under way.
func (c *Core) Change() Change { return Change(c.flags & changeBits) }

// From is the leaf before the change under way.
func (c *Core) From() StateID { return c.from }

// To is the leaf after the change under way.
func (c *Core) To() StateID { return c.to }

// Outcome is the status of the completion being followed.
func (c *Core) Outcome() Status { return c.outcome }

// Completing is the state whose completion is being followed.
func (c *Core) Completing() StateID { return c.completing }

// Restored says whether a snapshot is being restored.
func (c *Core) Restored() bool { return c.has(restoring) }

// Pause holds the tree's time still, or lets it go on.
func (c *Core) Pause(on bool) {
	c.checkPlace()
	if c.status == Running && c.has(paused) != on && !c.IsInert() {
		c.set(paused, on)
		c.wake()
	}
}

// Stored says whether the variables of a state read as stored, and not as their initialisers.
func (c *Core) Stored(t *Tree, s StateID) bool {
	return t.Holds(s, c.leaf) && (c.call.unstored == 0 || t.index.states[s].depth < int(c.call.unstored))
}

// Since is the time that has passed since a stamp was set.
func (c *Core) Since(s Stamp) time.Duration { return c.elapsed - time.Duration(s-1) }
