package engine

import (
	"cmp"
	"slices"
)

type request struct {
	slot     int // of the task or evaluator that made it, or noSlot
	to       StateID
	priority int8
	ready    bool // it was made before this tick's rounds began
}

const noSlot = -1

// manyRequests is how many requests wait before one that is the same as another is merged with it.
const manyRequests = 64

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
	if b := c.backlog(); len(b.requests) < manyRequests || !slices.Contains(b.requests, q) {
		b.requests = append(b.requests, q)
	}
	c.flags |= requested
	if !c.has(busy) { // or else the host is woken as the call ends, if the request still waits by then
		c.wake()
	}
}

// readyRequests lets this tick's scans see the requests made so far, and puts them in the order of a scan.
func (r *run) readyRequests() {
	requests := r.Core.backlog().requests
	for i := range requests {
		requests[i].ready = true
	}
	if len(requests) > 1 {
		slices.SortStableFunc(requests, func(a, b request) int { return cmp.Compare(b.priority, a.priority) })
	}
}

// laneOf returns the lane that a request belongs to.
func (r *run) laneOf(q request) int {
	if target := r.stateOrNil(q.to); target != nil && target.lane != 0 {
		return r.activeLaneOf(target)
	}
	return 0
}

func (r *run) anyRequestBelow(lane int) bool {
	return lane == 0 || slices.ContainsFunc(r.Core.backlog().requests, func(q request) bool { return r.rootOf(lane).holds(q.to) })
}

// tryRequests tries the lane's ready requests from the next one down to the given priority. A winner is dropped with
// the others, since it ends the full rounds.
func (r *run) tryRequests(next *int, least int8) bool {
	for b := r.Core.backlog(); *next < len(b.requests); *next++ {
		q := b.requests[*next]
		if !q.ready || q.priority < least {
			break
		}
		if r.laneOf(q) == r.lane && r.tryRequest(q) {
			r.endFullRounds(true)
			return true
		}
	}
	return false
}

// tryOtherRequests is tryRequests for a scan in which the turns of regions take theirs out of the list.
func (r *run) tryOtherRequests(least int8) bool {
	above := r.scan.above
	if r.scan.above = int(least); !r.Core.has(requested) {
		return false
	}
	next := slices.IndexFunc(r.Core.backlog().requests, func(q request) bool { return int(q.priority) < above })
	return next >= 0 && r.tryRequests(&next, least)
}

func (r *run) tryRequest(q request) bool {
	if r.observed() {
		r.note(Note{Kind: Requested, State: q.to, Priority: q.priority})
	}
	target := r.stateOrNil(q.to)
	if target == nil || !r.selectAfresh(target) {
		return false
	}
	r.winner = winner{by: ByRequest, target: target, priority: q.priority}
	s := r.putOffBy()
	if s != nil && r.observed() {
		r.noteWinner(Note{Kind: PutOff, To: s.id, Aim: r.choice.leaf.id})
	}
	return s == nil
}

func (r *run) dropRequests(drop func(request) bool) {
	b := r.Core.backlog()
	left := b.requests[:0]
	for _, q := range b.requests {
		if !drop(q) {
			left = append(left, q)
		}
	}
	b.requests = left
	r.Core.set(requested, len(left) > 0)
}

// dropRequestsBelow forgets the requests of the tasks of the states below the given one, which have exited.
func (r *run) dropRequestsBelow(s *state) {
	if !r.Core.has(requested) {
		return
	}
	l := r.Tree.index.lanes[r.lane]
	first := l.root
	if s.id != l.root.Parent {
		if len(s.children) == 0 {
			return
		}
		first = s.children[0]
	}
	r.dropRequests(func(q request) bool { return first.tasksFrom <= q.slot && q.slot < l.slotsTo })
}
