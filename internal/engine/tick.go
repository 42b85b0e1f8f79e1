package engine

import "time"

// Tick runs a whole tick.
func Tick(twin Twin, dt time.Duration) Status {
	var r run
	r.join(twin)
	if r.beginTick(dt) {
		r.tickAll()
	}
	return r.Core.status
}

// open begins a tick that compiled code could not begin by itself. It returns the leaf if compiled code can go on
// from here, and otherwise runs the whole tick and returns zero.
func open(twin Compiled, dt time.Duration) StateID {
	r := run{Instance: twin.Instance(), compiled: twin}
	if !r.beginTick(dt) {
		return 0
	}
	// A twin that is no Scanner tries its transitions as it ticks, with no look at what else waits.
	harmless := handled
	if _, ok := twin.(Scanner); ok {
		harmless |= batched | requested | marked
	}
	if c := r.Core; c.flags&^harmless == busy && c.completing == 0 && !c.isFollower() {
		return c.leaf
	}
	r.tickAll()
	return 0
}

// beginTick moves time on and takes in what waits. It reports whether there is a tick to run.
func (r *run) beginTick(dt time.Duration) bool {
	c := r.Core
	c.checkIdle()
	if !r.running() || c.has(paused) || c.IsInert() {
		if m := c.peek(); m != nil && m.hand != 0 {
			m.spill()
		}
		r.syncObservers()
		return false
	}
	c.occupy()
	c.delta = max(dt, 0)
	if c.has(behind) {
		r.catchUp()
	}
	m := c.mail.Load()
	signal := m.signal.Load()
	if signal&observersChanged != 0 {
		r.syncObservers()
	}
	c.elapsed = AddTime(c.elapsed, c.delta)
	if signal&anyEvents != 0 || m.hand != 0 {
		r.takeEvents(m)
	}
	if signal&handleCalled != 0 {
		r.takeHandleCalls(m)
	}
	return true
}

// tickAll runs the rest of a tick that has just begun.
func (r *run) tickAll() {
	r.tickStates(r.leaf().path)
	r.afterTicking()
	r.settle()
}

// tickStates gives the nodes of the given states their turns.
func (r *run) tickStates(path []*state) {
	for _, s := range path {
		if r.performAll(s.order.Tick) != nil {
			return
		}
	}
}

// haltsAt says whether the ticking stops short of a state's tasks, because its completion is still pending.
func (r *run) haltsAt(s *state) bool {
	if s.id != r.Core.completing {
		return false
	}
	r.passOver(s.tasksFrom)
	return true
}

// turn gives a node its turn, and reports whether ticking goes on.
func (r *run) turn(n *step, tick bool) bool {
	status := Running
	if tick && r.Progress[n.Slot].IsRunning() {
		r.Core.call = n.call
		status = r.Twin.Tick(n.ID)
	}
	return !status.final() && !r.Core.has(handled) || r.endTurn(n, status)
}

// endTurn finishes a task if its Tick or its handle says so, and reports whether ticking goes on.
func (r *run) endTurn(n *step, status Status) bool {
	c := r.Core
	if !r.Progress[n.Slot].IsRunning() {
		return true
	}
	end := c.verdictOf(n, status)
	if !status.final() && c.Finishing(uint16(n.Slot)) {
		end = c.takeFinish(n.Slot, false)
	}
	if !end.Status.final() {
		return true
	}
	r.finish(n, end)
	switch s := n.state; {
	case n.Has&Counted == 0:
		return true
	case n.global:
		r.endTree(s, end, nil)
		r.endChange()
		return false
	case r.Progress[s.Completion] != 0:
		return true
	case end.Status == Failed:
		r.complete(s, end)
	case !r.judge(s):
		return true
	}
	r.passOver(n.Slot + 1)
	return false
}

// passOver notes the nodes, from the given slot on, that this tick will not reach.
func (r *run) passOver(from int) {
	r.tellMissedEvents(from)
	for s := range r.statesAtWork {
		for _, op := range s.order.Tick {
			if op.Code != OpTick {
				continue
			}
			if n := r.Tree.index.steps[op.ID]; n.Slot >= from && r.Progress[n.Slot].IsRunning() {
				r.Progress[n.Slot] |= passedOver
				r.Core.flags |= behind
			}
		}
	}
}

// catchUp forgets which nodes the last tick passed over.
func (r *run) catchUp() {
	for i := range r.Progress {
		r.Progress[i] &^= passedOver
	}
	r.Core.flags &^= behind
}

// afterTicking runs the rest of a tick once the nodes have had their turns.
func (r *run) afterTicking() {
	if r.Core.isFollower() {
		r.endFollowersTick()
	} else if r.announceCompletion() {
		r.callTriggers()
		r.afterTriggers()
	}
}

// callTriggers calls TriggerTransitions in the lane at work, and below it unless a completion is pending.
func (r *run) callTriggers() {
	leaf := r.leaf()
	for i := len(r.regionsOf(leaf)) - 1; i >= 0 && r.Core.completing == 0; i-- {
		o := r.stepInto(leaf.children[i])
		r.callTriggers()
		r.stepOut(o)
	}
	for s := leaf; s != nil && s.upTo&needsTriggers != 0; s = s.up {
		r.performAll(s.order.Trigger)
	}
}

func (r *run) callTrigger(n *step) {
	if r.Progress[n.Slot].IsRunning() {
		r.Core.call = n.call
		r.Twin.(Triggerer).TriggerTransitions(n.ID)
	}
}

// afterTriggers runs the rounds of a tick.
func (r *run) afterTriggers() {
	c := r.Core
	if !r.goesOn() {
		return
	}
	if c.has(requested) {
		r.readyRequests()
	}
	if c.has(marked) {
		r.readyMarks()
	}
	r.beginRounds()
	r.rounds(true)
}
