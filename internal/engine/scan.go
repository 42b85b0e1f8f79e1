package engine

import "math"

// scan is one search for a transition to take.
type scan struct {
	from     *state // the deepest state whose transitions count
	full     bool
	priority int8
	there    uint64 // the states, by depth, whose remaining OnTick transitions are skipped
}

// scan looks for a winner, and leaves it in r.winner and its path in r.choice. Only a full scan tries requests and
// OnTick transitions.
func (r *run) scan(full bool) bool {
	c := r.Core
	sc := scan{from: r.leaf(), full: full}
	if c.completing != 0 {
		sc.from = &r.Tree.index.states[c.completing]
	}
	needs := sc.from.upTo
	requests := full && c.has(requested)
	events := needs&needsEventScan != 0 && c.has(batched)
	direct := events || full && needs&needsTickScan != 0 || c.has(marked)
	timers := needs&needsTimers != 0 && r.anyDue(sc.from)
	if !requests && !direct && !timers {
		return false
	}
	c.call = Call{}
	nextRequest := 0
	for _, sc.priority = range r.Tree.index.priorities {
		if requests && r.tryRequests(&nextRequest, sc.priority) ||
			direct && r.scanTransitions(&sc, events) ||
			timers && r.scanTimers(&sc) {
			return true
		}
	}
	return requests && r.tryRequests(&nextRequest, math.MinInt8)
}

// scanTransitions tries the transitions of one priority with the oldest event that any of them listens for, and then
// the event transitions with each younger event.
func (r *run) scanTransitions(sc *scan, events bool) bool {
	var batch []*Event
	if events {
		batch = r.Core.Batch()
	}
	oldest := 0
	// With one event there is nothing to choose: if no transition listens for it, none will take it.
	for oldest < len(batch)-1 && !sc.listensFor(batch[oldest]) {
		oldest++
	}
	for s := sc.from; s != nil; s = s.parent {
		for _, t := range s.scanned {
			if t.Priority == sc.priority && r.tryTransition(sc, t, batch, oldest) {
				return true
			}
		}
	}
	for i := oldest + 1; i < len(batch); i++ {
		for s := sc.from; s != nil; s = s.parent {
			for _, t := range s.scanned {
				if t.Priority == sc.priority && t.On == OnEvent && r.tryEvent(t, batch[i], i) {
					return true
				}
			}
		}
	}
	return false
}

func (sc *scan) listensFor(e *Event) bool {
	for s := sc.from; s != nil; s = s.parent {
		for _, t := range s.scanned {
			if t.Priority == sc.priority && t.On == OnEvent && t.listensFor(e) {
				return true
			}
		}
	}
	return false
}

func (r *run) tryTransition(sc *scan, t *transition, batch []*Event, event int) bool {
	switch t.On {
	case OnTick:
		return sc.full && r.tryTick(sc, t)
	case OnEvent:
		return event < len(batch) && r.tryEvent(t, batch[event], event)
	default:
		return r.takeMark(t) && !r.timerIsSet(t) && r.conditionsHold(t) && r.wins(t, byMark)
	}
}

func (r *run) tryTick(sc *scan, t *transition) bool {
	state := uint64(1) << (t.state.depth - 1)
	switch {
	case sc.there&state != 0:
	case r.timerIsSet(t):
	case !r.conditionsHold(t):
	case r.isThere(t):
		sc.there |= state
	case t.With&For == 0:
		return r.wins(t, byCondition)
	default:
		span, _ := r.Twin.(Delayer).Delay(t.ID)
		if r.Core.Held(&r.Stamps[t.Stamp], span) {
			return r.wins(t, byCondition)
		}
		return r.decline(t, NotHeldLongEnough, "")
	}
	r.restartCount(t)
	return false
}

// isThere says whether an OnTick transition names an active state below its own.
func (r *run) isThere(t *transition) bool {
	return t.mayBeThere && r.active(t.target) && !r.decline(t, AlreadyThere, "")
}

func (r *run) tryEvent(t *transition, e *Event, i int) bool {
	if !t.listensFor(e) || r.timerIsSet(t) && r.noteTimerIsSet(t, e) || e.hasFired(t) {
		return false
	}
	l := r.Core.peekLedger()
	l.trigger = e
	if r.conditionsHold(t) && r.wins(t, byEvent) {
		r.winner.event = i
		return true
	}
	l.trigger = nil
	return false
}

func (r *run) conditionsHold(t *transition) bool {
	failed := r.firstFalse(t.If)
	return failed == nil || r.decline(t, ConditionFalse, failed.Text)
}

// wins says whether a transition that has triggered, and whose conditions hold, is to be taken now.
func (r *run) wins(t *transition, by winnerKind) bool {
	if t.With&After != 0 && by != byTimer && r.setDelay(t) || !r.canReach(t) {
		return false
	}
	r.winner = winner{transition: t, by: by}
	return true
}

func (r *run) canReach(t *transition) bool {
	return r.selectDestination(t) || r.decline(t, Unreachable, "")
}

// decline tells observers why a transition does not win, and returns false.
func (r *run) decline(t *transition, why Reason, text string) bool {
	if r.observed() {
		r.noteRefusal(t.state, t, why, text)
	}
	return false
}
