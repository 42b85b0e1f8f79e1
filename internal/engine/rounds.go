package engine

// maxStreak is how many transitions in a row a tick takes without an event.
const maxStreak = 5

// winner is the transition that a round has found.
type winner struct {
	transition *transition // nil for a request, and for the return to the root
	by         winnerKind
	event      int // its place in the batch
}

type winnerKind uint8

const (
	byCondition winnerKind = iota // a tick or a completion
	byEvent
	byMark
	byTimer
	byRequest
	byReturn
)

// hidesOthers says whether a stream of such winners could keep the rest of a full round from ever being tried.
func (w winner) hidesOthers() bool {
	return (w.by == byEvent || w.by == byMark || w.by == byTimer) && w.transition.To == Stay
}

// rounds takes transitions, one a round, until a round finds none or the limit is reached.
func (r *run) rounds(full bool) {
	c := r.Core
	for {
		found := (full || c.completing == 0) && r.scan(full)
		wasFull := full
		full = full && found && r.winner.hidesOthers()
		if wasFull && !full && c.has(requested) {
			r.dropRequests(func(q request) bool { return q.ready })
		}
		switch {
		case found:
			r.takeWinner()
		case c.completing != 0:
			r.followCompletion()
		default:
			r.dropBatch()
			return
		}
		if !r.afterTransition() {
			return
		}
	}
}

// takeWinner takes r.winner, whose path is in r.choice.
func (r *run) takeWinner() {
	w := r.winner
	t := w.transition
	if r.observed() {
		r.noteTaken()
	}
	counts := true
	if w.by == byEvent {
		r.useEvent(t, w.event)
		r.streak, counts = 0, false
	}
	switch {
	case t == nil:
		r.changePath(nil)
	case t.To == Stay:
		r.do(t)
	case t.To == SucceedTree:
		counts = false
		r.endTree(t.state.root, Succeeded, nil, t)
	case t.To == FailTree:
		counts = false
		r.endTree(t.state.root, Failed, r.causeFor(t), t)
	default:
		r.goingBack = t.To == Back
		r.changePath(t)
	}
	if counts {
		r.streak++
	}
	r.endChange()
}

// causeFor returns the cause with which a FailTree ends its tree: the one that it names, or else the pending one.
func (r *run) causeFor(t *transition) error {
	if t.With&Cause != 0 {
		r.Core.call = Call{}
		r.Core.setChange(0)
		if cause := r.Twin.(Causer).Cause(t.ID); cause != nil {
			return cause
		}
	}
	return r.Core.storedCause()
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
