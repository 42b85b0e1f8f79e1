package host

import (
	"context"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// Ask is [Send], and then waits to hear what came of the event. It returns once the tick that decided this is over:
// nil if a transition took the event or set a timer for it, and ErrUnhandled if it was dropped, as it also is when the
// tree ends first or is a follower. An event that is deferred keeps it waiting. If a node panics in the tick that took
// it, the error wraps ErrNotRunning and the tree's cause.
//
// If ctx is done first, Ask returns its error, and an event that has been sent may still be handled.
// The goroutine that ticks the tree must not call it; that one has [runtime.Fire].
func Ask[E any](ctx context.Context, m runtime.Machine, payload E) error {
	return AskEvent(ctx, m, runtime.Event[E]{Payload: payload})
}

// AskTag is [Ask] for an event that has a tag and no payload.
func AskTag(ctx context.Context, m runtime.Machine, tag string) error {
	return AskEvent(ctx, m, runtime.Event[any]{Tag: tag})
}

// AskEvent is [Ask] for a whole Event.
func AskEvent[E any](ctx context.Context, m runtime.Machine, event runtime.Event[E]) error {
	reply := make(chan error, 1)
	if err := send(ctx, engine.Ref(m.Stgen()), event, reply); err != nil {
		return err
	}
	select {
	case fate := <-reply:
		return fate
	case <-ctx.Done():
	}
	if len(reply) > 0 { // of the two, the answer says more
		return <-reply
	}
	return ctx.Err()
}
