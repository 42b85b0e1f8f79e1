// Package stored is all that contrib/sqlstore knows of this module beyond its public API. That module has versions of
// its own, and an old one may be built with a newer release of this, so the names here may never change.
package stored

import (
	"context"
	"time"

	"github.com/stgen/stgen/internal/calls"
	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// Calls are those of nodes.Async and nodes.Go that a tree has asked for, and that are held back.
type Calls struct{ holder *calls.Holder }

// HoldCalls holds back every call of a tree that has not started, and of the trees that it runs.
func HoldCalls(m runtime.Machine) Calls { return Calls{calls.Hold(instance(m).Core)} }

// ByKey returns the calls of the active tasks. One that has no key yet is given a new one, which snapshots keep.
func (c Calls) ByKey(newKey func() string) map[string]Call {
	all := map[string]Call{}
	for _, held := range c.holder.Calls() {
		if held.Key == "" {
			held.Key = newKey()
		}
		all[held.Key] = Call{held}
	}
	return all
}

// Complete gives the result of a call that has been made to the task of this tree whose call has the same key, if any.
func (c Calls) Complete(made Call) {
	for _, held := range c.holder.Calls() {
		if held.Key == made.held.Key && held.Adopt(made.held.Work) {
			c.holder.Remove(held)
		}
	}
}

// Call is one of those calls.
type Call struct{ held *calls.Held }

// Make makes the call on this goroutine, and keeps its result. A panic is a result. If no task has taken the value by
// the time that ctx is done, it is discarded.
func (c Call) Make(ctx context.Context) { c.held.Do(ctx) }

// NextMoment says whether something is due now, and how long it is until the next thing after that, or runtime.Never.
// Unlike NextTick, it takes no account of a wish for frames.
func NextMoment(m runtime.Machine) (now bool, later time.Duration) {
	return engine.NextMoment(instance(m)) == 0, engine.NextLaterMoment(instance(m))
}

// SetClockTime says what the time is, as of the tree's last tick. It yields to runtime.SetEpoch.
func SetClockTime(m runtime.Machine, now time.Time) { instance(m).Core.SetClockTime(now) }

// Age lets time pass for an inert tree, for its conditions to read.
func Age(m runtime.Machine, d time.Duration) { instance(m).Core.Age(d) }

// Abandon makes the handles of a tree stale. No node is called, and no tracer hears of it.
func Abandon(m runtime.Machine) { engine.Abandon(instance(m)) }

func instance(m runtime.Machine) engine.Instance { return engine.Ref(m.Stgen()).Instance() }
