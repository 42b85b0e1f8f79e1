package runtime

import "github.com/stgen/stgen/internal/engine"

// Fire handles an event at once: it is [Send] and then Tick(0), for the goroutine that owns the tree. It returns
// Send's error, or ErrUnhandled if the event was dropped and no transition had taken it or set a timer for it.
// An event that still waits after that tick gives nil. A paused tree is sent nothing, and gives ErrUnhandled.
//
// Like Tick, it panics if it is called from one of the tree's own nodes; those use Send.
func Fire[E any](m Machine, payload E) error {
	ref := m.Stgen()
	if inbox := freeHand(ref); inbox != nil {
		kind, place, _ := inbox.Place((*E)(nil), engine.InHand)
		if p, ok := place.(*E); ok {
			*p = payload
			takeInHand(ref, kind)
			m.Tick(0)
			return answer(ref)
		}
	}
	return fire(m, "", "", payload)
}

// FireTag is Fire for an event that has a tag and no payload.
func FireTag(m Machine, tag string) error { return fire(m, tag, "", engine.NoPayload{}) }

// FireEvent is Fire for a whole Event.
func FireEvent[E any](m Machine, event Event[E]) error {
	return fire(m, event.Tag, event.Origin, event.Payload)
}

func fire[E any](m Machine, tag, origin string, payload E) error {
	ref := m.Stgen()
	if err := engine.Hand(engine.Ref(ref), tag, origin, payload); err != nil {
		return err
	}
	m.Tick(0)
	return answer(ref)
}
