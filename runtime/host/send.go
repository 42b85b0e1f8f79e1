package host

import (
	"context"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// Send is [runtime.Send], but while the queue is full it waits for room. It fails with ErrNotRunning, ErrExited or
// ctx's error, and then the event was not sent. Only a tick makes room, so the goroutine that ticks the tree must not
// call it.
func Send[E any](ctx context.Context, to runtime.Receiver, payload E) error {
	return SendEvent(ctx, to, runtime.Event[E]{Payload: payload})
}

// SendTag is [Send] for an event that has a tag and no payload.
func SendTag(ctx context.Context, to runtime.Receiver, tag string) error {
	return SendEvent(ctx, to, runtime.Event[any]{Tag: tag})
}

// SendEvent is [Send] for a whole Event.
func SendEvent[E any](ctx context.Context, to runtime.Receiver, event runtime.Event[E]) error {
	ref := engine.Ref(to.Stgen())
	for ctx.Err() == nil {
		if sent, err := engine.SendIfRoom(ref, event.Tag, event.Origin, event.Payload); sent || err != nil {
			return err
		}
		select {
		case <-ref.Room():
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
