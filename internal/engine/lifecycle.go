package engine

// Start starts a tree at the given state, unless it is running.
func Start(twin Twin, target StateID) Status {
	r := run{Instance: twin.Instance()}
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
	for r.afterTransition() && c.completing != 0 {
		r.followCompletion()
	}
	status := r.settle()
	c.wake()
	return status
}

// begin forgets any earlier run, and marks the tree as running and busy.
func (r *run) begin() {
	c := r.Core
	r.Tree.prepare()
	clear(r.Progress)
	clear(r.Stamps)
	if c.self == nil { // senders read it, so it is written only once
		c.self = c
	}
	c.elapsed, c.delta = 0, 0
	c.gate = busy | c.gate&observed
	c.open()
	c.setCause(nil)
	r.syncObservers()
	c.status = Running
}

// Stop stops a running tree: at once or, from inside a node, at the next point where that is safe.
func Stop(twin Twin) {
	r := run{Instance: twin.Instance()}
	c := r.Core
	c.checkPlace()
	if !r.running() {
		return
	}
	c.gate |= stopAsked
	if c.has(busy) {
		return
	}
	c.gate |= busy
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
	if !r.running() {
		c.gate &^= busy
		return
	}
	hooks := c.abortHooks()
	r.halt(Failed, cause)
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
	c.call = Call{}
	c.setChange(0)
	r.starting = root
	found := target != nil && r.selectTarget(target) ||
		root.parent != nil && target != root && r.selectTarget(root)
	r.starting = nil
	if !found {
		r.endTree(root, Failed, ErrNoState, nil)
		return
	}
	r.enterChoice(root.depth - 1)
}

// startGlobals fetches a tree's externals and starts its globals. It reports whether the tree still runs.
func (r *run) startGlobals(root *state) bool {
	c := r.Core
	c.call = Call{}
	if root.Is&HasExternals != 0 {
		if err := r.Twin.(Provider).Provide(root.id); err != nil {
			r.endTree(root, Failed, err, nil)
			return false
		}
	}
	c.setChange(Changed)
	for _, n := range root.globals {
		status, cause := r.enterStep(n)
		if n.Has&Counted != 0 && status.final() {
			r.endTree(root, status, cause, nil)
			return false
		}
		if n.Kind == Evaluator && n.Has&Ticks != 0 {
			delta := c.delta
			c.delta = 0
			r.Twin.Tick(n.ID)
			c.delta = delta
		}
	}
	return true
}

// stopGlobals stops those of a tree's globals that were started.
func (r *run) stopGlobals(root *state) {
	r.Core.setChange(Changed)
	for i := len(root.globals) - 1; i >= 0; i-- {
		r.exitStep(root.globals[i])
	}
	if r.Core.has(requested) {
		r.dropRequestsOf(root.globals)
	}
}

// endTree ends the whole tree, a linked one or a subtree. The transition, which may be nil, is the one that ends it.
func (r *run) endTree(root *state, status Status, cause error, t *transition) {
	c, link := r.Core, root.parent
	if r.active(root) && c.from == 0 {
		c.from = c.leaf
	}
	if link == nil {
		c.to = 0
		r.exitTo(0, 0)
		r.do(t)
		r.stopGlobals(root)
		r.halt(status, cause)
		return
	}
	c.to = link.id
	r.exitTo(link.depth, link.depth)
	r.stopGlobals(root) // for a tree that ended before its root was entered
	r.do(t)
	r.complete(link, status, cause)
}

// halt leaves the tree ended, with no node called.
func (r *run) halt(status Status, cause error) {
	c := r.Core
	r.close()
	if status != Failed {
		cause = nil
	}
	c.setCause(cause)
	c.status, c.outcome = status, Unset
	c.leaf, c.from, c.to, c.completing = 0, 0, 0, 0
	c.gate = halted | busy | c.gate&observed
	if r.observed() {
		r.note(Note{Kind: Ended, Status: status, Err: c.Err()})
	}
	// An observer that was attached during this call would otherwise never hear that the tree has ended.
	r.syncObservers()
}
