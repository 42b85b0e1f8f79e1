package engine

import "slices"

// Extent says how much of a tick Resume is to do.
type Extent bool

// The extents.
const (
	OneOp     Extent = false // the operation that the position is before
	WholeRest Extent = true  // all that is left of the tick
)

// Resume is the way from compiled code into the engine, in the middle of a tick. After one operation it returns zero
// if the list of that goes on, and otherwise the winner, if the operation has found one.
func (c *Core) Resume(twin Compiled, at Position, extent Extent) Position {
	if at == Scanned && c.close() {
		return 0
	}
	return takeOver(twin, at, extent)
}

func takeOver(twin Compiled, at Position, extent Extent) Position {
	r := run{Instance: twin.Instance(), compiled: twin}
	if extent == OneOp {
		return r.performAt(at)
	}
	r.resume(at)
	r.settle()
	return 0
}

func (r *run) performAt(at Position) Position {
	op := at.op()
	r.returned, r.scan.ticks = at.status(), true
	goesOn := r.perform(op)
	switch {
	case op.Code == OpSelect && goesOn: // what is asked for here is the path
		r.winner = winner{transition: r.Tree.index.transitions[op.ID], by: byCondition}
	case goesOn || op.Code == OpSelect:
		return 0
	}
	return r.winnerPosition()
}

// resume runs the rest of a tick, short of settling.
func (r *run) resume(at Position) {
	switch at.stage() {
	case ticked:
		n := r.Tree.index.steps[at.ID()]
		r.resumeAfter(n, at.status())
	case atOp:
		r.resumeTicking(func(op Op) bool { return op == at.op() }, 0)
	case NodesTicked:
		r.afterTicking()
	case Triggered:
		r.afterTriggers()
	case Scanned:
		r.roundsFrom(r.findTimer(), true)
	default:
		r.setWinner(at &^ taken)
		if at&taken != 0 {
			r.again = at.stage() == staysToScan|taken
			r.resumeTaken()
		} else {
			r.roundsFrom(true, true)
		}
	}
}

// resumeAfter goes on from a node's turn, in which it has been ticked if it was to be.
func (r *run) resumeAfter(n *step, status Status) {
	if !r.endTurn(n, status) {
		r.afterTicking()
		return
	}
	r.resumeTicking(func(op Op) bool { return op.ID == n.ID && op.isTurn() }, 1)
}

func (op Op) isTurn() bool {
	return op.Code == OpTick || op.Code == OpTickOnEvents || op.Code == OpHeedHandle
}

// resumeTicking goes on with the ticking, from the given number of places after an operation of the active path.
func (r *run) resumeTicking(is func(Op) bool, after int) {
	path := r.leaf().path
	for depth, s := range path {
		if i := slices.IndexFunc(s.order.Tick, is); i >= 0 {
			if r.performAll(s.order.Tick[i+after:]) == nil {
				r.tickStates(path[depth+1:])
			}
			break
		}
	}
	r.afterTicking()
}

// resumeTaken goes on from a winner that compiled code has taken.
func (r *run) resumeTaken() {
	r.count()
	r.endChange()
	if r.afterTransition() {
		r.rounds(r.again)
	}
}

// setWinner takes over the winner that compiled code has found.
func (r *run) setWinner(at Position) {
	if at == Unfollowed {
		r.winner = winner{by: byNone}
		return
	}
	r.choice = choice{keep: at.Keep(), leaf: r.state(at.To())}
	if at.stage() == wonInside {
		r.choice.inside, r.choice.leaf = r.choice.leaf, r.linkAbove(r.choice.leaf)
	}
	if at.ID() == 0 {
		r.winner = winner{by: byReturn}
		return
	}
	t := r.Tree.index.transitions[at.ID()]
	r.winner = winner{transition: t, by: byTrigger[t.On]}
}

// byTrigger is how compiled code can have found a winner. It tries no timer but an OnTimeout.
var byTrigger = [...]winnerKind{
	OnTick: byCondition, OnCompleted: byCondition, OnSucceeded: byCondition, OnFailed: byCondition,
	OnTimeout: byTimer, OnEvent: byEvent, OnDelegate: byMark,
}

// winnerPosition is the reverse of setWinner.
func (r *run) winnerPosition() Position {
	id := 0
	switch r.winner.by {
	case 0:
		return stopped
	case byNone:
		return Unfollowed
	case byReturn:
	default:
		if id = r.winner.transition.ID; !r.winner.transition.changesPath() {
			return Won(id, 0, 0)
		}
	}
	if inside := r.choice.inside; inside != nil {
		return position(wonInside, id, r.choice.keep, inside.id)
	}
	return Won(id, r.choice.keep, r.choice.leaf.id)
}

// linkAbove returns the highest state above a target that links a tree which is not running.
func (r *run) linkAbove(target *state) *state {
	return target.path[slices.IndexFunc(target.path, func(s *state) bool { return s.linksTree() && !r.active(s.children[0]) })]
}
