package abi

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// These are the calls of a generated fast tick. The small ones convert their receiver in place to stay inlinable.

// Begin opens a fast tick and returns the leaf. If it returns zero, as any release may, the caller must use Tick.
func (c *Core) Begin(dt time.Duration) StateID { return (*engine.Core)(c).Begin(dt) }

// Task returns the context for ticking the task in a progress slot.
func (c *Core) Task(slot uint16) *runtime.Context {
	*(*engine.Core)(c).Call() = engine.Call{Slot: slot, Role: engine.RoleTask}
	return (*runtime.Context)(c)
}

// Evaluator returns the context for ticking the evaluator in a progress slot.
func (c *Core) Evaluator(slot uint16) *runtime.Context {
	*(*engine.Core)(c).Call() = engine.Call{Slot: slot, Role: engine.RoleOnlooker}
	return (*runtime.Context)(c)
}

// Conditions must be called after the last node is ticked and before a condition struct is tested.
func (c *Core) Conditions() { *(*engine.Core)(c).Call() = engine.Call{} }

// Disturbed says whether the node just ticked did something that only the engine can follow.
func (c *Core) Disturbed() bool { return *(*engine.Core)(c).Gate() != engine.Undisturbed }

// Due says whether a timer is due.
func (c *Core) Due(timer Stamp) bool { return (*engine.Core)(c).Due(timer) }

// Held counts a test at which a For's conditions held, and says whether they have for long enough.
func (c *Core) Held(since *Stamp, span time.Duration) bool {
	return (*engine.Core)(c).Held(since, span)
}

// AfterNode has the engine finish a tick in which the given step has just been ticked.
func (c *Core) AfterNode(twin engine.Twin, step int, status runtime.Status) runtime.Status {
	return runtime.Status(engine.AfterNode(twin, step, Status(status)))
}

// AtState has the engine finish a tick that has reached a state's tasks.
func (c *Core) AtState(twin engine.Twin, s StateID) runtime.Status {
	return runtime.Status(engine.AtState(twin, s))
}

// Offer hands the engine a transition whose conditions hold. If it returns true, the tick is over.
func (c *Core) Offer(twin engine.Twin, transition int) bool { return engine.Offer(twin, transition) }

// End closes a fast tick in which no transition won, and which was not disturbed.
func (c *Core) End() runtime.Status {
	*(*engine.Core)(c).Gate() = engine.Open
	return runtime.Running
}

// Settle has the engine close a tick that was disturbed.
func (c *Core) Settle(twin engine.Twin) runtime.Status { return runtime.Status(engine.Settle(twin)) }

// Entered is the progress, in a fast tick, of a task that has entered and has not finished.
const Entered = Progress(engine.Running)
