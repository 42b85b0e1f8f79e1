package engine

// These are the joints by which a generated tick does the work of the regions in its outermost lane. It leaves a
// region's leaf in its Lane until the path changes, so a turn in which nothing happens has nothing to put back.

// BeginRegion readies a region for a tick, and returns its leaf, which is zero if it does not run.
func BeginRegion(l *Lane) StateID {
	l.tally = 0
	return l.leaf
}

// LeafOf is the leaf of a region that is not at work.
func LeafOf(l *Lane) StateID { return l.leaf }

// Park gives a region the completion that Complete has just made pending, which is that of its leaf.
func (c *Core) Park(l *Lane) {
	l.completing, l.outcome = l.leaf, c.outcome
	c.completing, c.outcome = 0, Unset
	c.flags &^= completed
}

// unpark undoes each Park, for the engine makes completions pending only once all nodes have ticked.
func (r *run) unpark() {
	for i := range r.Lanes {
		if l := &r.Lanes[i]; l.completing != 0 {
			slot := r.state(l.completing).Completion
			r.Progress[slot] &^= hadTurn
			r.Core.keepCause(slot, nil) // in place of that of a completion which never had its turn
			l.completing, l.outcome = 0, Unset
			r.Core.flags |= completed
		}
	}
}

// Offer puts an event in hand again for the next region, unless its kind is zero.
func (c *Core) Offer(event EventKind) {
	if event != 0 {
		c.offer(c.mail.Load(), event)
	}
}

func (c *Core) offer(m *mailbox, event EventKind) {
	if m.hand == 0 && m.offered == 0 {
		c.demote(m)
	} else {
		m.taken = m.taken || m.hand == 0
	}
	m.hand, m.offered = event, event
}

// demote takes back the cell that the event was given while more urgent transitions were tried.
func (c *Core) demote(m *mailbox) {
	b := m.backlog()
	c.spend(b.batch)
	b.batch, b.picked = nil, nil
	c.flags &^= batched
	c.freeRoom()
}

// BeginTurn makes a region the lane at work, and returns its leaf.
func (c *Core) BeginTurn(l *Lane) StateID {
	if c.leaf, l.tally = l.leaf, l.tally|turned; l.completing != 0 {
		c.completing, c.outcome, l.completing, l.outcome = l.completing, l.outcome, 0, Unset
		c.flags |= completed
	}
	return c.leaf
}

// IsCalm says whether nothing is left to do in a turn whose scan has found no winner.
func (c *Core) IsCalm() bool { return c.flags&^handled == busy }

// DepartIn is Depart for a region.
func (c *Core) DepartIn(l *Lane, winner Position) {
	c.Depart(winner)
	l.leaf, l.done, l.tally = 0, Unset, l.tally|atWork
}

// Round says how a region's turn goes on after a transition.
type Round uint8

// The ways in which it can.
const (
	NoRound     Round = iota // the turn is over
	FullRound                // after an event's Stay
	EventRound               // the event in hand has yet to be tried
	EngineRound              // there may be more to do than that
)

// LandIn ends a transition that a region has taken.
func (c *Core) LandIn(l *Lane, winner Position) Round {
	m := c.mail.Load()
	byEvent, again := m.trigger != 0, uint8(winner) == uint8(staysToScan)
	if byEvent {
		m.trigger = 0
	}
	if again && byEvent && c.isOnlyCompleting() { // the next round follows that, if nothing wins
		l.tally = turned
		return FullRound
	}
	if again && !byEvent || !c.endCalmChange(m) {
		return EngineRound
	}
	l.leaf, l.tally = c.leaf, turned
	if again {
		return FullRound
	}
	if byEvent {
		return NoRound
	}
	if l.tally++; m.hand != 0 {
		return EventRound
	}
	return NoRound
}

// UseEventIn is UseEvent for a region, whose next round may be compiled too.
func (c *Core) UseEventIn() {
	if m := c.mail.Load(); m.trigger != 0 {
		m.release()
	}
}

// EndTurns makes the outermost lane the one at work again, and returns the kind of the event that is left for it.
func (c *Core) EndTurns(leaf StateID) EventKind {
	c.leaf = leaf
	m := c.mail.Load()
	if m.offered != 0 {
		m.endOffer()
	}
	return m.hand
}

func (m *mailbox) endOffer() {
	if m.taken {
		m.release()
	}
	m.offered, m.taken, m.lent = 0, false, m.hand != 0
}

// FinishTurn is Finish from a position in a region's turn.
func (c *Core) FinishTurn(twin Compiled, at Position) {
	r := run{Instance: twin.Instance(), compiled: twin}
	r.locate()
	r.resumeInTurn(at)
	r.settle()
}
