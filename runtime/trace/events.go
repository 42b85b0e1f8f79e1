package trace

import (
	"maps"
	"reflect"

	"github.com/stgen/stgen/internal/engine"
)

// eventBook holds what is known of the events being handled, by number.
type eventBook map[int64]*bookedEvent

type bookedEvent struct {
	Event
	delayed bool // a timer keeps a copy
}

// fill sets the event of a record.
func (b eventBook) fill(r *Record, n engine.Note, values *renderer) {
	e := b[n.Event.Number()]
	if e == nil {
		e = &bookedEvent{Event: describeEvent(n.Event, values)}
		// An event that found the queue full is not heard of again, and a paused tree may never settle.
		if n.Reason != engine.QueueFull {
			b[e.ID] = e
		}
	}
	r.Event = &e.Event
	switch {
	case r.Kind == Timer && n.Transition.On != engine.OnEvent:
		r.Event = nil // it only entered the state
	case r.Kind == Timer:
		e.delayed = true
	case r.Kind == Dropped && e.delayed && r.Reason != ReasonEnded:
		r.Reason = ReasonDelayed
	}
}

func describeEvent(e *engine.Event, values *renderer) Event {
	event := Event{ID: e.Number(), Tag: clip(e.Tag), Origin: clip(e.Origin)}
	if payload := reflect.ValueOf(e.Payload()); payload.IsValid() {
		event.Type = typeName(payload.Type())
		if values.detail != none {
			event.Payload = values.render(payload)
		}
	}
	return event
}

// keepTimed forgets all events but those that have set a timer and are yet to be dropped. Another is described afresh.
func (b eventBook) keepTimed(in engine.Instance) {
	maps.DeleteFunc(b, func(number int64, e *bookedEvent) bool { return !e.delayed || !in.HasEvent(number) })
}
