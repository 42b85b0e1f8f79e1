package engine

// Position is a point in a tick, as compiled code and the engine tell it to each other. Zero says to go on.
// It is one word, so that a constant one costs nothing to make or to return.
type Position uint64

// From the lowest bit up, a Position holds its stage in 8 bits, two states or an opcode and a status in 16 each, and
// an id in 24.
const (
	stageBits   = Position(0xff)
	firstShift  = 8
	secondShift = 24
	idShift     = 40
)

// The stages. Those of a winner are the first few.
const (
	moves       Position = iota + 1 // a transition, the state that it keeps and its leaf; all it does is change the path
	stays                           // a transition; all it does is run its Do
	staysToScan                     // the same, and another full round may find something
	won                             // as moves, for any transition
	wonInside                       // as won, with a target in a linked tree that is not running in place of the leaf

	atOp   // an operation, which is yet to be done
	ticked // a step and the status that its Tick has returned

	// NodesTicked comes after the last node's turn.
	NodesTicked
	// Triggered comes after the last TriggerTransitions.
	Triggered
	// Scanned comes after a full scan that has found no winner, and may have left out due timers.
	Scanned
	// Unfollowed says that the pending completion leads to no transition, and so ends its link or the tree.
	Unfollowed
	// wayOutFinished says that it has been followed up to a way out, for which a transition is held.
	wayOutFinished
	// TurnOver comes after a region's turn, and TickOver after one in which the engine has finished the tick.
	TurnOver
	TickOver
	// Halted says that an operation has stopped its list, with nothing more to tell.
	Halted

	// taken is added to a winner's stage once compiled code has taken the transition.
	taken Position = 0x80
)

func position(stage Position, id int, first, second StateID) Position {
	return stage | Position(first)<<firstShift | Position(second)<<secondShift | Position(id)<<idShift
}

// Moves is a winner that only changes the path. It leaves keep and the states above that alone, and ends at to.
// Transition 0 is the return to the root.
func Moves(transition int, keep, to StateID) Position { return position(moves, transition, keep, to) }

// Stays is a winner that only runs its Do. With scanAgain, another full round may find something.
func Stays(transition int, scanAgain bool) Position {
	if scanAgain {
		return position(staysToScan, transition, 0, 0)
	}
	return position(stays, transition, 0, 0)
}

// Won is a winner of any kind. The states are as for Moves, or zero if it does not change the path.
func Won(transition int, keep, to StateID) Position { return position(won, transition, keep, to) }

// Before is the point before an operation.
func Before(code Opcode, id int) Position { return position(atOp, id, StateID(code), 0) }

// Ticked is the point at which a node's Tick has returned.
func Ticked(step int, status Status) Position { return position(ticked, step, 0, StateID(status)) }

// Returned is the point at which a task's Enter has returned.
func Returned(step int, status Status) Position {
	return position(atOp, step, StateID(OpEndEnter), StateID(status))
}

// Took is the point at which compiled code has taken a winner.
func Took(winner Position) Position { return winner | taken }

func (p Position) stage() Position { return p & stageBits }

// ID is a winner's transition, or the subject of an operation.
func (p Position) ID() int { return int(p >> idShift) }

// Keep is the deepest state that a winner leaves alone, or zero.
func (p Position) Keep() StateID { return StateID(p >> firstShift) }

// To is the leaf that a winner has selected.
func (p Position) To() StateID { return StateID(p >> secondShift) }

func (p Position) op() Op { return Op{Opcode(p >> firstShift), p.ID()} }

func (p Position) status() Status { return Status(p >> secondShift) }
