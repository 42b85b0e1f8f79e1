package engine

import "slices"

// These functions finish a tick that a generated route has begun. Transition 0 is the return to the root.

// takeOver works out what the engine would know if it had come as far as the route has, and returns the transition.
func (r *run) takeOver(id int) (t *transition) {
	c, target := r.Core, r.root()
	if id != 0 {
		t = r.Tree.index.transitions[id]
		target = t.target
	}
	if r.following = t == nil || t.onCompletion(); t == nil || t.On != OnEvent {
		r.streak = 1
	}
	r.choice = choice{leaf: &r.Tree.index.states[c.to]}
	if target != nil && target.holds(c.from) {
		r.choice.sustained = target.depth
	}
	return t
}

// WhileExiting goes on from the given state, which is the deepest that has not wholly exited.
func WhileExiting(twin Twin, transition int, s StateID) Status {
	r := run{Instance: twin.Instance()}
	r.Core.leaf = s
	r.goOnChanging(r.takeOver(transition))
	return r.arrive()
}

// BeforeState goes on by entering the given state.
func BeforeState(twin Twin, transition int, s StateID) Status {
	r := run{Instance: twin.Instance()}
	r.takeOver(transition)
	r.Core.leaf = r.Tree.index.states[s].Parent
	r.enterChoice(r.common().depth)
	return r.arrive()
}

// WithoutInput goes on from a task that has been prepared, and lacks a required input.
func WithoutInput(twin Twin, transition, step int) Status {
	r := run{Instance: twin.Instance()}
	r.takeOver(transition)
	n := r.Tree.index.steps[step]
	status, cause := r.lackInput(n)
	return r.goOnEntering(n, status, cause)
}

// AfterEnter goes on from a task whose Enter has returned the given status.
func AfterEnter(twin Twin, transition, step int, status Status) Status {
	r := run{Instance: twin.Instance()}
	r.takeOver(transition)
	n := r.Tree.index.steps[step]
	status, cause := r.afterEnter(n, status)
	return r.goOnEntering(n, status, cause)
}

func (r *run) goOnEntering(n *step, status Status, cause error) Status {
	s, common := n.state, r.common().depth
	rest := s.steps[slices.Index(s.steps, n)+1:]
	if failed, cause := r.enterSteps(s, rest, r.stopsEntering(n, status), cause); failed {
		r.stopEntering(s, r.choice.leaf.path[max(common, s.depth)-1], cause)
	} else {
		r.enterChoice(common)
	}
	return r.arrive()
}

// AfterTransition goes on from a transition that has been taken whole.
func AfterTransition(twin Twin, transition int) Status {
	r := run{Instance: twin.Instance()}
	r.takeOver(transition)
	return r.arrive()
}

func (r *run) arrive() Status {
	r.endChange()
	return r.finishTick()
}

// Unfollowed goes on from a completion that no transition of the whole tree follows.
func Unfollowed(twin Twin) Status {
	r := run{Instance: twin.Instance()}
	r.Core.call, r.following = Call{}, true
	r.unfollowed(r.root())
	return r.finishTick()
}

// Stranded ends a tree that has nothing to follow its completion, and whose root a route has failed to select.
func Stranded(twin Twin) Status {
	r := run{Instance: twin.Instance()}
	r.following = true
	r.endTree(r.root(), Failed, ErrNoState, nil)
	return r.settle()
}

// EndLink ends a subtree or a linked tree: by a transition or, for 0, because none follows the pending completion.
// It returns true if a route may follow the completion of the linking state, and otherwise finishes the tick.
func EndLink(twin Twin, transition int) bool {
	r := run{Instance: twin.Instance()}
	c := r.Core
	c.call = Call{}
	if transition == 0 {
		r.following = true
		r.unfollowed(r.Tree.index.states[c.completing].root)
	} else {
		r.offer(r.Tree.index.transitions[transition])
	}
	if !r.announceCompletion() {
		r.settle()
		return false
	}
	if c.completing == c.leaf && c.storedCause() == nil && c.takeUp() {
		return true
	}
	r.rounds(false)
	r.settle()
	return false
}
