package engine

import "slices"

// Files of generated code version 1 take some transitions by themselves, and hand over to the engine at many points of
// their own. This file leads each of those into the engine's operations. Nothing else depends on it.
// Here transition 0 is the return to the root.

// Version1 is the core as those files use it.
type Version1 Core

// Follow says whether the file may follow the pending completion.
func (c *Version1) Follow() bool {
	if c.completing == 0 || c.flags != busy|completed {
		return false
	}
	c.flags = busy
	return true
}

// Leave begins a change of path, and says whether the file may make it.
func (c *Version1) Leave(to StateID) bool {
	c.from, c.to = c.leaf, to
	return c.flags == busy
}

// Strayed says whether a node has done something during the change that the file cannot follow.
func (c *Version1) Strayed() bool { return c.flags&^changeBits != busy }

// Between says that the exits are over, and that a Do may run before the target is entered.
func (c *Version1) Between(t *Tree, target StateID) {
	(*Core)(c).Exited(t.Shared(t.States[target-1].Parent, c.from))
}

// Arrive closes a tick whose transition has left the given state the leaf, unless there may be more to do.
func (c *Version1) Arrive(leaf StateID) bool {
	if c.leaf = leaf; c.Strayed() || c.mail.Load().afterMove != 0 {
		return false
	}
	c.flags, c.from, c.to, c.completing, c.outcome = 0, 0, 0, 0, Unset
	return true
}

// OldTick is a tick of such a file, at a point where the file asks for the engine.
type OldTick struct{ Twin Twin }

func (o OldTick) run() run { return run{Instance: o.Twin.Instance()} }

// Resume finishes the tick from a position that later files have too.
func (o OldTick) Resume(at Position) Status {
	r := o.run()
	r.resume(at)
	return r.settle()
}

// AtState finishes a tick that has reached a state's tasks.
func (o OldTick) AtState(id StateID) Status {
	r := o.run()
	s := r.state(id)
	own := slices.IndexFunc(s.order.Tick, func(op Op) bool { return !op.isTurn() || !r.Tree.index.steps[op.ID].global })
	if own < 0 || r.performAll(s.order.Tick[own:]) == nil {
		r.tickStates(r.leaf().path[s.depth:])
	}
	r.afterTicking()
	return r.settle()
}

// Offer is given a transition whose conditions have held, for long enough if it has For. If it wins, Offer finishes the
// tick and returns true.
func (o OldTick) Offer(transition int) bool {
	r := o.run()
	t := r.Tree.index.transitions[transition]
	r.Core.call = Call{}
	win := t.order.Win
	if len(win) > 0 && win[0].Code == OpHeld {
		win = win[1:]
	}
	if !r.winsBy(t, win, ByCondition) {
		return false
	}
	r.Core.set(following, t.onCompletion())
	r.roundsFrom(true, false)
	r.settle()
	return true
}

// Try tries a state that holds no FollowTransitions and no linked tree, and returns the leaf, or zero.
func (o OldTick) Try(s StateID) StateID {
	r := o.run()
	if !r.try(r.state(s)) {
		return 0
	}
	return r.choice.leaf.id
}

// takeOver works out what the engine would know if it had come as far in a transition as the file has.
func (o OldTick) takeOver(transition int) run {
	r := o.run()
	c, target := r.Core, r.root()
	r.setWinner(Won(transition, 0, c.to))
	t := r.winner.transition
	if t != nil {
		target = t.target
	}
	if target != nil {
		r.choice.keep = r.Tree.Shared(target.Parent, c.from)
	}
	c.set(following, t == nil || t.onCompletion())
	r.moving = moving{t, c.from}
	return r
}

func (r *run) finishOldTransition() Status {
	r.resumeTaken()
	return r.settle()
}

// WhileExiting goes on from the given state, which is the deepest that has not wholly exited.
func (o OldTick) WhileExiting(transition int, s StateID) Status {
	r := o.takeOver(transition)
	r.Core.leaf = s
	r.performAll(r.Tree.index.order.Change)
	return r.finishOldTransition()
}

// BeforeState goes on by entering the given state.
func (o OldTick) BeforeState(transition int, s StateID) Status {
	r := o.takeOver(transition)
	r.Core.leaf = r.state(s).Parent
	r.enterStates()
	return r.finishOldTransition()
}

// AfterStep goes on from a task that has been prepared, with the operation that ends its entry.
func (o OldTick) AfterStep(transition int, last Op, status Status) Status {
	r := o.takeOver(transition)
	list := r.leaf().order.Enter
	at := slices.IndexFunc(list, func(op Op) bool {
		return op.ID == last.ID && (op.Code == OpEnterTask || op.Code == OpEnterUnlessKept)
	})
	if r.returned = status; r.perform(last) && r.performAll(list[at+1:]) == nil {
		r.enterStates()
	}
	return r.finishOldTransition()
}

// AfterTransition goes on from a transition that has been taken whole.
func (o OldTick) AfterTransition(transition int) Status {
	r := o.takeOver(transition)
	return r.finishOldTransition()
}

// Unfollowed goes on from a completion that no transition of its link, or of the whole tree, follows. With stranded,
// the root has been tried as well.
func (o OldTick) Unfollowed(stranded bool) Status {
	r := o.run()
	c := r.Core
	c.call, r.winner = Call{}, winner{by: ByEnd}
	c.flags |= following
	if list := r.state(c.completing).root.order.Follow; !stranded {
		r.perform(list[len(list)-1])
	}
	r.roundsFrom(true, false)
	return r.settle()
}
