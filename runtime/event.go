package runtime

import (
	"iter"

	"github.com/stgen/stgen/internal/engine"
)

// Event is a payload with an optional tag and origin.
type Event[E any] struct {
	Tag     string // dotted: a transition that listens for "a.b" also hears "a.b.c"
	Origin  string // who sent it, for readers and traces; no transition looks at it
	Payload E
}

// Send queues an event for the next tick. To a tree or a Handle it is safe from any goroutine.
// It fails with ErrQueueFull, ErrNotRunning or ErrExited, and never blocks.
func Send[E any](to Receiver, payload E) error {
	if v, inbox := vacancy(to.Stgen()); inbox != nil {
		kind, place, _ := inbox.Place((*E)(nil), engine.Posted)
		switch p, ok := place.(*E); {
		case !ok:
		case signal(v, kind):
			wake(v)
			return nil
		case reserve(v):
			*p = payload
			v.Publish(kind)
			return nil
		}
	}
	return engine.Send(engine.Ref(to.Stgen()), "", "", payload)
}

// SendTag is Send for an event that has a tag and no payload.
func SendTag(to Receiver, tag string) error {
	return engine.Send(engine.Ref(to.Stgen()), tag, "", engine.NoPayload{})
}

// SendEvent is Send for a whole Event.
func SendEvent[E any](to Receiver, event Event[E]) error {
	return engine.Send(engine.Ref(to.Stgen()), event.Tag, event.Origin, event.Payload)
}

// Events yields this tick's new events of type E that no transition has used up yet, oldest first.
// An interface type matches every payload that implements it, and any matches every event.
func Events[E any](c *Context) iter.Seq[Event[E]] {
	return func(yield func(Event[E]) bool) {
		engine.NewEvents(c.core(), func(tag, origin string, payload E) bool { return yield(Event[E]{tag, origin, payload}) })
	}
}
