package abi

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
)

// These serve a tree that has places of its own for the payloads of events.

type (
	// EventKind numbers the payload types that a tree has places for. Zero is no event.
	EventKind = engine.EventKind
	// Side is one of the two places for a payload.
	Side = engine.Side
	// EventType stands for a payload type in the tables.
	EventType = engine.EventType
	// NoPayload stands for the payload of an event that has only a tag.
	NoPayload = engine.NoPayload
)

// The kinds of event that every tree has.
const (
	OtherKind = engine.OtherKind // of a payload that has no place
	FirstKind = engine.FirstKind // of the first type that the tables list
)

// The two places for a payload.
const (
	InHand = engine.InHand // the event that transitions are tried with
	Posted = engine.Posted // the event that a sender has left for the next tick
)

// BeginPosted opens a tick in which only a posted event waits, and returns the leaf. The caller then moves the payload
// into hand. If it returns zero, as any release may, the caller must use Open.
func (c *Core) BeginPosted(dt time.Duration) StateID { return (*engine.Core)(c).BeginPosted(dt) }

// InHand is the kind of the event in hand, or zero.
func (c *Core) InHand() EventKind { return (*engine.Core)(c).InHand() }

// HasNewEvents says whether this tick has brought any event.
func (c *Core) HasNewEvents() bool { return (*engine.Core)(c).HasNewEvents() }

// HasTag says whether a tag is the wanted one, or lies below it.
func HasTag(tag, wanted string) bool { return engine.HasTag(tag, wanted) }

// SetTrigger says that the event in hand triggers the transition being tried. Zero says that it did not win.
func (c *Core) SetTrigger(kind EventKind) { (*engine.Core)(c).SetTrigger(kind) }

// TriggerKind is the kind of the triggering event, or zero.
func (c *Core) TriggerKind() EventKind { return (*engine.Core)(c).TriggerKind() }

// Brings says whether there is a triggering event whose payload matches E.
func Brings[E any](c *Core) bool { return engine.Matches[E](c.engine().Trigger()) }

// Trigger is the payload of the triggering event, or zero if there is none of that type.
func Trigger[E any](c *Core) E {
	payload, _ := engine.PayloadOf[E](c.engine().Trigger())
	return payload
}

// PayloadIn is Trigger for a type that has a place.
func PayloadIn[E any](c *Core, kind EventKind, place *E) (payload E) {
	if c.TriggerKind() == kind {
		return *place
	}
	return payload
}

// UseEvent uses up the event that has triggered a winner. It must come before the winner is taken.
func (c *Core) UseEvent() { (*engine.Core)(c).UseEvent() }

// PutDown lets go of the triggering event. It must come after a winner is taken.
func (c *Core) PutDown() { (*engine.Core)(c).PutDown() }
