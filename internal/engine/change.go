package engine

// changePath moves from the active path to the one in r.choice. The transition may be nil.
func (r *run) changePath(t *transition) {
	r.Core.from, r.Core.to = r.Core.leaf, r.choice.leaf.id
	r.goOnChanging(t)
}

// common returns the deepest state that is on both paths of the change under way.
func (r *run) common() *state {
	s := &r.Tree.index.states[r.Core.from]
	for !s.holds(r.choice.leaf.id) {
		s = s.parent
	}
	return s
}

// goOnChanging makes the change under way, of whose exits some may have been made.
func (r *run) goOnChanging(t *transition) {
	common := r.common()
	untouched := common.depth
	if r.choice.sustained != 0 {
		untouched = min(untouched, r.choice.sustained-1)
	}
	r.exitTo(untouched, common.depth)
	restarts := r.leaf().upTo&needsRestarts != 0
	if restarts {
		r.exitRestarting()
	}
	r.do(t)
	if !restarts || r.enterRestarting(common) {
		r.enterChoice(common.depth)
	}
}

// do runs a transition's Do, if it has one.
func (r *run) do(t *transition) {
	if t != nil && t.With&Do != 0 {
		r.Core.call = Call{}
		r.Core.setChange(0)
		r.Twin.(Doer).Do(t.ID)
	}
}

// endChange ends a transition, or the first entry: it judges the states that were entered, and forgets what
// described the change.
func (r *run) endChange() {
	c := r.Core
	c.from, c.to = 0, 0
	c.setChange(0)
	if r.following && r.running() {
		c.endCompletion()
	}
	r.following, r.goingBack = false, false
	if r.judgeDue {
		r.judgeDue = false
		for _, s := range r.leaf().path {
			r.judge(s)
		}
	}
	if l := c.peekLedger(); l != nil {
		l.trigger = nil
	}
}
