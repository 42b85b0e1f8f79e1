package diag

// The codes of warnings.
var (
	UnreachableState = define(Explanation{
		Code:    "unreachable-state",
		Warning: true,
		Title:   "nothing in the tree can reach a state",
		Text: `
No selection, transition or Target leads to the state. Often an earlier sibling can always be selected. Or all its
children have an EnterIf that reads its tasks, which do not run until a child has been selected: give it
Select(Self), and a transition to the child. A Disabled state gets no warning. If only the host goes there, by
Request or StartAt, silence the warning.`,
		Wrong: `
type Look struct {
	Found bool ~st:"output"~
}

func (*Look) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.State("Search", func() {
		look := st.Task(Look{})
		st.State("Fetch", func() { st.EnterIf(look.Found) })
	})
}`,
		Right: `
type Look struct {
	Found bool ~st:"output"~
}

func (*Look) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.State("Search", func() {
		st.Select(st.Self)
		look := st.Task(Look{})
		st.OnTick().If(look.Found).Goto("Fetch")
		st.State("Fetch", func() { st.EnterIf(look.Found) })
	})
}`,
	})

	HiddenTransition = define(Explanation{
		Code:    "hidden-transition",
		Warning: true,
		Title:   "a transition can never win, because one that is tried before it always does",
		Text: `
A state's transitions are tried by priority, and then in the order written. One with no condition, whose destination
can always be selected, takes every trigger that it listens for. Put the narrower one first. With a higher priority, such
a transition hides those of the states below it too.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.OnEvent[int]().Stay()
	st.OnEvent[int]().Where(func(damage int) bool { return damage > 30 }).FailTree()
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.OnEvent[int]().Where(func(damage int) bool { return damage > 30 }).FailTree()
	st.OnEvent[int]().Stay()
}`,
	})

	UnhandledCompletion = define(Explanation{
		Code:    "unhandled-completion",
		Warning: true,
		Title:   "a state can complete, and no transition says what follows",
		Text: `
With no completion transition on the state or above it, or only OnFailed for a task that can succeed, the tree selects
its root again, which is seldom what was meant. Inside a link the completion ends the link instead, so there is no
warning for a subtree, or for a tree that its package links to. A way out needs no transition of its own, unless a
transition that waits for it leads to a state whose EnterIf may be false by the time that it has finished.`,
		Wrong: `
type Work struct{}

func (*Work) Tick(*runtime.Context) runtime.Status { return runtime.Succeeded }

//stgen:tree Guard
func guard() {
	st.State("Sweep", func() { st.Task(Work{}) })
}`,
		Right: `
type Work struct{}

func (*Work) Tick(*runtime.Context) runtime.Status { return runtime.Succeeded }

//stgen:tree Guard
func guard() {
	st.State("Sweep", func() {
		st.Task(Work{})
		st.OnCompleted().SucceedTree()
	})
}`,
	})

	NeverCompletes = define(Explanation{
		Code:    "never-completes",
		Warning: true,
		Title:   "a completion transition has nothing to trigger it",
		Text: `
A state completes when its link ends, or when a task finishes whose Enter or Tick returns a status and that is not
Background. Neither this state nor any below it can. A completion in a region goes no further than that region; the
state around it completes when one region has failed, or all are done.`,
		Wrong: `
type Work struct{}

func (*Work) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.State("Sweep", func() {
		st.Task(Work{})
		st.OnSucceeded().SucceedTree()
	})
}`,
		Right: `
type Work struct{}

func (*Work) Tick(*runtime.Context) runtime.Status { return runtime.Succeeded }

//stgen:tree Guard
func guard() {
	st.State("Sweep", func() {
		st.Task(Work{})
		st.OnSucceeded().SucceedTree()
	})
}`,
	})

	GlobalEndsTree = define(Explanation{
		Code:    "global-ends-tree",
		Warning: true,
		Title:   "a global task can end the tree",
		Text: `
When a global task finishes, its tree ends at once with that status, unless the task is Background. If that is what
you want, silence the warning.`,
		Wrong: `
type Work struct{}

func (*Work) Tick(*runtime.Context) runtime.Status { return runtime.Succeeded }

//stgen:tree Guard
func guard() {
	st.GlobalTask(Work{})
}`,
		Right: `
type Work struct{}

func (*Work) Tick(*runtime.Context) runtime.Status { return runtime.Succeeded }

//stgen:tree Guard
func guard() {
	st.GlobalTask(Work{}, st.Background)
}`,
	})

	NoUtility = define(Explanation{
		Code:    "no-utility",
		Warning: true,
		Title:   "a child has no Utility, and its parent selects by utility",
		Text: `
Its utility is 0, so HighestUtility tries it last and WeightedRandom never draws it. On a linking state, the Utility
goes beside the link, not in the subtree.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.Select(st.WeightedRandom)
	st.State("Eat", func() { st.Utility(3, 1) })
	st.State("Sleep", nil)
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.Select(st.WeightedRandom)
	st.State("Eat", func() { st.Utility(3, 1) })
	st.State("Sleep", func() { st.Utility(1, 1) })
}`,
	})

	MisspeltMethod = define(Explanation{
		Code:    "misspelt-method",
		Warning: true,
		Title:   "a method looks like a node method that its type lacks",
		Text: `
stgen finds node methods by their exact names, and would never call this one. There is no warning for a method that
its package calls, or that is given to Listen.`,
		Wrong: `
type Walk struct{}

func (*Walk) Update(*runtime.Context) {}

func (*Walk) Enter(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
		Right: `
type Walk struct{}

func (*Walk) Tick(*runtime.Context) {}

func (*Walk) Enter(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
	})

	AmbiguousMethod = define(Explanation{
		Code:    "ambiguous-method",
		Warning: true,
		Title:   "a node gets one method from two embedded types",
		Text: `
Go promotes neither, so stgen calls neither. Give the node a method of its own that calls them.`,
		Wrong: `
type Legs struct{}

func (*Legs) Tick(*runtime.Context) {}

type Arms struct{}

func (*Arms) Tick(*runtime.Context) {}

type Walk struct {
	Legs
	Arms
}

func (*Walk) Enter(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
		Right: `
type Legs struct{}

func (*Legs) Tick(*runtime.Context) {}

type Arms struct{}

func (*Arms) Tick(*runtime.Context) {}

type Walk struct {
	Legs
	Arms
}

func (*Walk) Enter(*runtime.Context) {}

func (w *Walk) Tick(c *runtime.Context) {
	w.Legs.Tick(c)
	w.Arms.Tick(c)
}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
	})

	ValueReceiver = define(Explanation{
		Code:    "value-receiver",
		Warning: true,
		Title:   "a node method writes to a value receiver",
		Text: `
The method changes a copy of the node, which is thrown away when it returns.`,
		Wrong: `
type Walk struct {
	Steps int ~st:"output"~
}

func (w Walk) Tick(*runtime.Context) { w.Steps++ }

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
		Right: `
type Walk struct {
	Steps int ~st:"output"~
}

func (w *Walk) Tick(*runtime.Context) { w.Steps++ }

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
	})
)
