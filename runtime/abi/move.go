package abi

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// These calls take a winner, and change the path.

// MayMove says whether the caller may change the path for a winner. If it and MayStay refuse, the engine must go on
// from the winner.
func (c *Core) MayMove(winner Position) bool { return (*engine.Core)(c).MayMove(winner) }

// Depart must come before the change of path that MayMove has allowed.
func (c *Core) Depart(winner Position) { (*engine.Core)(c).Depart(winner) }

// MayStay says whether the caller may run the Do of a winner that does nothing else.
func (c *Core) MayStay(winner Position) bool { return (*engine.Core)(c).MayStay(winner) }

// MayScanAgain must come after the Do that MayStay has allowed. It says whether the caller is to make another full
// scan, with no event.
func (c *Core) MayScanAgain(winner Position) bool { return (*engine.Core)(c).MayScanAgain(winner) }

// TransitionOf is the id of a winner's transition.
func TransitionOf(winner Position) int { return winner.ID() }

// PathOf is the deepest state that a winner leaves alone, and the leaf that it has selected.
func PathOf[S ~uint16](winner Position) (S, S) {
	keep, to := pathOf(winner)
	return S(keep), S(to)
}

// At says which state is exiting or entering.
func (c *Core) At(s StateID, sustained bool) { (*engine.Core)(c).At(s, sustained) }

// Retire makes the handle of the task in a progress slot stale.
func (c *Core) Retire(slot uint16) { (*engine.Core)(c).Retire(slot) }

// Exit marks a task as not entered, and says whether it is owed a call of Exit.
func Exit(task *Progress) bool { return task.Leave() }

// Leaving returns the context for the Exit of the task in a progress slot.
func (c *Core) Leaving(slot uint16) *runtime.Context {
	*(*engine.Core)(c).Call() = engine.Call{Slot: slot, Role: engine.RoleLeaving}
	return (*runtime.Context)(c)
}

// Forget clears the completion of a state that is exiting.
func (c *Core) Forget(s StateID, completion *Progress) { (*engine.Core)(c).Forget(s, completion) }

// Exited says that the exits are over, and which state they have left the leaf.
func (c *Core) Exited(leaf StateID) { (*engine.Core)(c).Exited(leaf) }

// HasRequests says whether any request waits.
func (c *Core) HasRequests() bool { return (*engine.Core)(c).HasRequests() }

// Entering must come before the task in a progress slot is prepared and entered.
func (c *Core) Entering(slot uint16) {
	*(*engine.Core)(c).Call() = engine.Call{Slot: slot, Role: engine.RoleTask}
}

// Now is a stamp of the present time.
func (c *Core) Now() Stamp { return (*engine.Core)(c).Now() }

// Timeout returns an OnTimeout timer.
func (c *Core) Timeout(delay time.Duration) Stamp { return (*engine.Core)(c).Timeout(delay) }

// Aim says which leaf a linked tree has selected, as it starts.
func (c *Core) Aim(leaf StateID) { (*engine.Core)(c).Aim(leaf) }

// Reach says that the entries are over, and which state they have left the leaf.
func (c *Core) Reach(leaf StateID) { (*engine.Core)(c).Reach(leaf) }

// Land closes a tick whose winner has been taken. If it refuses, the engine must go on from there.
func (c *Core) Land() bool { return (*engine.Core)(c).Land() }
