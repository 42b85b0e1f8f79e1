package engine

import (
	"slices"
	"sync"
)

// MaxEvents is how many events an instance holds, waiting and in the batch.
const MaxEvents = 64

// Event is a queued event. Events are reused, so one is valid only during the call that was given it.
type Event struct {
	Tag, Origin string

	next   *Event // in whichever list it stands
	cell   cell
	sample any // has the payload's dynamic type, for matching without boxing; nil if there is no payload
	eventState
	fired []int  // the transitions that it has won and shared
	few   [8]int // room for those
}

// eventState is what an event forgets when it is reused.
type eventState struct {
	number int64     // see Number
	serial uint64    // rises in the order sent
	kind   EventKind // once it has been picked up
	lane   uint16
	place  place

	fresh      bool // new this tick
	carried    bool // over from an earlier tick
	advanced   bool // it or an older one won in this tick
	behindMove bool // an older one changed the path in this tick
	recalled   bool // it came back to the batch in this tick
	tried      bool // in this tick, by the Normal transitions of a lane that has regions
	putOffBy   StateID

	// Of an event and the copies that regions are lent.
	source    *Event
	copies    uint16
	lent      bool // the regions of its lane have had it
	taken     bool // in its lane or below
	owed      bool // its lane is to try it, once no region has it
	overtaken bool // its lane is done with it, even if a region exits with it

	// Of an original.
	deferred bool // it no longer counts towards the queue's size
	asked    bool // a Fire waits to hear whether it is dropped, and no transition has taken or timed it

	reply chan<- error // with room for its fate, until that is decided; nil unless another goroutine waits for it
}

// cell is the typed home of an event and its payload.
type cell interface {
	boxed() any
	clone() *Event
	place(Inbox) EventKind
	recycle()
}

type cellOf[E any] struct {
	Event
	pool    *pool
	payload E
}

// pool holds the unused cells of one payload type, for the whole process.
type pool struct {
	sync.Pool
	sample any // a zero payload; nil if its type is an interface
}

// pools holds a *pool for a nil pointer to each payload type.
var pools sync.Map

func poolOf[E any]() *pool {
	p, known := pools.Load((*E)(nil))
	if !known {
		p, _ = pools.LoadOrStore((*E)(nil), &pool{sample: *new(E)})
	}
	return p.(*pool)
}

// NoPayload stands for the payload of an event that has only a tag.
type NoPayload struct{}

func newEvent[E any](tag, origin string, payload E) *Event {
	if _, none := any((*E)(nil)).(*NoPayload); none {
		return fill[any](poolOf[any](), tag, origin, nil)
	}
	return fill(poolOf[E](), tag, origin, payload)
}

func fill[E any](from *pool, tag, origin string, payload E) *Event {
	c, _ := from.Get().(*cellOf[E])
	if c == nil {
		c = &cellOf[E]{pool: from}
		c.cell, c.fired = c, c.few[:0]
	}
	c.Tag, c.Origin, c.payload, c.sample = tag, origin, payload, from.sample
	if c.sample == nil {
		c.sample = c.boxed()
	}
	return &c.Event
}

func (c *cellOf[E]) boxed() any { return c.payload }

func (c *cellOf[E]) clone() *Event { return fill(c.pool, c.Tag, c.Origin, c.payload) }

func (c *cellOf[E]) recycle() {
	c.Tag, c.Origin, c.payload, c.sample = "", "", *new(E), nil
	c.next, c.eventState, c.fired = nil, eventState{}, c.fired[:0]
	c.pool.Put(c)
}

// Payload returns the payload, boxed, or nil if there is none.
func (e *Event) Payload() any { return e.cell.boxed() }

// IsNew says whether the event joined the batch in this tick.
func (e *Event) IsNew() bool { return e.fresh }

func (e *Event) hasFired(transition int) bool { return slices.Contains(e.fired, transition) }

// HasTag says whether an event's tag is the wanted one, or lies below it. Every tag lies below "".
func HasTag(tag, wanted string) bool {
	n := len(wanted)
	return n == 0 || len(tag) >= n && tag[:n] == wanted && (len(tag) == n || tag[n] == '.')
}

// EventType stands for a payload type in the tables.
type EventType interface {
	// Pointer returns a nil pointer to the type.
	Pointer() any
	isEmpty() bool
	matches(*Event) bool
	putIn(Inbox, *Event)
	takeFrom(Inbox, Side) *Event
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

// Matches says whether there is an event, and its payload matches E.
func Matches[E any](e *Event) bool { return e != nil && (TypeOf[E]{}).matches(e) }

// PayloadOf returns the event's payload if it matches E.
func PayloadOf[E any](e *Event) (payload E, ok bool) {
	if !Matches[E](e) {
		return payload, false
	}
	if c, ok := e.cell.(*cellOf[E]); ok {
		return c.payload, true
	}
	payload, _ = e.cell.boxed().(E)
	return payload, true
}

func (t *transition) listensFor(e *Event) bool {
	return (t.Event == nil || t.Event.matches(e)) && HasTag(e.Tag, t.Tag)
}
