package diag

// The codes of mistakes in the statements and expressions of a definition.
var (
	TypeError = define(Explanation{
		Code:  "type-error",
		Title: "a definition, or a declaration that it depends on, has a Go type error",
		Text: `
A definition is ordinary Go, and must compile. So must the types, constants and signatures that it uses. Type errors
elsewhere in the package are ignored, since that code may be waiting for the generated file.`,
		Wrong: `
type World struct{ Alarm bool }

//stgen:tree Guard
func guard(w *World) {
	st.EnterIf(w.Alram)
}`,
		Right: `
type World struct{ Alarm bool }

//stgen:tree Guard
func guard(w *World) {
	st.EnterIf(w.Alarm)
}`,
	})

	BadParameters = define(Explanation{
		Code:  "bad-parameters",
		Title: "a tree's second parameter is not a struct",
		Text: `
A tree's parameters are one struct, or a pointer to one, whose fields may have defaults.`,
		Wrong: `
//stgen:tree Guard
func guard(name string, speed float64) {
	st.State("Idle", nil)
}`,
		Right: `
type Tuning struct{ Speed float64 }

//stgen:tree Guard
func guard(name string, p Tuning) {
	st.State("Idle", nil)
}`,
	})

	BadStatement = define(Explanation{
		Code:  "bad-statement",
		Title: "a body holds a statement that would have to be run",
		Text: `
stgen reads a definition and never runs it. A body holds only calls from annotations, :=, var, const, _ = x and one
link, and a := cannot reassign. A schema holds only constants and its own four calls. To declare states in a function of
their own, mark it //stgen:subtree: a call of it is then a link.`,
		Wrong: `
type World struct{ Alarm bool }

//stgen:tree Guard
func guard(w *World) {
	if w.Alarm {
		st.State("Flee", nil)
	}
	st.State("Idle", nil)
}`,
		Right: `
type World struct{ Alarm bool }

//stgen:tree Guard
func guard(w *World) {
	st.State("Flee", func() { st.EnterIf(w.Alarm) })
	st.State("Idle", nil)
}`,
	})

	MisplacedCall = define(Explanation{
		Code:  "misplaced-call",
		Title: "a call from annotations, or a link, is where it cannot stand",
		Text: `
States, settings and links are statements. Nodes and EnterOn may also be the whole right side of :=. A transition is
one statement from its trigger to its destination. Test, In and the like stand in expressions, and Forbid and the
like in a schema. None can be used as a function value.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	alarm := st.OnTag("alarm")
	alarm.FailTree()
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.OnTag("alarm").FailTree()
}`,
	})

	CallInLiteral = define(Explanation{
		Code:  "call-in-literal",
		Title: "a function literal holds a call from annotations",
		Text: `
A function literal is ordinary Go, in which those calls would do nothing. The one exception is the expression that a
Where returns. A Do can ask its runtime.Context.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	var seen time.Duration
	st.OnTag("seen").Do(func(*runtime.Context) { seen = st.Elapsed() }).Stay()
	st.OnTick().If(seen > time.Minute).FailTree()
}`,
		Right: `
//stgen:tree Guard
func guard() {
	var seen time.Duration
	st.OnTag("seen").Do(func(c *runtime.Context) { seen = c.Elapsed() }).Stay()
	st.OnTick().If(seen > time.Minute).FailTree()
}`,
	})

	RepeatedCall = define(Explanation{
		Code:  "repeated-call",
		Title: "a call that may stand once stands twice",
		Text: `
A state has at most one Select, Utility, EnterOn, Cooldown and TickEvery; a transition at most one Do, Tagged,
Priority, After, Jitter and For; a schema one ScheduledTick. EnterIf, If and Where may be repeated, and must all
hold.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.Select(st.InOrder)
	st.Select(st.AtRandom)
	st.State("Sit", nil)
	st.State("Stand", nil)
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.Select(st.AtRandom)
	st.State("Sit", nil)
	st.State("Stand", nil)
}`,
	})

	NotConstant = define(Explanation{
		Code:  "not-constant",
		Title: "a name, tag, option, priority or selection is not a constant",
		Text: `
These go into static tables, so they must be known when code is generated. Durations, weights and conditions may be
any expression.`,
		Wrong: `
var idle = "Idle"

//stgen:tree Guard
func guard() {
	st.State(idle, nil)
}`,
		Right: `
const idle = "Idle"

//stgen:tree Guard
func guard() {
	st.State(idle, nil)
}`,
	})

	UnknownConstant = define(Explanation{
		Code:  "unknown-constant",
		Title: "a constant is not one of those that its type lists",
		Text: `
A selection, task option, feature or sleep policy must be one of the named constants. Options and features are
separate arguments, not bits to combine.`,
		Wrong: `
type Work struct{}

func (*Work) Tick(*runtime.Context) runtime.Status { return runtime.Succeeded }

//stgen:tree Guard
func guard() {
	st.Task(Work{}, st.Background|st.NoTick)
}`,
		Right: `
type Work struct{}

func (*Work) Tick(*runtime.Context) runtime.Status { return runtime.Succeeded }

//stgen:tree Guard
func guard() {
	st.Task(Work{}, st.Background, st.NoTick)
}`,
	})

	MultipleValues = define(Explanation{
		Code:  "multiple-values",
		Title: "a call's arguments are the results of another call",
		Text: `
Each argument of a link or of a call from annotations is evaluated by itself, so each must be written out.`,
		Wrong: `
func rate() (weight, score float64) { return 2, 0.5 }

//stgen:tree Guard
func guard() {
	st.Select(st.HighestUtility)
	st.State("Eat", func() { st.Utility(rate()) })
}`,
		Right: `
func rate() (weight, score float64) { return 2, 0.5 }

//stgen:tree Guard
func guard() {
	st.Select(st.HighestUtility)
	st.State("Eat", func() {
		weight, score := rate()
		st.Utility(weight, score)
	})
}`,
	})

	GeneratedName = define(Explanation{
		Code:  "generated-name",
		Title: "a definition mentions a name that stgen generates",
		Text: `
Generated code depends on the definitions, so they cannot depend on it. In and Target name states. A context may
hold generated types, and a node may use them freely. But no constant or array length that a definition depends on
can come from a state's constant.`,
		Wrong: `
type World struct{ Last GuardState }

//stgen:tree Guard
func guard(w *World) {
	st.OnTag("nap").If(w.Last == GuardStateIdle).SucceedTree()
	st.State("Idle", nil)
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.OnTag("nap").If(st.In("Idle")).SucceedTree()
	st.State("Idle", nil)
}`,
	})

	MisplacedGlobal = define(Explanation{
		Code:  "misplaced-global",
		Title: "an Evaluator or GlobalTask is not at the top level of a tree",
		Text: `
Globals run for as long as their tree does, so they belong to no state and to no subtree. A subtree gets their
outputs as arguments.`,
		Wrong: `
type Look struct {
	Found bool ~st:"output"~
}

func (*Look) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.State("Idle", func() { st.Evaluator(Look{}) })
}`,
		Right: `
type Look struct {
	Found bool ~st:"output"~
}

func (*Look) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Evaluator(Look{})
	st.State("Idle", nil)
}`,
	})

	GlobalOption = define(Explanation{
		Code:  "global-option",
		Title: "a global task has an option that concerns states",
		Text: `
A global task takes only Background, NoTick and OnlyOnEvents. No transition ever restarts it.`,
		Wrong: `
type Look struct {
	Found bool ~st:"output"~
}

func (*Look) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.GlobalTask(Look{}, st.KeepOnReselect)
}`,
		Right: `
type Look struct {
	Found bool ~st:"output"~
}

func (*Look) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.GlobalTask(Look{})
}`,
	})

	GlobalReadsState = define(Explanation{
		Code:  "global-reads-state",
		Title: "a global reads a task or the payload of the root state",
		Text: `
Evaluators, global tasks and top-level variables start before any state is entered. They read only the context, the
parameters and earlier globals. A top-level Task belongs to the root state.`,
		Wrong: `
type Look struct {
	Found bool ~st:"output"~
}

func (*Look) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	look := st.Task(Look{})
	found := look.Found
	st.OnTick().If(found).SucceedTree()
}`,
		Right: `
type Look struct {
	Found bool ~st:"output"~
}

func (*Look) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	look := st.Task(Look{})
	st.OnTick().If(look.Found).SucceedTree()
}`,
	})

	ReadsOwnTask = define(Explanation{
		Code:  "reads-own-task",
		Title: "an EnterIf or Utility reads a task of its own state",
		Text: `
These decide whether a state is entered, and its tasks run only once it is. The same holds for a variable that is
worked out from such a task.`,
		Wrong: `
type Look struct {
	Found bool ~st:"output"~
}

func (*Look) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.State("Fetch", func() {
		look := st.Task(Look{})
		st.EnterIf(look.Found)
	})
}`,
		Right: `
type Look struct {
	Found bool ~st:"output"~
}

func (*Look) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	look := st.Evaluator(Look{})
	st.State("Fetch", func() { st.EnterIf(look.Found) })
}`,
	})

	SchemaBreach = define(Explanation{
		Code:  "schema-breach",
		Title: "a tree does what the schema of its context does not allow",
		Text: `
A schema binds every tree whose context has its type or embeds it, and the subtrees that such a tree links to.
Forbid bans a feature. Once AllowNodes or AllowExternal is used, each node or external must be, or implement, one of
the types named. Where several schemas bind a tree, their calls add up.`,
		Wrong: `
type World struct{}

//stgen:schema
func (*World) rules() { st.Forbid(st.Evaluators) }

type Look struct {
	Found bool ~st:"output"~
}

func (*Look) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard(w *World) {
	st.Evaluator(Look{})
}`,
		Right: `
type World struct{}

//stgen:schema
func (*World) rules() { st.Forbid(st.Evaluators) }

type Look struct {
	Found bool ~st:"output"~
}

func (*Look) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard(w *World) {
	st.GlobalTask(Look{})
}`,
	})
)
