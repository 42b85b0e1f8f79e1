package diag

// The codes of mistakes in states, their names and their links.
var (
	BadStateName = define(Explanation{
		Code:  "bad-state-name",
		Title: "a state's name is not a Go identifier, or is Root or _",
		Text: `
A state's name becomes part of a generated constant, and of a dotted path. Root is the function's own body.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.State("run away", nil)
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.State("RunAway", nil)
}`,
	})

	DuplicateState = define(Explanation{
		Code:  "duplicate-state",
		Title: "two children of one state have the same name",
		Text: `
A state is known by its path, so siblings need different names. States with different parents may share one.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.Select(st.AtRandom)
	st.State("Wait", nil)
	st.State("Wait", nil)
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.Select(st.AtRandom)
	st.State("Wait", nil)
	st.State("WaitLonger", nil)
}`,
	})

	BodyNotLiteral = define(Explanation{
		Code:  "body-not-literal",
		Title: "a state's body is neither a function literal nor nil",
		Text: `
stgen reads a body where it stands. A body that several states share is a subtree, which each of them calls.`,
		Wrong: `
//stgen:subtree
func rest() {
	st.State("Sit", nil)
}

//stgen:tree Guard
func guard() {
	st.State("Idle", rest)
}`,
		Right: `
//stgen:subtree
func rest() {
	st.State("Sit", nil)
}

//stgen:tree Guard
func guard() {
	st.State("Idle", func() { rest() })
}`,
	})

	BadGroup = define(Explanation{
		Code:  "bad-group",
		Title: "a Group has tasks, selects itself, or has no children",
		Text: `
A Group only holds other states, and is never the active leaf. It may have checks, variables and transitions.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.Group("Idle", nil)
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.State("Idle", nil)
}`,
	})

	BadFollower = define(Explanation{
		Code:  "bad-follower",
		Title: "a FollowTransitions state has something that needs it to be active",
		Text: `
Such a state is only a step in a selection. It needs a transition, and cannot have tasks or children. Its
transitions begin with OnTick, OnEvent or OnTag, have no After, For or Do, and end with Goto, Next or
NextSelectable.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.State("Decide", func() {
		st.Select(st.FollowTransitions)
		st.OnTimeout(time.Second).Goto("Idle")
	})
	st.State("Idle", nil)
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.State("Decide", func() {
		st.Select(st.FollowTransitions)
		st.OnTick().Goto("Idle")
	})
	st.State("Idle", nil)
}`,
	})

	SelectionLoop = define(Explanation{
		Code:  "selection-loop",
		Title: "the selection of a FollowTransitions state can lead back to it",
		Text: `
Selection follows such a state's transitions, and goes from a parent to its children. If that can come round again,
it might never end. Conditions are not taken into account.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.State("Decide", func() {
		st.Select(st.FollowTransitions)
		st.OnTick().Goto("Root")
	})
	st.State("Idle", nil)
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.State("Decide", func() {
		st.Select(st.FollowTransitions)
		st.OnTick().Goto("Idle")
	})
	st.State("Idle", nil)
}`,
	})

	BadLink = define(Explanation{
		Code:  "bad-link",
		Title: "a linking state has tasks, children, a Select or a second link",
		Text: `
The root of the linked function is the linking state's only child. The linking state may have checks, variables and
transitions.`,
		Wrong: `
type Look struct {
	Found bool ~st:"output"~
}

func (*Look) Tick(*runtime.Context) {}

//stgen:subtree
func rest() {
	st.State("Sit", nil)
}

//stgen:tree Guard
func guard() {
	st.State("Idle", func() {
		st.Task(Look{})
		rest()
	})
}`,
		Right: `
type Look struct {
	Found bool ~st:"output"~
}

func (*Look) Tick(*runtime.Context) {}

//stgen:subtree
func rest() {
	st.State("Sit", nil)
}

//stgen:tree Guard
func guard() {
	st.State("Idle", func() {
		st.Task(Look{})
		st.State("Rest", func() { rest() })
	})
}`,
	})

	RecursiveLink = define(Explanation{
		Code:  "recursive-link",
		Title: "a function links to itself, directly or through others",
		Text: `
Each link is expanded in place, with data of its own, so a recursion would have no end. A subtree may be reached
again if other subtrees are passed to it.`,
		Wrong: `
//stgen:subtree
func patrol() {
	st.State("Walk", func() { st.OnTag("arrived").Next() })
	st.State("Again", func() { patrol() })
}`,
		Right: `
//stgen:subtree
func patrol() {
	st.State("Walk", func() { st.OnTag("arrived").Goto("Root") })
}`,
	})

	ArgumentWritten = define(Explanation{
		Code:  "argument-written",
		Title: "a linked function assigns to a parameter, or takes its address",
		Text: `
A link's argument is a live binding: its expression is evaluated each time that the parameter is read, so there is
no variable to write to. Calling a pointer method or slicing an array takes an address too. Pass a pointer, or copy
the value into a variable.`,
		Wrong: `
type Count struct {
	Total *int ~st:"input"~
}

func (*Count) Tick(*runtime.Context) {}

//stgen:subtree
func tally(total int) {
	st.Task(Count{Total: &total})
}`,
		Right: `
type Count struct {
	Total *int ~st:"input"~
}

func (*Count) Tick(*runtime.Context) {}

//stgen:subtree
func tally(total *int) {
	st.Task(Count{Total: total})
}`,
	})

	OutOfReach = define(Explanation{
		Code:  "out-of-reach",
		Title: "generated code would need a name that its package cannot use",
		Text: `
All the code for a tree is generated in the tree's package, that of the functions it links to included. So that
package must be able to name every node type, tagged field and variable's type, and all that a linked function
mentions. An exported alias is enough for a type.`,
		Wrong: `
-- guard.go --
package game

import (
	"example.com/game/kit"
	st "github.com/stgen/stgen/annotations"
)

//stgen:tree Guard
func guard() { kit.Night() }
-- kit/kit.go --
package kit

import st "github.com/stgen/stgen/annotations"

var dark bool

//stgen:subtree
func Night() { st.EnterIf(dark) }`,
		Right: `
-- guard.go --
package game

import (
	"example.com/game/kit"
	st "github.com/stgen/stgen/annotations"
)

//stgen:tree Guard
func guard() { kit.Night() }
-- kit/kit.go --
package kit

import st "github.com/stgen/stgen/annotations"

var Dark bool

//stgen:subtree
func Night() { st.EnterIf(Dark) }`,
	})

	NameTaken = define(Explanation{
		Code:  "name-taken",
		Title: "a name that stgen would generate is taken",
		Text: `
Tree Guard gives Guard, GuardState, NewGuard, DefaultGuardParams if it has parameters, and a constant for each
state, made of GuardState and the names in its path, each with its first letter raised. None may be declared or
imported by the package, its tests included, or be generated twice.`,
		Wrong: `
type Guard struct{ Name string }

//stgen:tree Guard
func guard() {
	st.State("Idle", nil)
}`,
		Right: `
type Sentry struct{ Name string }

//stgen:tree Guard
func guard() {
	st.State("Idle", nil)
}`,
	})

	TooLarge = define(Explanation{
		Code:  "too-large",
		Title: "a tree is past a limit once its links are expanded",
		Text: `
A tree has at most 65,534 states, nested at most 64 deep with the root as 1, and at most 65,535 nodes active at once.
Each link adds a copy of all the states of its function, that function's root included, so links within links
multiply. Link once, and have transitions go to that state.`,
		Wrong: `
//stgen:subtree
func l0() {}

//stgen:subtree
func l1() {
	st.Select(st.AtRandom)
	st.State("A", func() { l0() })
	st.State("B", func() { l0() })
	st.State("C", func() { l0() })
	st.State("D", func() { l0() })
}

//stgen:subtree
func l2() {
	st.Select(st.AtRandom)
	st.State("A", func() { l1() })
	st.State("B", func() { l1() })
	st.State("C", func() { l1() })
	st.State("D", func() { l1() })
}

//stgen:subtree
func l3() {
	st.Select(st.AtRandom)
	st.State("A", func() { l2() })
	st.State("B", func() { l2() })
	st.State("C", func() { l2() })
	st.State("D", func() { l2() })
}

//stgen:subtree
func l4() {
	st.Select(st.AtRandom)
	st.State("A", func() { l3() })
	st.State("B", func() { l3() })
	st.State("C", func() { l3() })
	st.State("D", func() { l3() })
}

//stgen:subtree
func l5() {
	st.Select(st.AtRandom)
	st.State("A", func() { l4() })
	st.State("B", func() { l4() })
	st.State("C", func() { l4() })
	st.State("D", func() { l4() })
}

//stgen:subtree
func l6() {
	st.Select(st.AtRandom)
	st.State("A", func() { l5() })
	st.State("B", func() { l5() })
	st.State("C", func() { l5() })
	st.State("D", func() { l5() })
}

//stgen:subtree
func l7() {
	st.Select(st.AtRandom)
	st.State("A", func() { l6() })
	st.State("B", func() { l6() })
	st.State("C", func() { l6() })
	st.State("D", func() { l6() })
}

//stgen:tree Guard
func guard() {
	st.Select(st.AtRandom)
	st.State("Day", func() { l7() })
	st.State("Night", func() { l7() })
}`,
		Right: `
//stgen:subtree
func chores() {
	st.State("Sweep", nil)
}

//stgen:tree Guard
func guard() {
	st.OnTag("day").Goto("Work")
	st.OnTag("night").Goto("Work")
	st.State("Work", func() { chores() })
}`,
	})
)
