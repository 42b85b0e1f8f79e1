package annotations

import "time"

// State declares a child of the state in whose body it stands. The name must be a Go identifier other than Root
// and _, and the body a function literal or nil.
//
//	st.State("Idle", nil)
func State(name string, body func()) {}

// Group declares a child state that only holds other states. It has children and no tasks.
func Group(name string, body func()) {}

// Region declares a child that is active whenever its parent is, side by side with the parent's other regions. Each
// region has active states of its own. The parent has no other children and no Select, and a region has no EnterIf,
// EnterOn, Cooldown, Utility or Disabled.
//
//	st.Region("Legs", func() { walking(e) })
//	st.Region("Arms", func() { aiming(e) })
func Region(name string, body func()) {}

// Selection says how a state picks what becomes active when it is selected.
type Selection uint8

// The selections.
const (
	InOrder           Selection = iota // the first child that can be selected; the default
	AtRandom                           // the same, with the children shuffled
	HighestUtility                     // the same, from the highest utility down
	WeightedRandom                     // the same, drawn with a chance in proportion to utility
	Self                               // the state itself, even if it has children
	FollowTransitions                  // wherever its own OnTick and event transitions lead
	Unselectable                       // nothing; but its children can be targeted
)

// Select sets the state's selection. It may stand once in a body that has no link.
func Select(how Selection) {}

// EnterIf lets the state be selected only while cond holds. If there are several, all must hold.
// It cannot read the state's own tasks.
//
//	st.EnterIf(see.Enemy != nil && st.Test(Wounded{}))
func EnterIf(cond bool) {}

// EnterOn lets the state be selected only by a transition that an event of type E triggered, and names that event's
// payload for the rest of the body. It may stand once in a body.
//
//	hit := st.EnterOn[Hit]()
func EnterOn[E any]() (payload E) { return payload }

// SkipChecksOnDirectEntry waives the state's EnterOn, Cooldown and EnterIf when the target is a state below it.
func SkipChecksOnDirectEntry() {}

// Utility gives the state a utility of weight × score, with the score clamped to 0..1, for a parent that selects by
// HighestUtility or WeightedRandom. It may stand once in a body, and cannot read the state's own tasks.
//
//	st.Utility(2, min(st.Score(Hunger{}), st.Score(FoodNear{})))
func Utility(weight, score float64) {}

// WaitForAllTasks makes the state complete when all its counted tasks have finished, and not when the first has.
// A failure still completes it at once.
func WaitForAllTasks() {}

// TickEvery is how long a host that heeds NextTick may wait between ticks, while this is the deepest active state
// that says so and something wants every frame.
func TickEvery(d time.Duration) {}

// Cooldown keeps the state from being selected while it is active, and for d after it exits.
func Cooldown(d time.Duration) {}

// Disabled keeps the state, and everything below it, from ever being selected.
func Disabled() {}

// LeaveVia names the child that is the state's way out. A transition that would leave the state goes to that child
// first, and is taken when the child completes. One whose priority is runtime.Critical or more does not wait.
//
//	st.LeaveVia("StandUp")
func LeaveVia(child string) {}

// Tag marks the state with a dotted tag, which InTag finds while the state is active. It may stand several times.
//
//	st.Tag("combat.melee")
func Tag(tag string) {}

// Keep declares a variable that keeps its value when GotoHistory, GotoShallowHistory or BackAndResume returns to its
// state. Any other entry sets it to initial.
//
//	tries := st.Keep(0)
func Keep[T any](initial T) T { return initial }
