package engine

import "slices"

// exitBelow exits states from the leaf up, until the given one is the leaf.
func (r *run) exitBelow(keep StateID) {
	for r.Core.leaf != keep {
		r.exitState(r.leaf())
	}
}

// exitState exits the leaf.
func (r *run) exitState(s *state) {
	r.Core.At(s.id, s.holds(r.Core.to))
	r.performAll(s.order.Exit)
}

func (r *run) leaveState(s *state) {
	r.Core.leaf = s.Parent
	if r.observed() {
		r.note(Note{Kind: Exited, State: s.id, Change: r.Core.Change()})
	}
}

// exitNode calls a node's Exit or Stop, if it is owed one.
func (r *run) exitNode(n *step) {
	c, owed := r.Core, r.Progress[n.Slot].Leave()
	c.Retire(uint16(n.Slot))
	if owed && n.Has&Exits != 0 {
		c.call = n.call
		if c.call.Role != RoleNone {
			c.call.Role = RoleLeaving
		}
		r.Twin.Exit(n.ID)
	}
}

func (r *run) forgetCompletion(s *state) {
	r.Progress[s.Completion] = 0
	if c := r.Core; c.completing == s.id && !c.has(following) {
		c.endCompletion()
	} else if r.record(s.lane).completing == s.id {
		r.clearPending(s.lane)
	}
}

// exitRestarting exits the unfinished tasks of untouched states that restart on every change below them.
func (r *run) exitRestarting() {
	r.Core.setChange(Sustained)
	for s := r.leaf(); s != nil && s.upTo&needsRestarts != 0; s = s.parent {
		for _, n := range slices.Backward(s.tasks) {
			if n.Has&RestartOnChildChange != 0 && r.Progress[n.Slot].IsRunning() {
				from, to := r.describeChangeTo(s)
				r.exitNode(n)
				r.Progress[n.Slot], r.Core.from, r.Core.to = restarting, from, to
			}
		}
	}
	r.Core.Exited(r.Core.leaf)
}

// describeChangeTo makes From and To those of a state's own lane, which may lie above the one that changes, and returns
// what they were.
func (r *run) describeChangeTo(s *state) (from, to StateID) {
	c := r.Core
	if from, to = c.from, c.to; s.lane != r.lane {
		c.from = r.leafOf(s.lane).id
		c.to = c.from
	}
	return from, to
}
