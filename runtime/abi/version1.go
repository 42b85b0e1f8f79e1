package abi

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// Only files of version 1 use what is here. In its calls, transition 0 is the return to the root.

func old(twin engine.Twin) engine.OldTick { return engine.OldTick{Twin: twin} }

// AfterNode has the engine finish a tick in which the given step has just been ticked.
func (c *Core) AfterNode(twin engine.Twin, step int, status runtime.Status) runtime.Status {
	return runtime.Status(old(twin).Resume(Ticked(step, status)))
}

// AtState has the engine finish a tick that has reached a state's tasks.
func (c *Core) AtState(twin engine.Twin, s StateID) runtime.Status {
	return runtime.Status(old(twin).AtState(s))
}

// Offer hands the engine a transition whose conditions hold. If it returns true, the tick is over.
func (c *Core) Offer(twin engine.Twin, transition int) bool { return old(twin).Offer(transition) }

// Settle has the engine close a tick that was disturbed.
func (c *Core) Settle(twin engine.Twin) runtime.Status {
	return runtime.Status(old(twin).Resume(Scanned))
}

// Follow says whether the file may follow a pending completion. If it refuses, the caller must use Settle.
func (c *Core) Follow() bool { return (*engine.Version1)(c).Follow() }

// EndLink has the engine end a subtree or a linked tree: by a transition or, for 0, because none follows the pending
// completion. It finishes the tick, and returns false to say so.
func (c *Core) EndLink(twin engine.Twin, transition int) bool {
	if transition == 0 {
		old(twin).Unfollowed(false)
	} else {
		old(twin).Offer(transition)
	}
	return false
}

// Try has the engine try a state, and returns the leaf, or zero.
func (c *Core) Try(twin engine.Twin, s StateID) StateID { return old(twin).Try(s) }

// Leave begins a change of path. If it refuses, the caller must use WhileExiting.
func (c *Core) Leave(to StateID) bool { return (*engine.Version1)(c).Leave(to) }

// Strayed says whether the Exit just called did something that only the engine can follow.
func (c *Core) Strayed() bool { return (*engine.Version1)(c).Strayed() }

// Between must come after the exits and before a Do.
func (c *Core) Between(tree *Tree, target StateID) { (*engine.Version1)(c).Between(tree, target) }

// Arrive closes a tick whose transition has been taken. If it refuses, the caller must use AfterTransition.
func (c *Core) Arrive(leaf StateID) bool { return (*engine.Version1)(c).Arrive(leaf) }

// WhileExiting has the engine finish a tick from the deepest state that has not wholly exited.
func (c *Core) WhileExiting(twin engine.Twin, transition int, s StateID) runtime.Status {
	return runtime.Status(old(twin).WhileExiting(transition, s))
}

// BeforeState has the engine finish a tick by entering a state.
func (c *Core) BeforeState(twin engine.Twin, transition int, s StateID) runtime.Status {
	return runtime.Status(old(twin).BeforeState(transition, s))
}

// WithoutInput has the engine finish a tick in which a task has been prepared, and lacks a required input.
func (c *Core) WithoutInput(twin engine.Twin, transition, step int) runtime.Status {
	return runtime.Status(old(twin).AfterStep(transition, engine.Op{Code: engine.OpLackInput, ID: step}, engine.Unset))
}

// AfterEnter has the engine finish a tick in which a task's Enter has not returned Running.
func (c *Core) AfterEnter(twin engine.Twin, transition, step int, status runtime.Status) runtime.Status {
	return runtime.Status(old(twin).AfterStep(transition, engine.Op{Code: engine.OpEndEnter, ID: step}, Status(status)))
}

// AfterTransition has the engine finish a tick in which a transition has been taken.
func (c *Core) AfterTransition(twin engine.Twin, transition int) runtime.Status {
	return runtime.Status(old(twin).AfterTransition(transition))
}

// Unfollowed has the engine finish a tick in which no transition of the whole tree follows the pending completion.
func (c *Core) Unfollowed(twin engine.Twin) runtime.Status {
	return runtime.Status(old(twin).Unfollowed(false))
}

// Stranded is Unfollowed for a file that has already tried the root, and could not select it.
func (c *Core) Stranded(twin engine.Twin) runtime.Status {
	return runtime.Status(old(twin).Unfollowed(true))
}

// BeginEvent runs a whole tick and returns zero, which tells the file not to try its event transitions itself.
func (c *Core) BeginEvent(_ *Tree, twin engine.Twin, dt time.Duration) StateID {
	engine.Tick(twin, dt)
	return 0
}

// Tagged says whether the triggering event has the given tag or one below it.
func (c *Core) Tagged(tag string) bool { return HasTag(c.engine().Trigger().Tag, tag) }

// Claim is mentioned only by code that BeginEvent keeps from running.
func (c *Core) Claim() {}

// EndEvent is mentioned only by code that BeginEvent keeps from running.
func (c *Core) EndEvent() {}
