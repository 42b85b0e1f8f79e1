package diag

// The codes of the warnings about values and calls that do not have the effect that they seem to.
var (
	IgnoredUtility = define(Explanation{
		Code:    "ignored-utility",
		Warning: true,
		Title:   "a state has a Utility, and its parent does not select by utility",
		Text: `
Only a parent with Select(HighestUtility) or Select(WeightedRandom) reads a Utility. That of a subtree's root is never
read: it belongs in the linking state.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.State("Eat", func() {
		st.Utility(1, 1)
		st.OnTag("full").Next()
	})
	st.State("Sleep", nil)
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.Select(st.HighestUtility)
	st.State("Eat", func() {
		st.Utility(1, 1)
		st.OnTag("full").Next()
	})
	st.State("Sleep", func() { st.Utility(2, 1) })
}`,
	})

	DurationWithoutUnit = define(Explanation{
		Code:    "duration-without-unit",
		Warning: true,
		Title:   "a constant duration has no unit, and so counts nanoseconds",
		Text: `
Go takes a plain 2 for a time.Duration of two nanoseconds. stgen looks wherever a definition has a duration, outside
function literals: in the words that take one, in bindings, variables, links' arguments and comparisons, and in default
tags. Zero needs no unit. If you do mean nanoseconds, multiply by time.Nanosecond.`,
		Wrong: `
//stgen:tree Lamp
func lamp() {
	st.OnTimeout(2).SucceedTree()
}`,
		Right: `
//stgen:tree Lamp
func lamp() {
	st.OnTimeout(2 * time.Second).SucceedTree()
}`,
	})

	LostFail = define(Explanation{
		Code:    "lost-fail",
		Warning: true,
		Title:   "Context.Fail is called, and no task returns its result",
		Text: `
Fail does not stop anything. It gives the status Failed, with a cause, for a task to return from Enter or Tick. So it does
nothing in a Do, in the Func of a nodes.Call, or in a method that returns no status. To fail from a transition, end it
with FailTreeWith. To fail from a function, return an error from the Func of a nodes.Try.`,
		Wrong: `
var errJammed error

//stgen:tree Door
func door() {
	st.OnTag("kick").Do(func(c *runtime.Context) { c.Fail(errJammed) }).Stay()
}`,
		Right: `
var errJammed error

//stgen:tree Door
func door() {
	st.OnTag("kick").FailTreeWith(errJammed)
}`,
	})

	IgnoredDefault = define(Explanation{
		Code:    "ignored-default",
		Warning: true,
		Title:   "a default tag within a tree's parameters cannot apply",
		Text: `
Defaults apply in the parameters and in the structs that they hold by value. A pointer, slice, array or map starts as zero,
so the tags behind it do nothing. Nor does a tag in a nested struct if it does not fit its field, or if the package that
is being generated cannot name that field. If the tags are meant for another library, silence the warning.`,
		Wrong: `
type Combat struct {
	Reach float64 ~default:"1.5"~
}

type Tuning struct{ Combat *Combat }

//stgen:tree Guard
func guard(_ int, p Tuning) {
	st.EnterIf(p.Combat.Reach > 0)
}`,
		Right: `
type Combat struct {
	Reach float64 ~default:"1.5"~
}

type Tuning struct{ Combat Combat }

//stgen:tree Guard
func guard(_ int, p Tuning) {
	st.EnterIf(p.Combat.Reach > 0)
}`,
	})

	OnceShares = define(Explanation{
		Code:    "once-shares",
		Warning: true,
		Title:   "a function that writes to a variable reaches a once field through a link or a variable",
		Text: `
A function literal in a once field works on copies, so that the node can run it on another goroutine, as nodes.Async does.
One that writes to a variable cannot do so. Written in the field it is an error. Passed there as a link's argument, or in
a variable, it works on the tree's own data, and on another goroutine that is a data race. Return the value, and assign
it in a transition's Do. If the node calls the function only from its own methods, silence the warning.`,
		Wrong: `
type Fetch struct {
	Run   func() int ~st:"input,once"~
	Value int        ~st:"output"~
}

func (f *Fetch) Enter(*runtime.Context) { f.Value = f.Run() }

//stgen:subtree
func fetch(run func() int) { st.Task(Fetch{Run: run}) }

//stgen:tree Counter
func counter() {
	calls := 0
	st.State("Count", func() {
		fetch(func() int { calls++; return calls })
	})
}`,
		Right: `
type Fetch struct {
	Run   func() int ~st:"input,once"~
	Value int        ~st:"output"~
}

func (f *Fetch) Enter(*runtime.Context) { f.Value = f.Run() }

//stgen:subtree
func fetch(run func() int) { st.Task(Fetch{Run: run}) }

//stgen:tree Counter
func counter() {
	calls := 0
	st.State("Count", func() {
		fetch(func() int { return calls + 1 })
		st.OnTag("again").Do(func(*runtime.Context) { calls++ }).Goto("Count")
	})
}`,
	})
)
