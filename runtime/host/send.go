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
	return send(ctx, engine.Ref(to.Stgen()), event, nil)
}

func send[E any](ctx context.Context, ref engine.Ref, event runtime.Event[E], reply chan<- error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if sent, err := engine.SendIfRoom(ref, event.Tag, event.Origin, event.Payload, reply); sent || err != nil {
		return err
	}

	turn := turns.join(ref, func() chan struct{} { return make(chan struct{}, 1) })
	defer turns.leave(ref)
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
	}
	for ctx.Err() == nil {
		if sent, err := engine.SendIfRoom(ref, event.Tag, event.Origin, event.Payload, reply); sent || err != nil {
			return err
		}
		select {
		case <-ref.Room():
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// turns lines up those who wait to send to one receiver. Only the first waits for room, or each tick would wake them all.
var turns shared[engine.Ref, chan struct{}]
