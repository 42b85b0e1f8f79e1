package engine

// moving is the change of path that is under way.
type moving struct {
	transition *transition // nil if none has asked for it
	from       StateID     // the leaf as the exits began, or the state that a linked tree starts in
}

// aim says whether the winner changes a path. If it ends a tree, the path that this leaves is put in r.choice.
func (r *run) aim() bool {
	var root *state
	switch w, t := &r.winner, r.winner.transition; {
	case w.detours:
		return true
	case w.by == ByEnd:
		completed := r.state(r.Core.completing)
		if root = completed.root; root.lane != completed.lane {
			return false // it has come to the root of its region first
		}
	case t == nil || t.changesPath():
		return true
	case t.keepsPath():
		return false
	default:
		root = t.state.root
	}
	r.choice = choice{leaf: r.state(root.Parent), keep: root.Parent}
	return true
}

// carryOut makes the winner's change of path, in the lane that it leads to. If that is not below the lane at work,
// it leaves this to the lane above.
func (r *run) carryOut() {
	if !r.aim() {
		r.finishRegion()
		return
	}
	switch lane := r.choice.leaf.lane; {
	case lane == r.lane:
		r.carryOutHere()
	case r.rootOf(r.lane).holds(r.rootOf(lane).id):
		o := r.stepInto(r.rootOf(lane))
		r.carryOutHere()
		r.stepOut(o)
	default:
		r.leadsOut = true
	}
}

func (r *run) carryOutHere() {
	switch w, t := &r.winner, r.winner.transition; {
	case w.detours:
		r.changePath(nil)
	case w.by == ByEnd:
		r.endUnfollowed()
	case t == nil || t.changesPath():
		r.changePath(t)
	default:
		r.takeEnd(t)
	}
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
	r.markChanged(c.from)
	l := r.record(r.lane)
	l.setTriedDepth(min(l.triedDepth(), r.state(r.choice.keep).depth))
	// Compiled code can forget no pending completion but one of its own making, nor resume a visit.
	settled := c.completing == 0 || c.has(following) && r.state(c.completing).lane == r.lane
	if plain && r.mayCompile() && settled && c.visit().leaf == 0 {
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

// markChanged notes that the path of the lane at work is changing, and what its leaf was.
func (r *run) markChanged(from StateID) {
	l := r.record(r.lane)
	if !l.has(changed) {
		l.before = from
	}
	l.tally, l.done = l.tally|changed|turned, Unset
}

// RestartsTasks says whether a change of path does more than exit and enter states and run a Do.
func (o *Order) RestartsTasks() bool { return len(o.Change) > len(o.End)+1 }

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
		r.judgeLane(0)
	}
	c.putDown()
	if x := c.peekExtras(); x != nil {
		if x.visit = (visit{}); len(x.holds) > 0 {
			r.overtakeStranded()
		}
	}
	for lane := 0; lane <= len(r.Lanes); lane++ {
		if l := r.record(lane); l.has(changed) {
			l.tally = l.tally&^changed | r.record(r.lane).tally&movedByEvent // what moves a lane moves the regions that it changes
			r.afterMove(lane, l.before)
		}
	}
}

func (r *run) judgeLane(lane int) {
	for _, s := range r.pathOf(lane) {
		if s.own&needsCompletion != 0 {
			r.judge(s)
		}
		for _, region := range r.regionsOf(s) {
			r.judgeLane(region.lane)
		}
	}
}

// afterMoves is what must follow a change of path in one instance. While there is any, compiled code ends no such tick.
type afterMoves uint8

const (
	keepsEvents afterMoves = 1 << iota
	tellsChanges
)

func (r *run) afterMove(lane int, from StateID) {
	c := r.Core
	if c.mail.Load().afterMove&keepsEvents != 0 {
		r.recall(lane)
	}
	if c.mail.Load().afterMove&tellsChanges != 0 {
		c.tellChange(from, r.leafOf(lane).id)
	}
}

// OnChange sets the function that is told of each change of a lane's path. Nil removes it.
func (c *Core) OnChange(f func(from, to StateID)) {
	if f == nil && c.peek() == nil {
		return
	}
	m := c.mailbox()
	if m.extras().onChange = f; f != nil {
		m.afterMove |= tellsChanges
	} else {
		m.afterMove &^= tellsChanges
	}
}

func (c *Core) tellChange(from, to StateID) {
	c.call = Call{}
	c.extras().onChange(from, to)
}
