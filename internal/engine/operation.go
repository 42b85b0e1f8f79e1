package engine

// Op is one small step of the machine. Performing it gives one of two answers: go on with the next in its list, or stop.
type Op struct {
	Code Opcode
	ID   int // of the step, transition, condition or state that its code names
}

//go:generate go run golang.org/x/tools/cmd/stringer -type Opcode

// Opcode says what an Op does. Generated files name opcodes and never hold their numbers.
type Opcode uint8

// The opcodes, by the list in which they stand. Each comment begins with what the ID is of.
const (
	// StateOrder.Tick, which stops when a state completes.
	OpTick          Opcode = iota + 1 // step: bind and tick it, and heed its handle
	OpTickOnEvents                    // step: the same, but with no Tick unless events are new
	OpHeedHandle                      // step: the turn of a task that has no Tick
	OpHaltIfPending                   // state: stop if its completion is still pending
	OpWatchTimer                      // transition: its timer may be due in this tick
	OpTickRegions                     // state

	// StateOrder.Trigger, Complete and Announce.
	OpCallTrigger   // step
	OpCancelTimeout // transition
	OpCallCompleted // step

	// StateOrder.Scan, Timers and Follow, which stop at a winner.
	OpTryTick       // transition
	OpTryEvent      // transition: with the event in hand, if it listens for that
	OpTryMark       // transition: if it is marked
	OpTryTimer      // transition: whose timer is due
	OpTryCompletion // transition: if it fits the pending completion
	OpFinishWayOut  // state: stop if a transition is held for it
	OpEndRegion     // state: the root of a region, which is done
	OpEndLink       // state: the root of a link, which ends as the pending completion did
	OpReturnToRoot  // state: the root, which is selected again or else ends the tree

	// TransitionOrder.Hold, Win and Expire, which stop if the transition does not win.
	OpNotSkipped // transition: no earlier OnTick of its state is already there
	OpTimerUnset // transition
	OpNotFired   // transition: the event has not won it before
	OpTest       // condition; also in StateOrder.Check
	OpNotThere   // transition: its target is not an active state below its own
	OpHeld       // transition: its conditions have held for long enough
	OpDelay      // transition: set its timer and stop, unless there is no delay
	OpMayDefer   // transition: there is room to keep its event
	OpSelect     // transition: select its destination
	OpSelectFar  // transition: the same, if it may lead to another lane or have to wait for a way out

	// TransitionOrder.Take.
	OpUseEvent   // transition: if an event won it, take that out of the batch
	OpShareEvent // transition: the same, but the event stays
	OpDeferEvent // transition
	OpGoBack     // transition: the change that follows is a Back
	OpChangePath // transition
	OpStay       // transition
	OpScanAgain  // transition: if an event, mark or timer won it, the next round is full if this one was
	OpEndTree    // transition

	// StateOrder.Approach and Check, which stop if the selection ends here.
	OpCheckAncestor // state: unless it is active, it must pass its checks
	OpStopAtLink    // state: unless its tree runs on, it is the leaf for now
	OpOpenRegions   // state: unless its regions go on, they are all selected
	OpRefuse        // state: it is disabled
	OpNeedEvent     // state: its EnterOn fits the triggering event
	OpCooled        // state: its cooldown is over

	// StateOrder.Descend, which stops at a leaf.
	OpChooseLeaf  // state
	OpTryChild    // state: the child
	OpPickChild   // state: try its children at random or by utility
	OpTryRegions  // state
	OpTryFollowed // transition: of a FollowTransitions state

	// Order.Change, which stops if entering does.
	OpExitStates
	OpDropRequests // of the tasks of the states that exited
	OpExitRestarting
	OpDo
	OpEnterRestarting
	OpEnterStates

	// StateOrder.Exit.
	OpExitRegions      // state
	OpExitTask         // step
	OpExitUnlessKept   // step
	OpExitCondition    // step
	OpForgetCompletion // state
	OpClearStamp       // transition: its timer or its For count
	OpDropDelayedEvent // transition: the copy that its timer holds
	OpClearMark        // transition
	OpStartCooldown    // state
	OpRecordLeaf       // state: for history
	OpLeaveWayOut      // state
	OpLeaveState       // state: its parent is now the leaf
	OpStopGlobals      // state: the root of a linked tree, unless that is only reselected

	// StateOrder.Enter, which stops if a counted task fails.
	OpRecordBack      // state
	OpRecordReplaced  // state: a way out
	OpRecordEntry     // state
	OpEnterCondition  // step
	OpSetVariables    // step: variables or a payload
	OpEnterTask       // step
	OpEnterUnlessKept // step
	OpSetTimeout      // transition
	OpStartLink       // state: start the tree that it links
	OpEnterRegions    // state

	// The second halves of OpEnterTask, for compiled code that has done the first.
	OpLackInput // step: a required input has no value
	OpEndEnter  // step: its Enter has not returned Running

	// Opcodes is one more than the last opcode.
	Opcodes
)

// Subject says what an operation's ID is of.
type Subject uint8

// The subjects.
const (
	OfNothing Subject = iota
	OfStep
	OfTransition
	OfCondition
	OfState
)

// Subject says what the ID of an operation with this code is of.
func (code Opcode) Subject() Subject {
	switch code {
	case OpTick, OpTickOnEvents, OpHeedHandle, OpCallTrigger, OpCallCompleted, OpExitTask, OpExitUnlessKept,
		OpExitCondition, OpEnterCondition, OpSetVariables, OpEnterTask, OpEnterUnlessKept, OpLackInput, OpEndEnter:
		return OfStep
	case OpWatchTimer, OpCancelTimeout, OpTryTick, OpTryEvent, OpTryMark, OpTryTimer, OpTryCompletion, OpNotSkipped,
		OpTimerUnset, OpNotFired, OpNotThere, OpHeld, OpDelay, OpSelect, OpUseEvent, OpShareEvent, OpGoBack,
		OpChangePath, OpStay, OpScanAgain, OpEndTree, OpTryFollowed, OpClearStamp, OpDropDelayedEvent, OpClearMark,
		OpSetTimeout, OpMayDefer, OpSelectFar, OpDeferEvent:
		return OfTransition
	case OpTest:
		return OfCondition
	case OpHaltIfPending, OpEndLink, OpReturnToRoot, OpCheckAncestor, OpStopAtLink, OpRefuse, OpNeedEvent, OpCooled,
		OpChooseLeaf, OpTryChild, OpPickChild, OpForgetCompletion, OpStartCooldown, OpLeaveState, OpStopGlobals,
		OpRecordBack, OpRecordEntry, OpStartLink, OpTickRegions, OpFinishWayOut, OpEndRegion, OpOpenRegions, OpTryRegions,
		OpExitRegions, OpRecordLeaf, OpLeaveWayOut, OpRecordReplaced, OpEnterRegions:
		return OfState
	default:
		return OfNothing
	}
}
