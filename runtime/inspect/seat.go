package inspect

import "github.com/stgen/stgen/runtime/trace"

// seat is one client's view of one instance.
type seat struct {
	client *client
	watch  *watch

	behind   bool // the client has yet to be told how the instance stands
	lost     int
	stepping bool
	holds    bool
}

// offer queues a record if there is room, or if the client is to hold the tree there.
func (s *seat) offer(r trace.Record) {
	why := s.reasonToHold(r)
	if why == "" && (s.lost > 0 || len(s.client.queue) >= maxWaiting) {
		s.lost++
		s.fallBehind()
		return
	}
	s.catchUp()
	s.client.push(r)
	if why != "" {
		s.holds, s.stepping = true, false
		r.Kind, r.Reason, r.Event, r.To = trace.Held, why, nil, ""
		r.Leaves, r.Sustained, r.Resumed = nil, false, false
		s.client.push(r)
	}
}

func (s *seat) reasonToHold(r trace.Record) trace.Reason {
	switch r.Kind {
	case trace.Entered, trace.Exited, trace.Taken, trace.Settled:
		if s.client.breaksAt(r) {
			return trace.ReasonBreakpoint
		} else if s.stepping {
			return trace.ReasonStep
		}
	case trace.Followed: // all that a transition of a FollowTransitions state ever is
		if s.client.breaksAt(r) {
			return trace.ReasonBreakpoint
		}
	case trace.Ended:
		s.stepping = false
	default:
	}
	return ""
}

func (s *seat) fallBehind() {
	if !s.behind {
		s.behind = true
		s.client.behind[s] = struct{}{}
		s.client.nudge()
	}
}

// catchUp tells a client that is behind what it lost, and how the instance stands.
func (s *seat) catchUp() {
	if s.behind {
		s.sayLost()
		s.client.push(s.watch.standing()...)
	}
}

func (s *seat) sayLost() {
	if s.lost > 0 {
		s.client.push(s.watch.stamp(trace.Record{Kind: trace.Lost, Count: s.lost}))
	}
	s.behind, s.lost = false, 0
	delete(s.client.behind, s)
}

// sayLast ends what the client hears of the instance.
func (s *seat) sayLast(kind trace.Kind) {
	s.sayLost()
	s.client.push(s.watch.stamp(trace.Record{Kind: kind}))
	if s.client.removals++; s.client.removals > maxRemovals {
		s.client.end()
	}
}

// release lets go of the tree, if this client holds it.
func (s *seat) release() {
	if s.holds {
		s.holds = false
		s.client.push(s.watch.stamp(trace.Record{Kind: trace.Released}))
	}
}
