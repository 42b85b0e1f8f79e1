package engine

import (
	"cmp"
	"slices"
)

type request struct {
	to       StateID
	priority int8
	ready    bool // it was made before this tick's rounds began
	slot     int  // of the task or evaluator that made it, or noSlot
}

const noSlot = -1

// Request asks for a transition on behalf of the host.
func (c *Core) Request(to StateID, priority int8) {
	c.checkPlace()
	c.request(request{to: to, priority: priority, slot: noSlot})
}

// RequestFromNode asks for a transition on behalf of the node being called.
func (c *Core) RequestFromNode(to StateID, priority int8) {
	slot := noSlot
	if c.call.Role != RoleNone {
		slot = int(c.call.Slot)
	}
	c.request(request{to: to, priority: priority, slot: slot})
}

func (c *Core) request(q request) {
	if c.status != Running {
		return
	}
	l := c.ledger()
	l.requests = append(l.requests, q)
	c.gate |= requested
	if !c.has(busy) { // or else settle wakes the host, if the request still waits by then
		c.wake()
	}
}

// readyRequests lets this tick's scans see the requests made so far, and puts them in the order of a scan.
func (r *run) readyRequests() {
	requests := r.Core.ledger().requests
	for i := range requests {
		requests[i].ready = true
	}
	slices.SortStableFunc(requests, func(a, b request) int { return cmp.Compare(b.priority, a.priority) })
}

// tryRequests tries the ready requests from the next one down to the given priority, and takes out a winner.
func (r *run) tryRequests(next *int, least int8) bool {
	l := r.Core.ledger()
	for ; *next < len(l.requests); *next++ {
		q := l.requests[*next]
		if !q.ready || q.priority < least {
			break
		}
		if r.observed() {
			r.note(Note{Kind: Requested, State: q.to, Priority: q.priority})
		}
		if target := r.stateOrNil(q.to); target != nil && r.selectTarget(target) {
			l.requests = slices.Delete(l.requests, *next, *next+1)
			r.Core.set(requested, len(l.requests) > 0)
			r.winner = winner{by: byRequest}
			return true
		}
	}
	return false
}

func (r *run) dropRequests(drop func(request) bool) {
	l := r.Core.ledger()
	l.requests = slices.DeleteFunc(l.requests, drop)
	r.Core.set(requested, len(l.requests) > 0)
}

// dropRequestsOf forgets the requests that the given nodes made.
func (r *run) dropRequestsOf(steps []*step) {
	r.dropRequests(func(q request) bool {
		return slices.ContainsFunc(steps, func(n *step) bool { return n.isNode() && n.Slot == q.slot })
	})
}
