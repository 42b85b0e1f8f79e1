package runtime

import (
	"context"

	"github.com/stgen/stgen/internal/engine"
)

// Handle stands for one run of one task or evaluator. It may be kept, and used from any goroutine. It goes stale
// just before that node's Exit or Stop, and then does nothing. Its methods say whether they were accepted.
// The zero Handle is stale.
type Handle engine.Handle

// Stgen makes a Handle a [Receiver].
func (h Handle) Stgen() Ref { return Ref(engine.Handle(h).Ref()) }

// Finish finishes the task at the end of its current or next turn in a tick, unless its own Tick finishes it first.
// It refuses a second call, a finished task, an evaluator and a status that is not final.
func (h Handle) Finish(status Status) bool {
	return engine.Handle(h).Finish(engine.Status(status), nil)
}

// Fail is Finish with Failed and a cause.
func (h Handle) Fail(err error) bool { return engine.Handle(h).Finish(engine.Failed, err) }

// Broadcast has the delegate broadcast at the start of the next tick, even if the task has exited by then.
// It refuses if 65,536 broadcasts already wait for that tick.
func (h Handle) Broadcast(d Delegate) bool { return engine.Handle(h).Broadcast(engine.Delegate(d)) }

// Wake asks the host for a tick.
func (h Handle) Wake() bool { return h.Broadcast(Delegate{}) }

// Context returns a context that is cancelled when the handle goes stale.
func (h Handle) Context() context.Context { return engine.Handle(h).Context() }

// Delegate is an output field through which a node signals the tree. stgen sets it before the node enters.
// A zero Delegate does nothing, and nor does one that is broadcast in another instance.
type Delegate engine.Delegate

// Broadcast at once calls the methods that active states Listen with, from the root down, and triggers their
// OnDelegate transitions.
func (d *Delegate) Broadcast(c *Context) { engine.Delegate(*d).Broadcast(c.core()) }
