package engine

import "time"

// Tick runs a whole tick from the tables.
func Tick(twin Twin, dt time.Duration) Status {
	r := run{Instance: twin.Instance()}
	c := r.Core
	c.checkIdle()
	if !r.running() || c.has(paused) {
		r.syncObservers()
		return c.status
	}
	c.gate |= busy
	c.delta = max(dt, 0)
	if c.has(behind) {
		r.catchUp()
	}
	a := c.annex.Load()
	signal := a.signal.Load()
	if signal&observersChanged != 0 {
		r.syncObservers()
	}
	c.elapsed = AddTime(c.elapsed, c.delta)
	if signal&heldEvents != 0 {
		r.takeEvents(a)
	}
	if signal&handleCalled != 0 {
		r.takeHandleCalls(a)
	}
	r.tickNodes(0)
	return r.afterTicking()
}

// tickNodes gives each node on the path its turn, from the given slot on.
func (r *run) tickNodes(from int) {
	for _, s := range r.leaf().path {
		if len(s.globals) > 0 && !r.turns(s.globals, from) {
			return
		}
		if s.id == r.Core.completing {
			r.passOver(s.tasksFrom)
			return
		}
		if len(s.tasks) > 0 && !r.turns(s.tasks, from) {
			return
		}
	}
}

// turns gives nodes their turns, and reports whether ticking goes on.
func (r *run) turns(steps []*step, from int) bool {
	c := r.Core
	for _, n := range steps {
		if n.Slot < from || !n.isNode() || !r.Progress[n.Slot].IsRunning() {
			continue
		}
		status := Running
		if n.Has&Ticks != 0 && (n.Has&OnlyOnEvents == 0 || r.newEvents) {
			c.call = n.call
			c.gate &^= failing
			status = r.Twin.Tick(n.ID)
		}
		if (status.final() || c.has(handled)) && !r.endTurn(n, status) {
			return false
		}
	}
	return true
}

// endTurn finishes a task if its Tick or its handle says so, and reports whether ticking goes on.
func (r *run) endTurn(n *step, status Status) bool {
	c := r.Core
	cause := c.takeFailure()
	if !status.final() && c.has(handled) {
		status, cause = c.annex.Load().takeFinish(n.Slot, false)
	}
	if !status.final() {
		return true
	}
	if status != Failed {
		cause = nil
	}
	r.finish(n, status, cause)
	switch s := n.state; {
	case n.Has&Counted == 0:
		return true
	case n.global:
		r.endTree(s, status, cause, nil)
		r.endChange()
		return false
	case r.Progress[s.Completion] != 0:
		return true
	case status == Failed:
		r.complete(s, Failed, cause)
	case !r.judge(s):
		return true
	}
	r.passOver(n.Slot + 1)
	return false
}

// passOver notes the nodes, from the given slot on, that this tick will not reach.
func (r *run) passOver(from int) {
	for s := r.leaf(); s != nil; s = s.parent {
		for _, steps := range [...][]*step{s.tasks, s.globals} {
			for _, n := range steps {
				if n.Slot >= from && n.ticksEveryFrame() && r.Progress[n.Slot].IsRunning() {
					r.Progress[n.Slot] |= passedOver
					r.Core.gate |= behind
				}
			}
		}
		if s.tasksFrom < from {
			return
		}
	}
}

// catchUp forgets which nodes the last tick passed over.
func (r *run) catchUp() {
	for i := range r.Progress {
		r.Progress[i] &^= passedOver
	}
	r.Core.gate &^= behind
}

// afterTicking runs the rest of a tick once the nodes have had their turns.
func (r *run) afterTicking() Status {
	c := r.Core
	if !r.announceCompletion() {
		return r.settle()
	}
	if r.leaf().upTo&needsTriggers != 0 {
		r.callTriggers()
		if !r.goesOn() {
			return r.settle()
		}
	}
	if c.has(requested) {
		r.readyRequests()
	}
	if c.has(marked) {
		r.readyMarks()
	}
	r.rounds(true)
	return r.settle()
}

// announceCompletion makes the next completion pending, if there is one and none is, between the two points where a
// Stop from inside takes effect. It reports whether the tree still runs.
func (r *run) announceCompletion() bool {
	if !r.goesOn() {
		return false
	}
	if r.Core.has(completed) && r.Core.completing == 0 {
		r.nextCompletion()
	}
	return r.goesOn()
}

func (r *run) callTriggers() {
	for s := r.leaf(); s != nil; s = s.parent {
		for _, steps := range [...][]*step{s.tasks, s.globals} {
			for i := len(steps) - 1; i >= 0; i-- {
				if n := steps[i]; n.Has&Triggers != 0 && r.Progress[n.Slot].IsRunning() {
					r.Core.call = n.call
					r.Twin.(Triggerer).TriggerTransitions(n.ID)
				}
			}
		}
	}
}
