package annotations

import (
	"time"

	"github.com/stgen/stgen/runtime"
)

// A transition is one chain of calls in a state's body: a trigger, any modifiers, and a destination.

// OnCompleted triggers when the state, or one below it in the same function, completes with any status.
func OnCompleted() Completion { return Completion{} }

// OnSucceeded is OnCompleted for a success.
func OnSucceeded() Completion { return Completion{} }

// OnFailed is OnCompleted for a failure.
func OnFailed() Completion { return Completion{} }

// OnTick triggers in every tick while the state is active.
//
//	st.OnTick().If(see.Enemy == nil).For(2 * time.Second).Goto("Patrol")
func OnTick() Transition { return Transition{} }

// OnTimeout triggers once, d after the state was entered or reselected, unless it has completed by then.
func OnTimeout(d time.Duration) Transition { return Transition{} }

// OnTime triggers once, when Now reaches t, unless the state has completed by then. Until then t is evaluated again
// and again, so a deadline can move. The expression t cannot mention Now. The zero time is never reached.
//
//	st.OnTime(order.PayBy).Goto("Expired")
func OnTime(t time.Time) Transition { return Transition{} }

// OnEvery triggers at each multiple of d after the state was entered or reselected, and at most once in a tick.
// It evaluates d on entry, and never triggers if that is 0 or less.
func OnEvery(d time.Duration) Transition { return Transition{} }

// OnEvent triggers on an event whose payload has the type E or, if E is an interface, implements it.
//
//	st.OnEvent[Hit]().Where(func(h Hit) bool { return h.Damage > 30 }).Goto("Stagger")
func OnEvent[E any]() EventTransition[E] { return EventTransition[E]{} }

// OnTag triggers on an event with this dotted tag, or one below it, whatever its payload.
func OnTag(tag string) Transition { return Transition{} }

// OnDelegate triggers when the delegate, which is exactly node.Field, has been broadcast.
func OnDelegate(d runtime.Delegate) Transition { return Transition{} }

// Destination holds the calls that end a transition. One whose state cannot be selected is not taken.
type Destination struct{}

// Goto selects a state of the same function, by its name or by the end of its dotted path. "Root" is the function's
// root, and anchors a path.
func (Destination) Goto(state string) {}

// GotoTarget is Goto for a state that a subtree is given as a parameter. The caller names the state with Target, or
// passes on such a parameter of its own.
func (Destination) GotoTarget(state runtime.StateID) {}

// GotoHistory returns to the leaf that was active in the named state when that last exited, or else to that leaf's
// nearest ancestor that can be selected. If the named state is active, or has never been, it acts as Goto.
//
//	st.OnTag("resume").GotoHistory("Work")
func (Destination) GotoHistory(state string) {}

// GotoShallowHistory is GotoHistory that remembers only the state's child, which then selects as usual.
func (Destination) GotoShallowHistory(state string) {}

// Next selects the next sibling of the state that declares the transition.
func (Destination) Next() {}

// NextSelectable selects the first later sibling that can be selected.
func (Destination) NextSelectable() {}

// Back selects the leaf that was active before the declaring state was entered, or else that leaf's nearest ancestor
// that can be selected. The leaf is entered anew, and must pass its checks: see [Destination.BackAndResume].
func (Destination) Back() {}

// BackAndResume is Back, but resumes the states that it returns to, as GotoHistory does: their EnterOn and Cooldown
// are waived, and they get back their payloads and what they Keep.
func (Destination) BackAndResume() {}

// SucceedTree ends the tree or subtree that declares the transition as Succeeded.
func (Destination) SucceedTree() {}

// FailTree ends the tree or subtree that declares the transition as Failed.
func (Destination) FailTree() {}

// FailTreeWith is FailTree with a cause, which is evaluated before any state exits. With nil it is just FailTree.
//
//	st.OnTimeout(time.Minute).FailTreeWith(ErrTooSlow)
func (Destination) FailTreeWith(cause error) {}

// Stay changes no state. It only runs the Do.
func (Destination) Stay() {}

// Completion is a transition that is taken when a state completes.
type Completion struct{ Destination }

// From is as [Transition.From].
func (c Completion) From(states ...string) Completion { return c }

// If adds a condition. If there are several, all must hold.
func (c Completion) If(cond bool) Completion { return c }

// Do runs action after the old states have exited and before the new ones enter. It may assign to variables.
func (c Completion) Do(action func(*runtime.Context)) Completion { return c }

// Transition is a transition that can interrupt running tasks.
type Transition struct{ Destination }

// From gives the transition to each of the named states, in place of the state in whose body it is written. They must
// lie below that state, and try it after their own transitions. Its destination and its expressions are read where it
// is written.
//
//	st.OnTag("fail").From("Pending", "Running").Goto("Failed")
func (t Transition) From(states ...string) Transition { return t }

// If adds a condition. If there are several, all must hold.
func (t Transition) If(cond bool) Transition { return t }

// Priority has the transition tried before all of a lower one. The default is runtime.Normal.
func (t Transition) Priority(p runtime.Priority) Transition { return t }

// After takes the transition that long after it triggers, unless its state exits first. Its conditions are not
// tested again.
func (t Transition) After(delay time.Duration) Transition { return t }

// Jitter adds a random time, from 0 to most, to the delay of After or OnTimeout.
func (t Transition) Jitter(most time.Duration) Transition { return t }

// For has an OnTick wait until its conditions have held in every tick for that long.
func (t Transition) For(held time.Duration) Transition { return t }

// Share leaves the event of an OnTag for other transitions too.
func (t Transition) Share() Transition { return t }

// Do runs action after the old states have exited and before the new ones enter. It may assign to variables.
func (t Transition) Do(action func(*runtime.Context)) Transition { return t }

// Defer ends an OnTag in place of a destination. The event is kept, and tried again each time that the active states
// change. It cannot go with After, Share or Do.
//
//	st.OnTag("order").Defer()
func (t Transition) Defer() {}

// EventTransition is a Transition that can look at the event's payload.
type EventTransition[E any] struct{ Destination }

// Tagged listens only for events with this dotted tag, or one below it.
func (t EventTransition[E]) Tagged(tag string) EventTransition[E] { return t }

// Where adds a condition on the payload. It takes a function literal whose body is a single return.
func (t EventTransition[E]) Where(cond func(E) bool) EventTransition[E] { return t }

// From is as [Transition.From].
func (t EventTransition[E]) From(states ...string) EventTransition[E] { return t }

// If is as [Transition.If].
func (t EventTransition[E]) If(cond bool) EventTransition[E] { return t }

// Priority is as [Transition.Priority].
func (t EventTransition[E]) Priority(p runtime.Priority) EventTransition[E] { return t }

// After is as [Transition.After]. The transition keeps a copy of the event, and does not use it up.
func (t EventTransition[E]) After(delay time.Duration) EventTransition[E] { return t }

// Jitter is as [Transition.Jitter].
func (t EventTransition[E]) Jitter(most time.Duration) EventTransition[E] { return t }

// Share leaves the event for other transitions too, in the new state as well. None fires twice on it.
func (t EventTransition[E]) Share() EventTransition[E] { return t }

// Do is as [Transition.Do], but action must take the payload. Write _ for one that it does not need.
func (t EventTransition[E]) Do(action func(*runtime.Context, E)) EventTransition[E] { return t }

// Defer is as [Transition.Defer].
func (t EventTransition[E]) Defer() {}
