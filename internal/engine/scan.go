package engine

import "math"

// scan is one search for a transition to take.
type scan struct {
	from     *state // the deepest state whose transitions count
	there    uint64 // the states, by depth, whose remaining OnTick transitions are skipped
	priority int8
	ticks    bool // OnTick transitions are tried
	above    int  // requests of this priority or more have been tried, in a lane with regions
}

func (s *state) depthBit() uint64 { return 1 << (s.depth - 1) }

// beginScan returns the state from which a scan goes up.
func (r *run) beginScan() *state {
	c := r.Core
	r.scan = scan{from: r.leaf(), above: math.MaxInt}
	if c.completing != 0 {
		r.scan.from = r.state(c.completing)
	}
	c.call = Call{}
	return r.scan.from
}

// find makes a round's scan, and leaves the winner in r.winner. Only a full one tries requests and OnTick transitions.
func (r *run) find(full bool) bool {
	c := r.Core
	if !full && c.completing != 0 {
		return false
	}
	from := r.beginScan()
	if from.parallel && c.completing == 0 && r.regionsOf(from) != nil {
		return r.findWithRegions(full)
	}
	if r.onlyFollows {
		return false
	}
	requests := full && c.has(requested)
	events := from.upTo&needsEventScan != 0 && c.hasBatch()
	ticks := full && from.upTo&needsTickScan != 0
	direct := events || ticks || c.has(marked)
	timers := from.upTo&needsTimers != 0 && r.anyDue(from)
	if !requests && !direct && !timers {
		return false
	}
	nextRequest := 0
	for _, r.scan.priority = range r.Tree.index.order.Priorities {
		if requests && r.tryRequests(&nextRequest, r.scan.priority) ||
			direct && r.scanTransitions(events, ticks) ||
			timers && r.scanTimers() {
			return true
		}
	}
	return requests && r.tryRequests(&nextRequest, math.MinInt8)
}

// findWithRegions is find for a lane whose regions are to have turns.
func (r *run) findWithRegions(full bool) bool {
	c := r.Core
	if r.onlyFollows {
		return r.giveTurns(nil, false) == scanHasWinner
	}
	for _, r.scan.priority = range r.Tree.index.order.Priorities {
		if r.turnsUnderWay && r.scan.priority > normal {
			continue
		}
		if !r.turnsUnderWay && full && r.tryOtherRequests(r.scan.priority) {
			return true
		}
		if r.scan.priority != normal {
			if r.scanTransitions(c.hasBatch(), full) {
				return true
			}
		} else if end := r.scanWithRegions(full); end != scanGoesOn {
			return end == scanHasWinner || r.find(full)
		}
		if r.scanTimers() {
			return true
		}
	}
	return full && r.tryOtherRequests(math.MinInt8)
}

// findTimer ends a scan that has tried all but the timers.
func (r *run) findTimer() bool {
	if from := r.beginScan(); from.upTo&needsTimers == 0 || !r.anyDue(from) {
		return false
	}
	for _, r.scan.priority = range r.Tree.index.order.Priorities {
		if r.scanTimers() {
			return true
		}
	}
	return false
}

// scanTransitions tries the transitions of one priority with the oldest event that any of them listens for, and then
// the event transitions with each younger event.
func (r *run) scanTransitions(events, ticks bool) bool {
	c, scanner := r.Core, r.scanner()
	r.scan.ticks = ticks
	if !events {
		return r.scanPath(scanner, 0)
	}
	if kind := c.mail.Load().hand; kind != 0 && scanner != nil {
		return r.scanPath(scanner, kind)
	}
	e := c.firstEvent()
	// If nothing else is tried among them, events that nothing listens for need not be passed over.
	for (ticks || c.has(marked)) && e.next != nil && !r.anyListensFor(e) {
		e = e.next
	}
	for ; e != nil; e, r.scan.ticks = e.next, false {
		if r.scanPath(scanner, r.pickUp(e)) {
			return true
		}
	}
	return false
}

// scanner returns the compiled scan, if it can make this one.
func (r *run) scanner() Scanner {
	if !r.mayCompile() || r.scan.from.id != r.Core.leaf || r.lane != 0 {
		return nil
	}
	scanner, _ := r.compiled.(Scanner)
	return scanner
}

// scanPath tries the transitions of one priority from the leaf up, with the event that has been picked up, if any.
func (r *run) scanPath(scanner Scanner, event EventKind) bool {
	if scanner != nil {
		at := scanner.Scan(r.scan.priority, event, r.scan.ticks)
		if at != 0 {
			r.setWinner(at)
		} else {
			r.Core.call = Call{} // or a target that it failed to reselect would be reselected by the next winner
		}
		return at != 0
	}
	for s := r.scan.from; s != nil; s = s.up {
		for _, op := range s.order.Scan {
			if r.Tree.index.transitions[op.ID].Priority == r.scan.priority && (event != 0 || op.Code != OpTryEvent) && !r.perform(op) {
				return true
			}
		}
	}
	return false
}

func (r *run) anyListensFor(e *Event) bool {
	for s := r.scan.from; s != nil; s = s.up {
		for _, op := range s.order.Scan {
			if t := r.Tree.index.transitions[op.ID]; op.Code == OpTryEvent && t.Priority == r.scan.priority && t.listensFor(e) {
				return true
			}
		}
	}
	return false
}

func (r *run) tryTick(t *transition) bool {
	if !r.scan.ticks {
		return false
	}
	stop := r.firstUnmet(t, t.order.Hold)
	if stop == nil {
		return r.winsBy(t, t.order.Win, ByCondition)
	}
	if stop.Code == OpNotThere {
		r.scan.there |= t.state.depthBit()
	}
	if t.With&For != 0 {
		r.Stamps[t.Stamp] = 0
	}
	return false
}

func (r *run) tryEvent(t *transition) bool {
	c := r.Core
	e := c.pickedUp()
	if !t.listensFor(e) {
		return false
	}
	c.SetTrigger(e.kind)
	if r.wins(t, ByEvent) {
		return true
	}
	c.SetTrigger(0)
	return false
}

// wins says whether a transition that has triggered is to be taken now.
func (r *run) wins(t *transition, by WinnerKind) bool {
	return r.firstUnmet(t, t.order.Hold) == nil && r.winsBy(t, t.order.Win, by)
}

// winsBy makes a transition the winner, unless one of the operations stops.
func (r *run) winsBy(t *transition, list []Op, by WinnerKind) bool {
	if r.firstUnmet(t, list) != nil {
		return false
	}
	r.winner = winner{transition: t, by: by, due: r.due}
	return true
}

// firstUnmet performs some of a transition's operations. If one stops, it tells observers and returns that one.
func (r *run) firstUnmet(t *transition, list []Op) *Op {
	stop := r.performAll(list)
	if stop != nil && r.observed() {
		r.noteUnmet(t.state, t, *stop)
	}
	return stop
}
