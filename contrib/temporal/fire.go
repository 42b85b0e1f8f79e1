package sttemporal

import (
	"go.temporal.io/sdk/workflow"

	"github.com/stgen/stgen/internal/durable"
	"github.com/stgen/stgen/runtime"
)

// Fire gives an event to the tree that [Run] runs, and returns when the tree has had a tick for it. Call it from an
// update handler or a [workflow.Go] function, with that function's context. It waits for Run to start the tree, and for
// the signals, results and timers that have come to have their turn.
//
// It answers as [runtime.Fire] does: nil if a transition took the event or set a timer for it, or if the event still
// waits, as a deferred one does, and [runtime.ErrUnhandled] if it was dropped or the tree is paused. If the tree has
// ended, or Run has returned, the error is [runtime.ErrNotRunning].
func Fire[E any](ctx workflow.Context, tree runtime.Machine, payload E) error {
	return FireEvent(ctx, tree, runtime.Event[E]{Payload: payload})
}

// FireTag is [Fire] for an event that has a tag and no payload.
func FireTag(ctx workflow.Context, tree runtime.Machine, tag string) error {
	return FireEvent(ctx, tree, runtime.Event[any]{Tag: tag})
}

// FireEvent is [Fire] for a whole event.
func FireEvent[E any](ctx workflow.Context, tree runtime.Machine, event runtime.Event[E]) error {
	var h *host
	err := workflow.Await(ctx, func() (hosted bool) {
		h, hosted = durable.HostOfTree(tree).(*host)
		return hosted
	})
	if err != nil {
		return err
	}
	return h.ask(ctx, func() error { return runtime.FireEvent(tree, event) })
}

// question is an event whose sender waits to hear what came of it.
type question struct {
	fire     func() error
	err      error
	answered bool
	heard    bool
}

// ask waits for the host to call fire. It does so within this workflow task, so no cancellation can come between.
func (h *host) ask(ctx workflow.Context, fire func() error) error {
	if h.retired {
		return runtime.ErrNotRunning
	}
	q := &question{fire: fire, err: runtime.ErrNotRunning}
	h.asked, h.woken = append(h.asked, q), true
	awaitPatiently(ctx, func() bool { return q.answered || h.retired })
	q.heard = true
	return q.err
}

// answer takes a step towards answering the oldest question, and says whether there is one.
func (h *host) answer() bool {
	if len(h.asked) == 0 {
		return false
	}
	h.streak = 0
	if h.clock.owed > 0 && !h.tree.IsPaused() {
		h.tick() // the event's own tick takes no time
		return true
	}
	q := h.asked[0]
	h.asked = h.asked[1:]
	q.err, q.answered = q.fire(), true
	// The sender goes on first, and so sees the tree as its event has left it.
	awaitPatiently(h.ctx, func() bool { return q.heard })
	return true
}
