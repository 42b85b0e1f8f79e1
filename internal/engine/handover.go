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

// Unfollowed goes on from a completion that no transition of its tree or subtree follows.
func Unfollowed(twin Twin) Status {
	r := run{Instance: twin.Instance()}
	r.Core.call, r.following = Call{}, true
	r.unfollowed(r.Tree.index.states[r.Core.completing].root)
	return r.finishTick()
}
