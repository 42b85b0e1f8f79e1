package engine

// maxStreak is how many transitions in a row a tick takes without an event.
const maxStreak = 5

// winner is what a round has found. If it changes the path, the new one is in the run's choice.
type winner struct {
	transition *transition // nil for the last three kinds
	by         winnerKind
}

type winnerKind uint8

const (
	byCondition winnerKind = iota + 1 // a tick or a completion
	byEvent
	byMark
	byTimer
	byRequest
	byReturn // to the root
	byNone   // nothing follows the pending completion
)

// rounds takes transitions, one a round, until a round finds none or the limit is reached.
func (r *run) rounds(full bool) { r.roundsFrom(r.find(full), full) }

// roundsFrom goes on with rounds, the first of which has made its scan.
func (r *run) roundsFrom(found, full bool) {
	c := r.Core
	for {
		r.again = false
		if !found && c.completing == 0 {
			r.endFullRounds(full)
			r.dropBatch()
			return
		}
		if !found {
			r.findFollower()
		}
		r.takeWinner()
		if !r.again {
			r.endFullRounds(full)
			full = false
		}
		if !r.afterTransition() {
			return
		}
		found = r.find(full)
	}
}

// endFullRounds drops the requests that have had their chance, if the round that is over was full.
func (r *run) endFullRounds(full bool) {
	if full && r.Core.has(requested) {
		r.dropRequests(func(q request) bool { return q.ready })
	}
}

// takeWinner takes r.winner.
func (r *run) takeWinner() {
	if r.observed() && r.winner.by != byNone {
		r.noteTaken()
	}
	r.count()
	switch t := r.winner.transition; {
	case t != nil:
		r.performAll(t.order.Take)
	case r.winner.by == byNone:
		r.endUnfollowed()
	default:
		r.changePath(nil)
	}
	r.endChange()
}

// count counts the winner towards the limit.
func (r *run) count() {
	switch t := r.winner.transition; {
	case r.winner.by == byEvent:
		r.streak = 0
	case r.winner.by == byNone, t != nil && (t.To == SucceedTree || t.To == FailTree):
	default:
		r.streak++
	}
}

// afterTransition makes the next completion pending, and reports whether there is to be another round.
func (r *run) afterTransition() bool {
	if !r.announceCompletion() {
		return false
	}
	if r.streak < maxStreak {
		return true
	}
	if r.observed() {
		r.note(Note{Kind: LimitReached, State: r.Core.leaf})
	}
	r.carryEvents()
	return false
}
