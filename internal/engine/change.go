package engine

// moving is the change of path that is under way.
type moving struct {
	transition *transition // nil if none has asked for it
	from       StateID     // the leaf as the exits began, or the state that a linked tree starts in
}

// changePath moves from the active path to the one in r.choice. The transition may be nil.
func (r *run) changePath(t *transition) {
	c := r.Core
	c.from, c.to = c.leaf, r.choice.leaf.id
	r.move(t, r.Tree.index.order.Change, r.choice.inside == nil && r.choice.keep != c.to)
}

// move performs a change, by compiled code if that would do the same.
func (r *run) move(t *transition, list []Op, plain bool) {
	c := r.Core
	if c.has(unsettled) {
		c.forgetFailure()
	}
	// Compiled code does not look whether the state that exits is that of the pending completion.
	if plain && r.mayCompile() && (c.completing == 0 || c.has(following)) {
		id := 0
		if t != nil {
			id = t.ID
		}
		r.compiled.Move(Moves(id, r.choice.keep, c.to))
		return
	}
	r.moving = moving{t, c.leaf}
	r.performAll(list)
}

// restartsTasks says whether a change of path does more than exit and enter states and run a Do.
func (x *index) restartsTasks() bool { return len(x.order.Change) > len(x.order.End)+1 }

// do runs a transition's Do, if it has one.
func (r *run) do(t *transition) {
	if t != nil && t.With&Do != 0 {
		r.Core.Exited(r.Core.leaf)
		r.Twin.(Doer).Do(t.ID)
	}
}

// endChange ends a transition, or the first entry: it forgets what described the change, and judges the states.
func (r *run) endChange() {
	c := r.Core
	if c.has(following) && r.running() {
		c.endCompletion()
	}
	c.from, c.to = 0, 0
	c.flags &^= changeBits | following | goingBack
	if c.has(completed) {
		for _, s := range r.leaf().path {
			r.judge(s)
		}
	}
	c.putDown()
}
