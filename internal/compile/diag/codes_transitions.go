package diag

// The codes of mistakes in transitions.
var (
	NoDestination = define(Explanation{
		Code:  "no-destination",
		Title: "a transition has no destination",
		Text: `
A transition ends with Goto, Next, NextSelectable, Back, SucceedTree, FailTree or Stay. One that only runs its Do
ends with Stay.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.OnTag("ping").Do(func(*runtime.Context) { println("pong") })
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.OnTag("ping").Do(func(*runtime.Context) { println("pong") }).Stay()
}`,
	})

	UnknownTarget = define(Explanation{
		Code:  "unknown-target",
		Title: "Goto, Target or In names no state",
		Text: `
They take a state's name, or the end of its dotted path, within the same function. They cannot see into a link or
out of a subtree: end the subtree with SucceedTree or FailTree, or pass it a Target for its GotoTarget.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.OnTag("calm").Goto("Patorl")
	st.State("Patrol", nil)
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.OnTag("calm").Goto("Patrol")
	st.State("Patrol", nil)
}`,
	})

	AmbiguousTarget = define(Explanation{
		Code:  "ambiguous-target",
		Title: "Goto, Target or In fits more than one state",
		Text: `
Write enough of the path to fit exactly one. "Root" anchors a path at the top: "Root.Wait".`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.Select(st.AtRandom)
	st.OnTag("halt").Goto("Wait")
	st.Group("Patrol", func() { st.State("Wait", nil) })
	st.Group("Combat", func() { st.State("Wait", nil) })
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.Select(st.AtRandom)
	st.OnTag("halt").Goto("Patrol.Wait")
	st.Group("Patrol", func() { st.State("Wait", nil) })
	st.Group("Combat", func() { st.State("Wait", nil) })
}`,
	})

	NoNextSibling = define(Explanation{
		Code:  "no-next-sibling",
		Title: "Next or NextSelectable is on a last child or a root",
		Text: `
They look at the later siblings of the state that declares the transition, and never wrap round or go up.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.State("Out", func() { st.OnTag("arrived").Next() })
	st.State("Home", func() { st.OnTag("arrived").Next() })
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.State("Out", func() { st.OnTag("arrived").Next() })
	st.State("Home", func() { st.OnTag("arrived").Goto("Out") })
}`,
	})

	UnselectableTarget = define(Explanation{
		Code:  "unselectable-target",
		Title: "a transition goes straight to an Unselectable state",
		Text: `
Such a state is entered only on the way to one of its children, so the transition could never be taken.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.OnTag("pause").Goto("Menus")
	st.State("Play", nil)
	st.State("Menus", func() {
		st.Select(st.Unselectable)
		st.State("Pause", nil)
	})
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.OnTag("pause").Goto("Pause")
	st.State("Play", nil)
	st.State("Menus", func() {
		st.Select(st.Unselectable)
		st.State("Pause", nil)
	})
}`,
	})

	EventMismatch = define(Explanation{
		Code:  "event-mismatch",
		Title: "a transition goes to a state whose EnterOn it cannot satisfy",
		Text: `
A state with EnterOn can be selected only when an event of that type triggered the transition. OnTag can bring any
type. T and *T are different types.`,
		Wrong: `
type Hit struct{ Damage int }

//stgen:tree Guard
func guard() {
	st.OnEvent[*Hit]().Goto("Stagger")
	st.State("Stagger", func() { st.EnterOn[Hit]() })
	st.State("Idle", nil)
}`,
		Right: `
type Hit struct{ Damage int }

//stgen:tree Guard
func guard() {
	st.OnEvent[Hit]().Goto("Stagger")
	st.State("Stagger", func() { st.EnterOn[Hit]() })
	st.State("Idle", nil)
}`,
	})

	BadModifier = define(Explanation{
		Code:  "bad-modifier",
		Title: "For, After, Jitter or Share does not go with the rest of a transition",
		Text: `
For goes only with OnTick, and not with After. OnTimeout cannot have After. Jitter needs After or OnTimeout. Share
needs OnEvent or OnTag. OnTime and OnEvery take none of the four.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.OnTag("alarm").For(time.Second).FailTree()
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.OnTag("alarm").After(time.Second).FailTree()
}`,
	})

	EmptyTag = define(Explanation{
		Code:  "empty-tag",
		Title: "OnTag, Tagged, Tag or InTag has an empty tag",
		Text: `
To listen for events whatever their tag, use OnEvent without Tagged. OnEvent[any] listens for all.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.OnTag("").FailTree()
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.OnEvent[any]().FailTree()
}`,
	})

	BadWhere = define(Explanation{
		Code:  "bad-where",
		Title: "a Where is not a function literal with a single return",
		Text: `
stgen reads the returned expression as it does an If, so that it may call Test and is false where it meets a nil
pointer. Anything longer goes in a function that the expression calls.`,
		Wrong: `
func heavy(damage int) bool { return damage > 30 }

//stgen:tree Guard
func guard() {
	st.OnEvent[int]().Where(heavy).FailTree()
}`,
		Right: `
func heavy(damage int) bool { return damage > 30 }

//stgen:tree Guard
func guard() {
	st.OnEvent[int]().Where(func(damage int) bool { return heavy(damage) }).FailTree()
}`,
	})

	NilAction = define(Explanation{
		Code:  "nil-action",
		Title: "a Do is given nil",
		Text: `
The function would be called when the transition is taken, and panic. A transition needs no Do.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.OnTag("alarm").Do(nil).FailTree()
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.OnTag("alarm").FailTree()
}`,
	})
)
