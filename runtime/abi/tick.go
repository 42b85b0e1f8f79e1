package abi

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// These calls open a generated tick, tick its nodes and close it. The small ones convert their receiver in place to
// stay inlinable.

// Begin opens a tick in which nothing waits, and returns the leaf. If it returns zero, as any release may, the caller
// must use Open, or in version 1 Tick.
func (c *Core) Begin(dt time.Duration) StateID { return (*engine.Core)(c).Begin(dt) }

// Open opens a tick that Begin and BeginPosted have refused. It returns the leaf, or zero if the engine has run the
// whole tick, as any release may.
func (c *Core) Open(twin engine.Compiled, dt time.Duration) StateID {
	return (*engine.Core)(c).Open(twin, dt)
}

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

// Entered is the progress, in a generated tick, of a task that has entered and has not finished.
const Entered = Progress(engine.Running)

// Finishing says whether the handle of the task in a progress slot may have asked to finish it.
func (c *Core) Finishing(slot uint16) bool { return (*engine.Core)(c).Finishing(slot) }

// Interrupts is Finishing or Interrupted, for a tick that tries transitions on its way back from the nodes.
func (c *Core) Interrupts(slot uint16) bool { return (*engine.Core)(c).Interrupts(slot) }

// Interrupted says whether the nodes have left something that only the engine's scan would heed.
func (c *Core) Interrupted() bool { return (*engine.Core)(c).Interrupted() }

// Complete finishes the leaf's last ticked task and makes the leaf's completion pending. If it refuses, the engine
// must go on from that task.
func (c *Core) Complete(task, completion *Progress, status runtime.Status) bool {
	return (*engine.Core)(c).Complete(task, completion, Status(status))
}

// CompleteByHandle is Complete for a task that has no Tick, and whose handle may have asked to finish it.
func (c *Core) CompleteByHandle(slot uint16, task, completion *Progress) bool {
	return (*engine.Core)(c).CompleteByHandle(slot, task, completion)
}

// Due says whether a timer is due.
func (c *Core) Due(timer Stamp) bool { return (*engine.Core)(c).Due(timer) }

// Watch notes whether the leaf's timer is due. It comes after the leaf's tasks.
func (c *Core) Watch(timer Stamp) { (*engine.Core)(c).Watch(timer) }

// Disturbed says whether anything at all has happened in this tick.
func (c *Core) Disturbed() bool { return *(*engine.Core)(c).Flags() != engine.Undisturbed }

// End closes a tick in which no transition won, and which was not disturbed.
func (c *Core) End() runtime.Status {
	*(*engine.Core)(c).Flags() = engine.Idle
	return runtime.Running
}

// MayFollow says whether the caller may follow a pending completion.
func (c *Core) MayFollow() bool { return (*engine.Core)(c).MayFollow() }

// Expire says whether the caller may try the timer that Watch found due.
func (c *Core) Expire() bool { return (*engine.Core)(c).MayExpire() }

// IsRestless says, more quickly than NextTick can, that the active path wants every frame.
func (c *Core) IsRestless(tree *Tree) bool { return (*engine.Core)(c).IsRestless(tree) }
