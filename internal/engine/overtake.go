package engine

import "math"

// overtake takes out of the batch the events that are older than one which is about to change the path. Each first
// gets the Stay and Defer transitions below the given priority, which the scan had not reached for it. The lanes above
// lose those that they have tried.
func (r *run) overtake(e *Event, priority int8) {
	if e.source == nil && *r.Core.batchOf(0) == e {
		return
	}
	winner, again := r.winner, r.again
	r.overtakeIn(e, int(priority), false)
	r.winner, r.again = winner, again
	r.showBatchOf(r.lane)
	r.Core.SetTrigger(r.pickUp(e))
}

func (r *run) overtakeIn(e *Event, priority int, onlyTried bool) {
	if e.source != nil {
		r.overtakeIn(e.source, int(normal), true)
	}
	for older := r.olderThan(e, onlyTried); older != nil; older = r.olderThan(e, onlyTried) {
		if r.offerStays(older, priority); older.place == inBatch {
			older.overtaken = true
			r.drop(older, Overtaken)
		}
	}
}

func (r *run) olderThan(e *Event, onlyTried bool) *Event {
	for other := *r.Core.batchOf(int(e.lane)); other != nil && other.serial < e.serial; other = other.next {
		if other.tried || !onlyTried {
			return other
		}
	}
	return nil
}

// offerStays tries an event against the transitions that leave the path alone, below the given priority.
func (r *run) offerStays(e *Event, below int) {
	from, pending := r.scanStart(int(e.lane))
	for _, priority := range r.Tree.index.order.Priorities {
		if int(priority) >= below {
			continue
		}
		if priority == normal && !pending && !e.lent && e.place == inBatch {
			r.offerToRegions(e, r.regionsOf(from))
		}
		for s := from; s != nil; s = s.up {
			for _, op := range s.order.Scan {
				if t := r.Tree.index.transitions[op.ID]; op.Code == OpTryEvent && t.Priority == priority && t.keepsPath() {
					r.offerStay(e, t)
				}
			}
		}
	}
}

func (r *run) offerToRegions(e *Event, regions []*state) {
	r.lend(e, regions)
	for _, region := range regions {
		if own := r.copyIn(region.lane, e); own != nil {
			if r.offerStays(own, math.MaxInt); own.place == inBatch {
				r.drop(own, Overtaken)
			}
		}
	}
}

func (r *run) offerStay(e *Event, t *transition) {
	if e.place != inBatch || !t.listensFor(e) {
		return
	}
	c := r.Core
	r.showBatchOf(int(e.lane))
	c.call = Call{}
	if r.pickUp(e); r.tryEvent(t) {
		r.take()
	}
}
