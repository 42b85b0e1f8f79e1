package engine

// run is one call into the engine: an instance, and what the call has found so far. It lives on the stack.
type run struct {
	Instance
	compiled Compiled // the twin's own phases, or nil if it has none or they are not to be used

	scan     scan
	choice   choice
	winner   winner
	moving   moving
	starting *state // the root of the tree whose first selection is under way
	streak   int    // transitions in a row that no event won
	again    bool   // the transition just taken lets the next round be full
	returned Status // by the node that compiled code has just called
}

// join begins a call. Compiled phases are used only if the given twin has them itself.
func (r *run) join(twin Twin) {
	r.Instance = twin.Instance()
	r.compiled, _ = twin.(Compiled)
}

// mayCompile says whether a compiled phase may stand in for the engine's. Those tell observers nothing.
func (r *run) mayCompile() bool { return r.compiled != nil && !r.observed() }

func (r *run) state(id StateID) *state { return &r.Tree.index.states[id] }

func (r *run) leaf() *state { return r.state(r.Core.leaf) }

func (r *run) root() *state { return r.state(Root) }

func (r *run) stateOrNil(id StateID) *state {
	if id == 0 || int(id) >= len(r.Tree.index.states) {
		return nil
	}
	return r.state(id)
}

func (r *run) active(s *state) bool { return s.holds(r.Core.leaf) }

func (r *run) running() bool { return r.Core.status == Running }

// callOf describes a call to a node that has been entered.
func (r *run) callOf(n *step) Call {
	c := n.call
	if c.Role == RoleTask && !r.Progress[n.Slot].IsRunning() {
		c.Role = RoleOnlooker
	}
	return c
}

// goesOn ends the tree if a node has asked for that, and says whether it still runs.
func (r *run) goesOn() bool {
	if r.Core.flags&stopAsked != 0 {
		r.stop()
	}
	return r.Core.status == Running
}

func (r *run) stop() {
	if r.running() {
		r.endTree(r.root(), Verdict{Status: Stopped}, nil)
	}
}

// settle ends a call into the engine.
func (r *run) settle() Status {
	c := r.Core
	if r.goesOn() && c.has(marked) {
		c.set(marked, r.anyMarks())
	}
	if r.observed() {
		c.call = Call{}
		r.note(Note{Kind: Settled, State: c.leaf, Status: c.status})
	}
	c.rest()
	return c.status
}

// rest tidies up after a call that may have reached nodes, and leaves the instance idle.
func (c *Core) rest() {
	if c.has(unsettled) {
		c.forgetFailure()
		c.recycleEvents()
		c.sendAnswers()
	}
	c.call = Call{}
	c.flags &^= busy | unsettled
	if c.has(requested) {
		c.wake()
	}
}
