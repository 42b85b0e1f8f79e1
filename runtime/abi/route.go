package abi

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// These are the calls of a generated route, which takes the first transition of a fast tick without the engine.

// Complete finishes the leaf's last ticked task and makes the leaf's completion pending. If it refuses, the caller
// must use AfterNode.
func (c *Core) Complete(task, completion *Progress, status runtime.Status) bool {
	return (*engine.Core)(c).Complete(task, completion, Status(status))
}

// Follow says whether a route may follow a pending completion. If it refuses, the caller must use Settle.
func (c *Core) Follow() bool { return (*engine.Core)(c).Follow() }

// Watch notes whether the leaf's timer is due. It comes after the leaf's tasks.
func (c *Core) Watch(timer Stamp) { (*engine.Core)(c).Watch(timer) }

// Expire says whether a route may try the timer that Watch found due. If it refuses, the caller must use Settle.
func (c *Core) Expire() bool { return (*engine.Core)(c).Expire() }

// EndLink has the engine end a subtree or a linked tree: by a transition or, for 0, because none follows the pending
// completion. It returns true if a route may follow the linking state's completion, and otherwise the tick is over.
func (c *Core) EndLink(twin engine.Twin, transition int) bool {
	return engine.EndLink(twin, transition)
}

// Utility is what a weight and a score come to.
func Utility(weight, score float64) float64 { return engine.Utility(weight, score) }

// Select must come before a target is tried, with its depth if it is active, and else zero.
func (c *Core) Select(depth uint8) { (*engine.Core)(c).Select(depth) }

// Try has the engine try a state, and returns the leaf, or zero.
func (c *Core) Try(twin engine.Twin, s StateID) StateID { return engine.Try(twin, s) }

// Leave begins a change of path. If it refuses, the caller must use WhileExiting.
func (c *Core) Leave(to StateID) bool { return (*engine.Core)(c).Leave(to) }

// At says which state is exiting or entering.
func (c *Core) At(s StateID, sustained bool) { (*engine.Core)(c).At(s, sustained) }

// Leaving returns the context for the Exit of the task in a progress slot.
func (c *Core) Leaving(slot uint16) *runtime.Context {
	*(*engine.Core)(c).Call() = engine.Call{Slot: slot, Role: engine.RoleLeaving}
	return (*runtime.Context)(c)
}

// Entering must come before the task in a progress slot is prepared and entered.
func (c *Core) Entering(slot uint16) { (*engine.Core)(c).EnteringTurn(slot) }

// Strayed says whether the Exit just called did something that only the engine can follow.
func (c *Core) Strayed() bool { return (*engine.Core)(c).Strayed() }

// Between must come after the exits and before a Do.
func (c *Core) Between(tree *Tree, target StateID) { c.engine().Between(tree, target) }

// Now is a stamp of the present time.
func (c *Core) Now() Stamp { return (*engine.Core)(c).Now() }

// Timeout returns an OnTimeout timer.
func (c *Core) Timeout(delay time.Duration) Stamp { return (*engine.Core)(c).Timeout(delay) }

// Arrive closes a fast tick whose transition has been taken. If it refuses, the caller must use AfterTransition.
func (c *Core) Arrive(leaf StateID) bool { return (*engine.Core)(c).Arrive(leaf) }

// WhileExiting has the engine finish a tick from the deepest state that has not wholly exited.
// Here and below, transition 0 is the return to the root.
func (c *Core) WhileExiting(twin engine.Twin, transition int, s StateID) runtime.Status {
	return runtime.Status(engine.WhileExiting(twin, transition, s))
}

// BeforeState has the engine finish a tick by entering a state.
func (c *Core) BeforeState(twin engine.Twin, transition int, s StateID) runtime.Status {
	return runtime.Status(engine.BeforeState(twin, transition, s))
}

// WithoutInput has the engine finish a tick in which a task has been prepared, and lacks a required input.
func (c *Core) WithoutInput(twin engine.Twin, transition, step int) runtime.Status {
	return runtime.Status(engine.WithoutInput(twin, transition, step))
}

// AfterEnter has the engine finish a tick in which a task's Enter has not returned Running.
func (c *Core) AfterEnter(twin engine.Twin, transition, step int, status runtime.Status) runtime.Status {
	return runtime.Status(engine.AfterEnter(twin, transition, step, Status(status)))
}

// AfterTransition has the engine finish a tick in which a transition has been taken.
func (c *Core) AfterTransition(twin engine.Twin, transition int) runtime.Status {
	return runtime.Status(engine.AfterTransition(twin, transition))
}

// Unfollowed has the engine finish a tick in which no transition of the whole tree follows the pending completion.
func (c *Core) Unfollowed(twin engine.Twin) runtime.Status {
	return runtime.Status(engine.Unfollowed(twin))
}

// Stranded is Unfollowed for a route that has already tried the root, and could not select it.
func (c *Core) Stranded(twin engine.Twin) runtime.Status {
	return runtime.Status(engine.Stranded(twin))
}

// Exit marks a task as not entered, and says whether it is owed a call of Exit.
func Exit(task *Progress) bool { return task.Leave() }
