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
				r.exitNode(n)
				r.Progress[n.Slot] = restarting
			}
		}
	}
	r.Core.Exited(r.Core.leaf)
}
