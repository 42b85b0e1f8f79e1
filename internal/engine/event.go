package engine

import "strings"

// MaxEvents is how many events an instance holds, waiting and in the batch.
const MaxEvents = 64

// Event is a queued event. Events are reused, so one is valid only during the call that was given it.
type Event struct {
	Tag, Origin string

	cell   cell
	sample any // has the payload's dynamic type, for matching without boxing; nil if there is no payload
	lane   int
	number int64 // see Number

	fresh    bool  // new this tick
	carried  bool  // over the limit of an earlier tick
	advanced bool  // it or an older one won in this tick
	fired    []int // the transitions that it has won and shared
}

// cell is the typed home of an event and its payload.
type cell interface {
	boxed() any
	empty()
	copyInto(*mailbox) *Event
}

type cellOf[E any] struct {
	Event
	payload E
}

func (c *cellOf[E]) boxed() any { return c.payload }

func (c *cellOf[E]) empty() { c.payload = *new(E) }

func (c *cellOf[E]) copyInto(m *mailbox) *Event { return newEvent(m, c.Tag, c.Origin, c.payload) }

// lane holds the unused cells of one payload type, so that a warm queue allocates nothing.
type lane struct {
	kind   any // a nil *cellOf[E]
	sample any // a zero E; nil if E is an interface
	free   []*Event
}

func laneOf[E any](m *mailbox) int {
	for i := range m.lanes {
		if _, ok := m.lanes[i].kind.(*cellOf[E]); ok {
			return i
		}
	}
	m.lanes = append(m.lanes, lane{kind: (*cellOf[E])(nil), sample: *new(E)})
	return len(m.lanes) - 1
}

// newEvent fills a cell from the payload's lane. The caller holds the lock.
func newEvent[E any](m *mailbox, tag, origin string, payload E) *Event {
	i := laneOf[E](m)
	l := &m.lanes[i]
	var c *cellOf[E]
	if last := len(l.free) - 1; last >= 0 {
		c, l.free = l.free[last].cell.(*cellOf[E]), l.free[:last]
	} else {
		c = new(cellOf[E])
		c.cell, c.lane = c, i
	}
	c.Tag, c.Origin, c.payload, c.sample = tag, origin, payload, l.sample
	if c.sample == nil {
		c.sample = c.boxed()
	}
	return &c.Event
}

// recycle returns an event to its lane. The caller holds the lock.
func (m *mailbox) recycle(e *Event) {
	e.cell.empty()
	e.number = 0
	e.sample, e.carried, e.advanced, e.fired = nil, false, false, e.fired[:0]
	l := &m.lanes[e.lane]
	l.free = append(l.free, e)
}

// Payload returns the payload, boxed, or nil if there is none.
func (e *Event) Payload() any { return e.cell.boxed() }

// hasTag says whether the event's tag is the given one, or lies below it. Every tag lies below "".
func (e *Event) hasTag(tag string) bool {
	rest, ok := strings.CutPrefix(e.Tag, tag)
	return tag == "" || ok && (rest == "" || rest[0] == '.')
}

// EventType stands for a payload type in the tables.
type EventType interface {
	// Pointer returns a nil pointer to the type.
	Pointer() any
	matches(*Event) bool
}

// TypeOf is the EventType of E.
type TypeOf[E any] struct{}

// Pointer returns a nil *E.
func (TypeOf[E]) Pointer() any { return (*E)(nil) }

func (TypeOf[E]) matches(e *Event) bool {
	if _, ok := e.sample.(E); ok {
		return true
	}
	_, isAny := any((*E)(nil)).(*any)
	return isAny
}

// PayloadOf returns the event's payload if it matches E.
func PayloadOf[E any](e *Event) (payload E, ok bool) {
	if e == nil || !(TypeOf[E]{}).matches(e) {
		return payload, false
	}
	if c, ok := e.cell.(*cellOf[E]); ok {
		return c.payload, true
	}
	payload, _ = e.cell.boxed().(E)
	return payload, true
}

func (t *transition) listensFor(e *Event) bool {
	return (t.Event == nil || t.Event.matches(e)) && e.hasTag(t.Tag)
}

// Trigger is the event that triggered the transition being tried or taken, or nil.
func (c *Core) Trigger() *Event {
	if l := c.peekLedger(); l != nil {
		return l.trigger
	}
	return nil
}

// Batch returns the events that this tick is handling, oldest first.
func (c *Core) Batch() []*Event {
	if !c.has(batched) {
		return nil
	}
	return c.peekLedger().batch
}

// IsNew says whether the event joined the batch in this tick.
func (e *Event) IsNew() bool { return e.fresh }
