package abi

import (
	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// Position is a point in a tick, such as the winning of a transition. Zero says to go on.
type Position = engine.Position

// Finish has the engine finish a tick from a position.
func (c *Core) Finish(twin engine.Compiled, at Position) runtime.Status {
	return runtime.Status((*engine.Core)(c).Finish(twin, at))
}

// Perform has the engine do the one operation at a position. It returns zero if the caller is to go on with the next,
// and otherwise the winner, if the operation has found one.
func (c *Core) Perform(twin engine.Compiled, at Position) Position {
	return engine.Perform(twin, at)
}

// The positions between phases.
const (
	NodesTicked = engine.NodesTicked
	Triggered   = engine.Triggered
	Scanned     = engine.Scanned
	Unfollowed  = engine.Unfollowed
	Halted      = engine.Halted
)

// Moves is a winner that only changes the path. It leaves keep and the states above that alone, and ends at to.
// Transition 0 is the return to the root.
func Moves[S ~uint16](transition int, keep, to S) Position {
	return moves(transition, StateID(keep), StateID(to))
}

// Go inlines into a generic function only what this package has inlined itself, hence moves and pathOf.

func moves(transition int, keep, to StateID) Position { return engine.Moves(transition, keep, to) }

func pathOf(winner Position) (keep, to StateID) { return winner.Keep(), winner.To() }

// Stays is a winner that only runs its Do. With scanAgain, the OnTick transitions are then tried once more.
func Stays(transition int, scanAgain bool) Position { return engine.Stays(transition, scanAgain) }

// Won is a winner of any kind. The states are as for Moves, or zero if it does not change the path.
func Won(transition int, keep, to StateID) Position { return engine.Won(transition, keep, to) }

// Took is the position after a winner has been taken.
func Took(winner Position) Position { return engine.Took(winner) }

// Ticked is the position at which a node has had its turn.
func Ticked(step int, status runtime.Status) Position { return engine.Ticked(step, Status(status)) }

// Returned is the position at which a task's Enter has returned.
func Returned(step int, status runtime.Status) Position { return engine.Returned(step, Status(status)) }

// Before is the position before an operation.
func Before(code engine.Opcode, id int) Position { return engine.Before(code, id) }

// The operations that generated code leaves to the engine, always or at times.
const (
	OpWatchTimer       = engine.OpWatchTimer
	OpNotFired         = engine.OpNotFired
	OpDelay            = engine.OpDelay
	OpSelect           = engine.OpSelect
	OpReturnToRoot     = engine.OpReturnToRoot
	OpDropRequests     = engine.OpDropRequests
	OpExitRestarting   = engine.OpExitRestarting
	OpEnterRestarting  = engine.OpEnterRestarting
	OpExitUnlessKept   = engine.OpExitUnlessKept
	OpExitCondition    = engine.OpExitCondition
	OpDropDelayedEvent = engine.OpDropDelayedEvent
	OpStopGlobals      = engine.OpStopGlobals
	OpRecordBack       = engine.OpRecordBack
	OpEnterCondition   = engine.OpEnterCondition
	OpEnterTask        = engine.OpEnterTask
	OpEnterUnlessKept  = engine.OpEnterUnlessKept
	OpLackInput        = engine.OpLackInput
	OpSetTimeout       = engine.OpSetTimeout
	OpStartLink        = engine.OpStartLink
	OpTickRegions      = engine.OpTickRegions
	OpMayDefer         = engine.OpMayDefer
	OpSelectFar        = engine.OpSelectFar
	OpFinishWayOut     = engine.OpFinishWayOut
	OpExitRegions      = engine.OpExitRegions
	OpRecordLeaf       = engine.OpRecordLeaf
	OpLeaveWayOut      = engine.OpLeaveWayOut
	OpRecordReplaced   = engine.OpRecordReplaced
	OpEnterRegions     = engine.OpEnterRegions
)
