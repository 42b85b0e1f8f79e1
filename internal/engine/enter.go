package engine

// enterChoice enters the states of r.choice that are below the leaf. Those no deeper than common are Sustained.
func (r *run) enterChoice(common int) {
	c, chosen := r.Core, r.choice
	c.to = chosen.leaf.id
	path := chosen.leaf.path
	for _, s := range path[r.leaf().depth:] {
		change := Changed
		if s.depth <= common {
			change = Sustained
		}
		if len(s.steps) == 0 && s.own&(needsBack|needsTimers) == 0 && s.Is&KeepsTime == 0 && !r.observed() {
			c.leaf = s.id
			continue
		}
		if s.own&needsBack != 0 && change == Changed && !r.goingBack {
			r.Stamps[s.Before] = Stamp(c.from)
		}
		if failed, cause := r.enterState(s, change); failed {
			r.stopEntering(s, path[max(common, s.depth)-1], cause)
			return
		}
	}
	if chosen.leaf.linksTree() {
		r.startTree(chosen.leaf.children[0], chosen.inside)
	}
}

// enterState enters a child of the leaf, and reports whether one of its counted tasks failed.
func (r *run) enterState(s *state, change Change) (failed bool, cause error) {
	c := r.Core
	c.leaf = s.id
	c.setChange(change)
	if s.Is&KeepsTime != 0 {
		r.Stamps[s.Entered] = stampAt(c.elapsed)
	}
	if r.observed() {
		r.note(Note{Kind: Entered, State: s.id, Change: change})
	}
	return r.enterSteps(s, s.steps, false, nil)
}

// enterSteps enters the remaining steps of the leaf, or clears them once one has failed.
func (r *run) enterSteps(s *state, steps []*step, failed bool, cause error) (bool, error) {
	for _, n := range steps {
		switch {
		case n.Kind == Task && r.Progress[n.Slot] != 0: // kept
		case failed:
			r.Twin.(Clearer).Clear(n.ID)
		default:
			failed, cause = r.enterOwnStep(n)
		}
	}
	if !failed && s.own&needsTimers != 0 {
		r.setTimeouts(s)
	}
	return failed, cause
}

// enterRestarting enters again the tasks that exitRestarting exited, and reports whether entering goes on.
// Below them, nodes may still run down to the given state.
func (r *run) enterRestarting(deepest *state) bool {
	r.Core.setChange(Sustained)
	for _, s := range r.leaf().path {
		var failed bool
		var cause error
		for _, n := range s.tasks {
			if r.Progress[n.Slot] != restarting {
				continue
			}
			r.Progress[n.Slot] = 0
			if failed {
				r.Twin.(Clearer).Clear(n.ID)
			} else {
				failed, cause = r.enterOwnStep(n)
			}
		}
		if failed {
			r.stopEntering(s, deepest, cause)
			return false
		}
	}
	return true
}

// enterOwnStep enters a step of a state, and reports whether it is a counted task that failed.
func (r *run) enterOwnStep(n *step) (failed bool, cause error) {
	status, cause := r.enterStep(n)
	return r.stopsEntering(n, status), cause
}

// stopsEntering says whether a step that has entered is a counted task that failed.
func (r *run) stopsEntering(n *step, status Status) bool {
	if n.Has&Counted == 0 || !status.final() {
		return false
	}
	r.judgeDue = true
	return status == Failed
}

// enterStep gives a step fresh data and, if it is a node, calls its Enter or Start.
func (r *run) enterStep(n *step) (Status, error) {
	c := r.Core
	c.call = n.call
	if n.Kind == EnterCondition {
		c.call.unstored = uint8(n.state.depth)
	} else if complete := r.Twin.Prepare(n.ID); !n.isNode() {
		return Running, nil
	} else if !complete && n.Kind == Task {
		return r.lackInput(n)
	}
	return r.callEnter(n)
}

// lackInput fails a task whose required input has no value.
func (r *run) lackInput(n *step) (Status, error) {
	r.finish(n, Failed, ErrNoValue)
	r.Progress[n.Slot] |= uncalled
	return Failed, ErrNoValue
}

// callEnter calls the Enter or Start of a node that has its data.
func (r *run) callEnter(n *step) (Status, error) {
	status := Running
	if n.Has&Enters != 0 {
		r.Core.gate &^= failing
		status = r.Twin.Enter(n.ID)
	}
	return r.afterEnter(n, status)
}

// afterEnter records what a node's Enter returned.
func (r *run) afterEnter(n *step, status Status) (Status, error) {
	if !status.final() {
		r.Progress[n.Slot] = Progress(Running)
		return Running, nil
	}
	cause := r.Core.takeFailure()
	r.finish(n, status, cause)
	return status, cause
}

// stopEntering makes a state whose task failed on entry the leaf, and exits what still runs from deepest up to it.
func (r *run) stopEntering(s, deepest *state, cause error) {
	r.Core.to = s.id
	for below := deepest; below != s; below = below.parent {
		if r.active(below) {
			r.exitState(below, Changed)
			continue
		}
		r.exitSteps(below, Changed)
		if r.Core.has(requested) {
			r.dropRequestsOf(below.tasks)
		}
		if below.Is&LinkedRoot != 0 {
			r.stopGlobals(below)
		}
	}
	r.complete(s, Failed, cause)
}
