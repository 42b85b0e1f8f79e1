package engine

// maxStreak is how many transitions in a row a lane takes in one tick without an event.
const maxStreak = 5

// winner is what a round has found. If it changes the path, the new one is in the run's choice.
type winner struct {
	transition *transition // nil for the kinds from ByRequest on
	target     *state      // of a request, or the way out that has finished
	heldAt     *state      // whose way out it has waited for
	due        Stamp       // of a timer
	by         WinnerKind
	priority   int8 // of a request
	detours    bool // it is held, and the path in the choice is that of a way out
}

// WinnerKind says how a winner has come to win.
type WinnerKind uint8

// The kinds of winner.
const (
	ByCondition WinnerKind = iota + 1 // a tick or a completion
	ByEvent
	ByMark
	ByTimer
	ByRequest
	ByReturn // to the root
	ByEnd    // nothing follows the pending completion, so it ends its region, link or tree

	byWayOut  // the pending completion has been followed up to one
	byNothing // the round is over, and nothing is left to do in it
)

// rounds takes transitions, one a round, until a round finds none or the limit is reached.
func (r *run) rounds(full bool) { r.roundsFrom(r.find(full), full) }

// roundsFrom goes on with rounds, the first of which has made its scan.
func (r *run) roundsFrom(found, full bool) {
	c := r.Core
	for r.scanned = true; ; found = r.find(full) {
		r.again = false
		if !found && c.completing == 0 {
			r.endRounds(full)
			return
		}
		if !found {
			r.findFollower()
		}
		if r.takeWinner(); r.leadsOut {
			return
		}
		if !r.again {
			r.endFullRounds(full)
			full = false
		}
		if !r.afterTransition() {
			return
		}
	}
}

// endRounds is for a lane in which a round has found nothing.
func (r *run) endRounds(full bool) {
	r.endFullRounds(full)
	if r.lane == 0 && len(r.Lanes) > 0 && r.Core.has(requested) { // of regions that have had no full round
		r.dropRequests(func(q request) bool { return q.ready && !r.record(r.laneOf(q)).has(limited) })
	}
	r.dropBatch()
}

// endFullRounds drops the lane's requests that have had their chance, if the round that is over was full.
func (r *run) endFullRounds(full bool) {
	if full && r.Core.has(requested) {
		r.dropRequests(func(q request) bool { return q.ready && r.laneOf(q) == r.lane })
	}
}

// takeWinner takes r.winner, or as much of it as is left to this lane.
func (r *run) takeWinner() {
	for r.winner.by == byWayOut {
		r.afterWayOut(r.winner.target.parent)
	}
	switch {
	case r.leadsOut:
		r.leadsOut = false
		r.carryOut()
	case r.winner.by == byNothing:
	case len(r.Tree.index.leftVia) > 0 && r.waitsForWayOut():
	default:
		r.take()
	}
	if !r.leadsOut {
		r.count()
		r.endChange()
	}
}

// take takes a winner that waits for nothing.
func (r *run) take() {
	if r.observed() && r.winner.by != ByEnd {
		r.noteTaken()
	}
	if t := r.winner.transition; t != nil {
		r.performAll(t.order.Take)
	} else {
		r.carryOut()
	}
}

// count counts the winner towards the limit. An event restarts the counts of the lanes above too.
func (r *run) count() {
	switch w, t := &r.winner, r.winner.transition; {
	case w.by == byNothing, w.by == ByEnd, t != nil && t.To == Defer:
	case w.by == ByEvent && w.heldAt == nil:
		r.outermost.tally &^= streakBits
		for lane := r.lane; lane != 0; lane = r.Tree.index.lanes[lane].above {
			r.record(lane).tally &^= streakBits
		}
	case t == nil || !t.endsTree() || w.detours:
		r.record(r.lane).tally++
	}
}

// afterTransition makes the next completion pending, and reports whether there is to be another round.
func (r *run) afterTransition() bool {
	if !r.announceCompletion() {
		return false
	}
	l := r.record(r.lane)
	if l.tally&streakBits < maxStreak {
		return true
	}
	l.tally |= limited
	if r.observed() {
		r.note(Note{Kind: LimitReached, State: r.Core.leaf})
	}
	return false
}
