package engine

import "slices"

// Finish is the way from compiled code into the engine, which does all that is left of a tick from a position.
func (c *Core) Finish(twin Compiled, at Position) Status {
	if ended := at == Scanned && c.close() || at&taken != 0 && c.landAndTell(); !ended {
		takeOver(twin, at)
	}
	return c.status
}

func takeOver(twin Compiled, at Position) {
	r := run{Instance: twin.Instance(), compiled: twin}
	r.resume(at)
	r.settle()
}

// Perform does only the operation that a position is before. It returns zero if the list of that goes on, and otherwise
// the winner, if the operation has found one.
func Perform(twin Compiled, at Position) Position {
	r := run{Instance: twin.Instance(), compiled: twin}
	if len(r.Lanes) > 0 {
		r.locate()
	}
	return r.performAt(at)
}

func (r *run) performAt(at Position) Position {
	op := at.op()
	r.returned, r.scan.ticks = at.status(), true
	goesOn := r.perform(op)
	switch selects := op.Code == OpSelect || op.Code == OpSelectFar; {
	case selects && goesOn: // what is asked for here is the path
		r.winner = winner{transition: r.Tree.index.transitions[op.ID], by: ByCondition}
	case goesOn || selects:
		return 0
	}
	return r.winnerPosition()
}

// resume runs the rest of a tick, short of settling.
func (r *run) resume(at Position) {
	full := r.record(r.lane).tally&streakBits == 0 // or else it is a region's second round
	if stage := at.stage(); stage == ticked || stage == atOp || stage == NodesTicked {
		r.unpark()
	}
	switch at.stage() {
	case ticked:
		r.resumeTicking(r.Tree.index.steps[at.ID()].state, at)
		r.afterTicking()
	case atOp:
		r.resumeTicking(r.tickerOf(at.op()), at)
		r.afterTicking()
	case NodesTicked:
		r.afterTicking()
	case Triggered:
		r.afterTriggers()
	case Scanned:
		r.roundsFrom(r.findTimer(), full)
	default:
		r.setWinner(at &^ taken)
		r.scan.ticks = full
		if at&taken != 0 {
			r.again = at.stage() == staysToScan|taken
			r.resumeTaken()
		} else {
			r.roundsFrom(true, full)
		}
	}
}

func (op Op) isTurn() bool {
	return op.Code == OpTick || op.Code == OpTickOnEvents || op.Code == OpHeedHandle
}

// tickerOf returns the state in whose ticking an operation stands.
func (r *run) tickerOf(op Op) *state {
	switch x := &r.Tree.index; op.Code.Subject() {
	case OfStep:
		return x.steps[op.ID].state
	case OfTransition:
		return x.transitions[op.ID].state
	default:
		return r.state(StateID(op.ID))
	}
}

// resumeTicking goes on with the ticking from a position in an active state: before an operation, or after a node's
// turn, in which it has been ticked if it was to be.
func (r *run) resumeTicking(s *state, at Position) {
	if s.lane != r.lane {
		regions := r.leaf().children
		i := slices.IndexFunc(regions, func(region *state) bool { return region.holds(s.id) })
		o := r.stepInto(regions[i])
		r.resumeTicking(s, at)
		r.stepOut(o)
		r.tickRegions(regions[i+1:])
		return
	}
	next := slices.Index(s.order.Tick, at.op())
	if at.stage() == ticked {
		if !r.endTurn(r.Tree.index.steps[at.ID()], at.status()) {
			return
		}
		next = slices.IndexFunc(s.order.Tick, func(op Op) bool { return op.ID == at.ID() && op.isTurn() }) + 1
	}
	if r.performAll(s.order.Tick[next:]) == nil {
		r.tickStates(r.leaf().path[s.depth:])
	}
}

// resumeTaken goes on from a winner that compiled code has taken.
func (r *run) resumeTaken() {
	if c := r.Core; c.to != 0 {
		r.markChanged(c.from)
	}
	r.scanned = true
	r.count()
	r.endChange()
	if r.afterTransition() {
		r.rounds(r.again)
	}
}

// setWinner takes over the winner that compiled code has found.
func (r *run) setWinner(at Position) {
	if at == Unfollowed {
		r.winner = winner{by: ByEnd}
		return
	}
	if at.stage() == wayOutFinished {
		r.winner = winner{by: byWayOut, target: r.state(at.To())}
		return
	}
	r.choice = choice{keep: at.Keep(), leaf: r.state(at.To())}
	if at.stage() == wonInside {
		r.choice.inside, r.choice.leaf = r.choice.leaf, r.linkAbove(r.choice.leaf)
	}
	if at.ID() == 0 {
		r.winner = winner{by: ByReturn}
		return
	}
	t := r.Tree.index.transitions[at.ID()]
	r.winner = winner{transition: t, by: byTrigger[t.On]}
}

// byTrigger is how compiled code can have found a winner. It tries no timer but an OnTimeout.
var byTrigger = [...]WinnerKind{
	OnTick: ByCondition, OnCompleted: ByCondition, OnSucceeded: ByCondition, OnFailed: ByCondition,
	OnTimeout: ByTimer, OnEvent: ByEvent, OnDelegate: ByMark,
}

// winnerPosition is the reverse of setWinner.
func (r *run) winnerPosition() Position {
	id := 0
	switch r.winner.by {
	case 0:
		return Halted
	case ByEnd:
		return Unfollowed
	case byWayOut:
		return position(wayOutFinished, 0, 0, r.winner.target.id)
	case ByReturn:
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
