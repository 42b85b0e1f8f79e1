package engine

import "slices"

// enterStates enters the states of r.choice that are below the leaf.
func (r *run) enterStates() {
	c, leaf := r.Core, r.choice.leaf
	c.to = leaf.id
	if c.leaf == leaf.id && leaf.linksTree() { // it stays as it is, and its tree starts again
		r.perform(Op{OpStartLink, int(leaf.id)})
		return
	}
	if c.leaf == leaf.id && leaf.parallel { // a failure on entry had kept its regions from starting
		c.setChange(Changed)
		r.enterRegions(leaf)
		return
	}
	for _, s := range leaf.path[r.leaf().depth:] {
		c.At(s.id, s.holds(r.moving.from))
		if r.observed() {
			r.note(Note{Kind: Entered, State: s.id, Change: c.Change(), Resumes: r.resumes(s)})
		}
		if r.performAll(s.order.Enter) != nil {
			return
		}
	}
}

// enterStep gives a step fresh data and, if it is a node, calls its Enter or Start.
func (r *run) enterStep(n *step) Verdict {
	c := r.Core
	c.call = n.call
	if n.Kind == EnterCondition {
		c.call.unstored = uint8(n.state.depth)
	} else if n.Has&Lasts != 0 && r.resumes(n.state) {
		return Verdict{}
	} else if complete := r.Twin.Prepare(n.ID); !n.isNode() {
		return Verdict{}
	} else if !complete && n.Kind == Task {
		return r.lackInput(n)
	}
	status := Running
	if n.Has&Enters != 0 {
		status = r.Twin.Enter(n.ID)
	}
	return r.endEnter(n, status)
}

// lackInput fails a task whose required input has no value.
func (r *run) lackInput(n *step) Verdict {
	end := Verdict{Failed, ErrNoValue}
	r.finish(n, end)
	r.Progress[n.Slot] |= uncalled
	return end
}

// endEnter records what a node's Enter returned.
func (r *run) endEnter(n *step, status Status) Verdict {
	end := r.Core.verdictOf(n, status)
	if !status.final() {
		r.Progress[n.Slot] = Progress(Running)
		return Verdict{}
	}
	r.finish(n, end)
	return end
}

// failsState says whether a step that has entered is a counted task that failed. One that ended otherwise is judged
// when the change is over.
func (r *run) failsState(n *step, end Verdict) bool {
	if n.Has&Counted == 0 || !end.Status.final() {
		return false
	}
	r.Core.flags |= completed
	return end.Status == Failed
}

// goesOnEntering says whether entering goes on after a step of the leaf, and otherwise clears the later ones.
func (r *run) goesOnEntering(n *step, end Verdict) bool {
	if !r.failsState(n, end) {
		return true
	}
	steps := n.state.steps
	for _, later := range steps[slices.Index(steps, n)+1:] {
		if kept := later.Kind == Task && r.Progress[later.Slot] != 0; !kept {
			r.Twin.(Clearer).Clear(later.ID)
		}
	}
	r.stopEntering(n.state, end)
	return false
}

// enterRestarting enters again the tasks that exitRestarting exited, and reports whether entering goes on.
func (r *run) enterRestarting() bool {
	r.Core.setChange(Sustained)
	for _, s := range r.leaf().path {
		var failure Verdict
		from, to := r.describeChangeTo(s)
		for _, n := range s.tasks {
			if r.Progress[n.Slot] != restarting {
				continue
			}
			if r.Progress[n.Slot] = 0; failure.Status != Unset {
				r.Twin.(Clearer).Clear(n.ID)
			} else if end := r.enterStep(n); r.failsState(n, end) {
				failure = end
			}
		}
		switch r.Core.from, r.Core.to = from, to; {
		case failure.Status == Unset:
		case s.lane == r.lane:
			r.stopEntering(s, failure)
			return false
		case !r.hasCompleted(s): // the change is a region's, and goes on
			r.complete(s, failure)
		}
	}
	return true
}

// stopEntering makes a state whose task failed on entry the leaf, and exits what still runs below it.
func (r *run) stopEntering(s *state, failure Verdict) {
	c := r.Core
	chosen := r.state(c.to)
	c.to = s.id
	r.abandon(chosen, s)
	r.dropRequestsBelow(s)
	r.complete(s, failure)
}

// abandon exits what still runs on the paths that were to be entered, from a chosen leaf up to the given state.
func (r *run) abandon(leaf, s *state) {
	c := r.Core
	for i := len(leaf.children) - 1; i >= 0 && leaf.parallel && r.regionsOf(leaf) == nil; i-- {
		r.abandon(r.state(r.record(leaf.children[i].lane).next), leaf)
	}
	for below := leaf; below != s; below = below.parent {
		if r.active(below) {
			r.exitState(below)
			continue
		}
		// It has exited as Sustained, or was never entered. Only tasks that were being kept are left.
		c.setChange(Changed)
		for _, n := range slices.Backward(below.tasks) {
			r.exitNode(n)
		}
		if below.Is&LinkedRoot != 0 {
			r.stopGlobals(below)
		}
	}
}
