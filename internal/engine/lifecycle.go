package engine

import "slices"

// Start starts a tree at the given state, unless it is running.
func Start(twin Twin, target StateID) Status {
	var r run
	r.join(twin)
	c := r.Core
	c.checkIdle()
	if r.running() {
		return Running
	}
	r.begin()
	if r.observed() {
		r.note(Note{Kind: Started, State: target})
	}
	r.startTree(r.root(), r.stateOrNil(target))
	r.endChange()
	if r.onlyFollows = true; c.isFollower() {
		r.holdCompletions()
	} else if r.afterTransition() {
		r.rounds(false)
	}
	status := r.settle()
	c.wake()
	return status
}

// begin forgets any earlier run, and marks the tree as running and busy.
func (r *run) begin() {
	c := r.Core
	r.Tree.refuseIfStale()
	r.Tree.prepare()
	clear(r.Progress)
	clear(r.Stamps)
	clear(r.Lanes)
	if c.self == nil { // senders read it, so it is written only once
		c.self = c
	}
	c.resetTime()
	c.flags = busy | c.flags&observed
	c.openMailbox()
	c.setCause(nil)
	r.syncObservers()
	c.status = Running
}

// Stop stops a running tree: at once or, from inside a node, at the next point where that is safe.
func Stop(twin Twin) {
	var r run
	r.join(twin)
	c := r.Core
	c.checkPlace()
	if !r.running() || c.IsInert() {
		return
	}
	c.flags |= stopAsked
	if c.has(busy) {
		return
	}
	c.occupy()
	r.syncObservers()
	r.settle()
	c.wake()
}

// Restart stops a tree and starts it at its root.
func Restart(twin Twin) Status {
	twin.Instance().Core.checkIdle()
	Stop(twin)
	return Start(twin, Root)
}

// Abort ends a tree Failed and calls no node. It is for a tree that a panic has left in the middle of a call.
func Abort(in Instance, cause error) {
	r := run{Instance: in}
	c := r.Core
	c.checkPlace()
	if !r.running() || c.IsInert() {
		c.flags &^= busy
		return
	}
	hooks := c.abortHooks()
	r.halt(Verdict{Failed, cause})
	clear(r.Lanes)
	c.retractAnswers()
	r.settle()
	for _, hook := range hooks {
		hook(cause)
	}
	c.wake()
}

// startTree starts the whole tree or a linked one, and selects and enters a path in it. A linked tree falls back on
// its root if the target is nil or cannot be selected.
func (r *run) startTree(root, target *state) {
	if !r.startGlobals(root) {
		return
	}
	c := r.Core
	c.Exited(root.Parent)
	r.starting = root
	found := target != nil && r.selectAfresh(target) ||
		target != nil && target != root && r.resumes(target) && r.selectNearest(target.parent, root) ||
		root.parent != nil && target != root && r.selectAfresh(root)
	r.starting = nil
	if !found {
		r.endTree(root, Verdict{Failed, ErrNoState}, nil)
		return
	}
	c.to = r.choice.leaf.id
	r.move(nil, onlyEnter, root.parent != nil && r.choice.inside == nil && !r.Tree.index.order.RestartsTasks())
}

var onlyEnter = []Op{{Code: OpEnterStates}}

// startGlobals fetches a tree's externals and starts its globals. It reports whether the tree still runs.
func (r *run) startGlobals(root *state) bool {
	c := r.Core
	c.call = Call{}
	if root.Is&HasExternals != 0 {
		if err := r.Twin.(Provider).Provide(root.id); err != nil {
			r.endTree(root, Verdict{Failed, err}, nil)
			return false
		}
	}
	c.setChange(Changed)
	for _, n := range root.globals {
		if end := r.enterStep(n); n.Has&Counted != 0 && end.Status.final() {
			r.endTree(root, end, nil)
			return false
		}
		r.tickAtStart(n)
	}
	return true
}

// tickAtStart gives an evaluator that has just started a tick of no time.
func (r *run) tickAtStart(n *step) {
	if c := r.Core; n.Kind == Evaluator && n.Has&Ticks != 0 {
		delta := c.delta
		c.delta = 0
		r.Twin.Tick(n.ID)
		c.delta = delta
	}
}

// stopGlobals stops those of a tree's globals that were started.
func (r *run) stopGlobals(root *state) {
	r.Core.setChange(Changed)
	for _, n := range slices.Backward(root.globals) {
		if n.isNode() {
			r.exitNode(n)
		}
	}
	if r.Core.has(requested) {
		r.dropRequests(func(q request) bool {
			return slices.ContainsFunc(root.globals, func(n *step) bool { return n.isNode() && n.Slot == q.slot })
		})
	}
}

// takeEnd takes a SucceedTree or a FailTree.
func (r *run) takeEnd(t *transition) {
	end := Verdict{Status: Succeeded}
	if t.To == FailTree {
		end = Verdict{Failed, r.causeFor(t)}
	}
	r.endTree(t.state.root, end, t)
}

// endTree ends the whole tree, a linked one or a subtree. The transition, which may be nil, is the one that ends it.
func (r *run) endTree(root *state, end Verdict, t *transition) {
	c, link, entered := r.Core, root.parent, r.active(root)
	if entered && c.from == 0 {
		c.from = c.leaf
	}
	c.to, r.choice = root.Parent, choice{leaf: link, keep: root.Parent}
	if entered {
		r.move(t, r.Tree.index.order.End, link != nil && !r.Tree.index.order.RestartsTasks())
	}
	if link == nil || !entered { // a linked tree's globals stop as its root exits
		r.stopGlobals(root)
	}
	if link == nil {
		r.halt(end)
	} else {
		r.complete(link, end)
	}
}

// halt leaves the tree ended, with no node called.
func (r *run) halt(end Verdict) {
	c := r.Core
	r.closeMailbox()
	if end.Status != Failed {
		end.Cause = nil
	}
	c.setCause(end.Cause)
	c.status, c.outcome = end.Status, Unset
	c.leaf, c.from, c.to, c.completing = 0, 0, 0, 0
	c.flags = busy | unsettled | c.flags&observed
	if r.observed() {
		r.note(Note{Kind: Ended, Status: end.Status, Err: c.Err()})
	}
	// An observer that was attached during this call would otherwise never hear that the tree has ended.
	r.syncObservers()
}
