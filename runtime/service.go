package runtime

import (
	"time"

	"github.com/stgen/stgen/internal/calls"
	"github.com/stgen/stgen/internal/engine"
)

// ticksAtOneMoment is how often Advance ticks a tree that never comes to rest, before it lets time go on.
const ticksAtOneMoment = 100

// Advance lets the time d pass, as if the tree had been running all along, and returns the tree's status. It ticks
// with no time while an event, a request or a completion waits, then ticks to the next moment that a timer or a node's
// NextTick names, and so on, up to and including the end of d. It does not simulate frames, so its cost follows what
// falls due, and not d. A tree that never comes to rest gets 100 ticks at one moment, and time then moves on.
//
// A nodes.Async that enters meanwhile makes its call as Advance returns, and only if it is still active.
func Advance(m Machine, d time.Duration) Status {
	in := instanceOf(m)
	if in.Core.IsInert() {
		return Running
	}
	held := calls.Hold(in.Core)
	defer held.Drop() // a node may panic
	for left, ticks := max(d, 0), 0; m.IsRunning() && !m.IsPaused(); ticks++ {
		dt := engine.NextMoment(in)
		if dt == 0 && ticks >= ticksAtOneMoment {
			dt = engine.NextLaterMoment(in)
		}
		if dt > 0 {
			if left == 0 {
				break
			}
			dt, ticks = min(dt, left), 0
		}
		left -= dt
		m.Tick(dt)
	}
	held.Release()
	return m.Status()
}

// Can says whether a transition would now take the event, set a timer for it or defer it. It tests conditions and
// selects on the data as it stands, and changes nothing: no task is called, no Do runs, and the random stream is left
// as it was. It is false for a tree that is paused, a follower or not running.
//
// It is for the goroutine that owns the tree, between ticks, and panics if one of the tree's own nodes calls it.
func Can[E any](m Machine, payload E) bool { return engine.Can(instanceOf(m), "", "", payload) }

// CanTag is Can for an event that has a tag and no payload.
func CanTag(m Machine, tag string) bool {
	return engine.Can(instanceOf(m), tag, "", engine.NoPayload{})
}

// CanEvent is Can for a whole Event.
func CanEvent[E any](m Machine, event Event[E]) bool {
	return engine.Can(instanceOf(m), event.Tag, event.Origin, event.Payload)
}

// PermittedTags returns the tags that the active states name in OnTag, and for which [CanTag] holds: sorted, each once.
func PermittedTags(m Machine) []string { return engine.PermittedTags(instanceOf(m)) }

// Busy says whether an active nodes.Async or nodes.Go has yet to take the result of its call. It also looks into the
// trees that a nodes.Run runs. It is for the goroutine that owns the tree, between ticks.
func Busy(m Machine) bool { return engine.WaitsForCall(instanceOf(m)) }

func instanceOf(m Machine) engine.Instance { return engine.Ref(m.Stgen()).Instance() }
