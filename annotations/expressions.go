package annotations

import (
	"time"

	"github.com/stgen/stgen/runtime"
)

// The functions in this file stand in expressions, but not inside a function literal other than a Where.

// Test is the result of a condition struct. Each time that evaluation reaches it, a fresh value is bound and tested.
//
//	st.EnterIf(!st.Test(Wounded{Below: 10}))
func Test[T any, P interface {
	*T
	Test(*runtime.Context) bool
}](condition T) bool {
	return false
}

// Score is the result of a consideration struct, clamped to 0..1. Combine scores with min, max or arithmetic.
func Score[T any, P interface {
	*T
	Score(*runtime.Context) float64
}](consideration T) float64 {
	return 0
}

// Forced is result. It pins a condition while a tree is being tuned: cond is still checked by stgen, but is never
// evaluated.
func Forced(result, cond bool) bool { return result }

// Target names a state, as Goto does, for a task that requests transitions.
//
//	st.Task(Router{Fallback: st.Target("Idle")})
func Target(state string) runtime.StateID { return 0 }

// In says whether the state, named as Goto does, is active.
func In(state string) bool { return false }

// InTag says whether an active state has this Tag, or one below it: "combat" finds "combat.melee".
// It sees every state of the tree, in links too.
func InTag(tag string) bool { return false }

// Err is the cause of the failure that is pending or being followed, and otherwise nil.
//
//	st.OnFailed().If(errors.Is(st.Err(), errDeclined)).Goto("Refund")
func Err() error { return nil }

// TimeInState is the time since the state in whose body it stands was entered or reselected.
// It has no value while that state is not active.
func TimeInState() time.Duration { return 0 }

// Elapsed is the time since the tree started.
func Elapsed() time.Duration { return 0 }

// Now is the tree's clock time: the epoch that runtime.SetEpoch gave it, plus Elapsed.
func Now() time.Time { return time.Time{} }
