package engine

// Most ticks bring at most one event, so a generated instance has two places of its own for each small payload type.
// A sender who finds no other event held writes into the Posted one, with no lock. The tick copies that to the InHand
// one, where Fire writes at once, and which is where generated code reads every payload, that of a queued event too.
// Such an event is given a cell, and becomes an ordinary one, only if the engine has need of that.

// EventKind numbers the payload types of one tree. Zero is no event.
type EventKind uint8

// The kinds that every tree has.
const (
	OtherKind EventKind = iota + 1 // of a payload that has no place
	FirstKind                      // of the first of Tree.Events
)

// MaxKinds is how many types Tree.Events may list.
const MaxKinds = int(beingPosted>>postedShift) - int(FirstKind)

// firstFilled is the first kind whose payload has any size. The generator lists the smallest first.
func (t *Tree) firstFilled() EventKind {
	kind := FirstKind
	for _, payload := range t.Events {
		if !payload.isEmpty() {
			break
		}
		kind++
	}
	return kind
}

// Side is one of the two places for a payload.
type Side uint8

// The sides.
const (
	InHand Side = iota
	Posted
)

func (c *cellOf[E]) place(in Inbox) EventKind {
	kind, payload, tag := in.Place((*E)(nil), InHand)
	if p, ok := payload.(*E); ok {
		*p = c.payload
	}
	if tag != nil {
		*tag = c.Tag
	}
	return kind
}

// isEmpty finds that E has no size, with neither reflect nor unsafe: only then can neighbours have one address.
func (TypeOf[E]) isEmpty() bool {
	var pair [2]E
	return &pair[0] == &pair[1]
}

func (TypeOf[E]) putIn(in Inbox, e *Event) {
	_, place, _ := in.Place((*E)(nil), InHand)
	*place.(*E), _ = PayloadOf[E](e)
}

func (TypeOf[E]) takeFrom(in Inbox, side Side) *Event {
	_, place, tagPlace := in.Place((*E)(nil), side)
	payload := place.(*E)
	e := newEvent(tagIn(tagPlace), "", *payload)
	if side == Posted { // the other side may still be read, and is cleared as the tick ends
		if *payload = *new(E); tagPlace != nil {
			*tagPlace = ""
		}
	}
	return e
}

// tagIn reads the place of a tag. A tree that has none is given tagged events only in cells.
func tagIn(place *string) string {
	if place == nil {
		return ""
	}
	return *place
}

// takeFrom gives a cell to the event that lies in one of the instance's places.
func (m *mailbox) takeFrom(side Side, kind EventKind) *Event {
	e := m.inbox.Instance().Tree.Events[kind-FirstKind].takeFrom(m.inbox, side)
	e.kind, e.asked = kind, side == InHand && m.hand != 0 && !m.posted
	return e
}

// handIsFree says whether a new event would be the only one. Deferred events may come back in any tick.
func (m *mailbox) handIsFree() bool { return uint8(m.hand)|uint8(m.afterMove&keepsEvents) == 0 }

// pickUp makes an event the one that transitions are tried with, and returns its kind.
func (r *run) pickUp(e *Event) EventKind {
	c := r.Core
	if c.mail.Load().hand != 0 {
		c.promote()
	}
	c.backlog().picked, e.kind = e, OtherKind
	in, ok := r.Twin.(Inbox)
	if !ok {
		return e.kind
	}
	if kind := e.cell.place(in); kind != 0 {
		e.kind = kind
		return kind
	}
	for i, t := range r.Tree.Events { // it may have been sent inside an interface
		if t.matches(e) {
			t.putIn(in, e)
			e.kind = FirstKind + EventKind(i)
		}
	}
	return e.kind
}

// pickedUp returns the event that transitions are being tried with, which there must be.
func (c *Core) pickedUp() *Event {
	if b := c.peekBacklog(); b != nil && b.picked != nil {
		return b.picked
	}
	return c.promote()
}

// putDown forgets that event.
func (c *Core) putDown() {
	m := c.mail.Load()
	if m.trigger != 0 {
		m.trigger = 0
	}
	if b := m.more.Load(); b != nil {
		b.picked = nil
	}
}

// Trigger is the event that triggered the transition being tried or taken, or nil.
func (c *Core) Trigger() *Event {
	if m := c.mail.Load(); m == nil || m.trigger == 0 {
		return nil
	}
	return c.pickedUp()
}

// promote gives a cell to the event that lies in hand in the middle of a tick, whether or not it has won yet.
func (c *Core) promote() *Event {
	m := c.mail.Load()
	b := m.backlog()
	switch {
	case m.offered != 0:
		r := run{Instance: m.inbox.Instance()}
		b.picked = r.lendHand(m)
	case m.hand == 0:
		b.picked = c.giveCell(m, m.trigger)
		c.spend(b.picked)
	default:
		e := c.giveCell(m, m.hand)
		e.place, e.lent, b.batch, b.picked = inBatch, m.lent, e, e
		m.signal.Add(1)
		m.release()
		c.flags |= batched
	}
	return b.picked
}

func (c *Core) giveCell(m *mailbox, kind EventKind) *Event {
	e := m.takeFrom(InHand, kind)
	e.fresh, e.serial = true, m.backlog().nextSerial()
	return e
}

// release takes the event in hand out of the batch.
func (m *mailbox) release() {
	if m.posted {
		m.signal.Add(-(uint32(m.hand) << postedShift))
	}
	m.hand, m.posted, m.lent = 0, false, false
}

// dropHand drops the event in hand, if there is one.
func (c *Core) dropHand() {
	if m := c.mail.Load(); m.hand != 0 {
		if !m.posted {
			m.fired |= wasDropped
		}
		m.release()
	}
}

// spill moves the events that wait in the instance's own places to the front of the queue, between ticks.
func (m *mailbox) spill() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.spillLocked()
}

func (m *mailbox) spillLocked() {
	// The signal is read under the lock, so what a sender has posted cannot be overtaken by what it then queues.
	if kind := m.signal.Load() & postedKind; kind != 0 && kind != beingPosted {
		*end(&m.backlog().waiting) = m.takeFrom(Posted, EventKind(kind>>postedShift))
		m.signal.Add(1 - kind)
	}
	if m.hand != 0 {
		*end(&m.backlog().waiting) = m.takeFrom(InHand, m.hand)
		m.signal.Add(1)
		m.hand = 0
	}
}

// NewEvents yields the tag, origin and payload of this tick's new events of type E that are still in the batch.
func NewEvents[E any](c *Core, yield func(tag, origin string, payload E) bool) {
	if m := c.mail.Load(); m != nil && m.hand != 0 && any(*new(E)) != nil { // a concrete type needs no cell to match
		if kind, payload, tag := m.inbox.Place((*E)(nil), InHand); kind == m.hand {
			yield(tagIn(tag), "", *payload.(*E))
		}
		return
	}
	for e := c.firstEvent(); e != nil; e = e.next {
		if payload, ok := PayloadOf[E](e); ok && e.fresh && !yield(e.Tag, e.Origin, payload) {
			return
		}
	}
}
