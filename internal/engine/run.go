package engine

// run is one call into the engine: an instance, and what the call has found so far. It lives on the stack.
type run struct {
	Instance

	choice    choice
	winner    winner
	starting  *state // the root of the tree whose first selection is under way
	streak    int    // transitions in a row that no event won
	newEvents bool
	following bool // the transition under way follows the pending completion
	goingBack bool // the transition under way is a Back
	judgeDue  bool // a counted task finished as it entered
}

func (r *run) leaf() *state { return &r.Tree.index.states[r.Core.leaf] }

func (r *run) root() *state { return &r.Tree.index.states[Root] }

func (r *run) stateOrNil(id StateID) *state {
	if id == 0 || int(id) >= len(r.Tree.index.states) {
		return nil
	}
	return &r.Tree.index.states[id]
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

// firstFalse tests conditions in order, and returns the first that fails.
func (r *run) firstFalse(conditions []Condition) *Condition {
	for i := range conditions {
		if !r.Twin.Test(conditions[i].ID) {
			return &conditions[i]
		}
	}
	return nil
}

// goesOn ends the tree if a node has asked for that, and says whether it still runs.
func (r *run) goesOn() bool {
	if r.Core.gate&stopAsked != 0 {
		r.stop()
	}
	return r.Core.status == Running
}

func (r *run) stop() {
	if r.running() {
		r.endTree(r.root(), Stopped, nil, nil)
	}
}

// settle ends a call into the engine.
func (r *run) settle() Status {
	c := r.Core
	if r.goesOn() && c.has(marked) {
		c.set(marked, r.anyMarks())
	}
	c.call = Call{}
	if r.observed() {
		r.note(Note{Kind: Settled, State: c.leaf, Status: c.status})
	}
	if l := c.peekLedger(); l != nil && len(l.spent) > 0 {
		c.annex.Load().recycleEvents()
	}
	c.gate &^= busy | failing
	if c.has(requested) {
		c.wake()
	}
	return c.status
}
