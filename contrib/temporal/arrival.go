package sttemporal

import (
	"go.temporal.io/sdk/workflow"

	"github.com/stgen/stgen/internal/durable"
)

// arrival is a kind of history event that ends a wait.
type arrival int

const (
	unknown arrival = iota
	aSignal
	aResult
	theTimer
	aCancellation
)

// awaitFirst waits for an arrival or for the condition, and says which came first.
//
// The SDK applies all the events of a workflow task before any workflow code runs. The one trace of their order is that
// a Selector which was blocked takes the branch of the first.
func (h *host) awaitFirst(condition func() bool) (first arrival) {
	selector := workflow.NewSelector(h.ctx)
	onReceive := func(c workflow.ReceiveChannel, kind arrival) {
		selector.AddReceive(c, func(workflow.ReceiveChannel, bool) { first = kind })
	}
	onReady := func(f workflow.Future, kind arrival) {
		// AddFuture panics for a Future of the user's own type. The condition sees that one instead.
		defer func() { _ = recover() }()
		selector.AddFuture(f, func(workflow.Future) { first = kind })
	}

	if done := h.ctx.Done(); done != nil {
		onReceive(done, aCancellation)
	}
	onReceive(h.inbox.channel, aSignal)
	// A timer for a frame says nothing of whether a signal has met the tree's deadline.
	if h.clock.reaches(durable.NextDeadline(h.tree)) {
		onReady(h.clock.timer, theTimer)
	}
	for _, j := range h.jobs {
		if j.isAwaited() && !h.spinning() {
			onReady(j.future, aResult)
		}
	}

	met, meet := workflow.NewFuture(h.ctx)
	onReady(met, unknown)
	waiting := true
	workflow.Go(h.ctx, func(ctx workflow.Context) {
		meet.SetError(workflow.Await(ctx, func() bool { return !waiting || condition() }))
	})
	selector.Select(h.ctx)
	waiting = false
	return first
}
