package diag

// The codes of mistakes in regions, ways out, history and the other words that compose and interrupt states.
var (
	BadRegion = define(Explanation{
		Code:  "bad-region",
		Title: "a region, or the state that holds it, has something that only makes sense for a choice",
		Text: `
Regions are all active whenever their parent is, so nothing chooses among them. The parent has no Select and no other
children. A region has no EnterIf, EnterOn, Cooldown, Utility or Disabled, and does not select Unselectable or
FollowTransitions. Put such things on the parent, or on a state inside the region.`,
		Wrong: `
//stgen:tree Guard
func guard(armed *bool) {
	st.Region("Legs", nil)
	st.Region("Arms", func() { st.EnterIf(*armed) })
}`,
		Right: `
//stgen:tree Guard
func guard(armed *bool) {
	st.Region("Legs", nil)
	st.Region("Arms", func() {
		st.State("Aim", func() { st.EnterIf(*armed) })
		st.State("Hang", nil)
	})
}`,
	})

	CrossesRegions = define(Explanation{
		Code:  "crosses-regions",
		Title: "a transition or a Target leads from one region into the one beside it",
		Text: `
Each region moves by itself. To make another move, send an event that it listens for, or have it watch this one with
In, which reads any region. A transition may lead out of all the regions, but not that of a FollowTransitions state:
it is followed while its region is still being selected.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.Region("Legs", func() { st.OnTag("trip").Goto("Flail") })
	st.Region("Arms", func() {
		st.State("Hang", nil)
		st.State("Flail", nil)
	})
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.Region("Legs", nil)
	st.Region("Arms", func() {
		st.OnTag("trip").Goto("Flail")
		st.State("Hang", nil)
		st.State("Flail", nil)
	})
}`,
	})

	BadWayOut = define(Explanation{
		Code:  "bad-way-out",
		Title: "LeaveVia does not name a child that can be a way out",
		Text: `
LeaveVia takes the name of a child of its own state, which is entered when something would leave that state. The
transition waits until the child completes, so the child, or a state in it, needs a task that can finish. The state
also needs another child to be in until then.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.LeaveVia("Rise")
	st.State("Seated", nil)
	st.State("Rise", nil)
}`,
		Right: `
type Stand struct{}

func (*Stand) Tick(*runtime.Context) runtime.Status { return runtime.Succeeded }

//stgen:tree Guard
func guard() {
	st.LeaveVia("Rise")
	st.State("Seated", nil)
	st.State("Rise", func() { st.Task(Stand{}) })
}`,
	})

	NoHistory = define(Explanation{
		Code:  "no-history",
		Title: "GotoHistory or GotoShallowHistory names a state with nothing inside",
		Text: `
They return to what was last active inside the named state, so it needs children or a link.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.OnTag("resume").GotoHistory("Walk")
	st.State("Patrol", func() { st.State("Walk", nil) })
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.OnTag("resume").GotoHistory("Patrol")
	st.State("Patrol", func() { st.State("Walk", nil) })
}`,
	})

	BadDefer = define(Explanation{
		Code:  "bad-defer",
		Title: "Defer has no event to keep, or a modifier that it cannot take",
		Text: `
Defer ends an OnEvent or an OnTag, and only keeps the event until the active states change. It goes with If, Where,
Tagged, Priority and From. Put a delay or a Do on the transition that takes the event in the end.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.OnTag("order").After(time.Second).Defer()
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.OnTag("order").Defer()
}`,
	})

	BadFrom = define(Explanation{
		Code:  "bad-from",
		Title: "From does not name states below the one where it is written",
		Text: `
From declares a transition in each state that it names. The transition's expressions read the place where it is
written, so that place must be active whenever those states are: they lie below it. Name at least one, each once.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.State("Idle", func() { st.OnTag("go").From("Walk").Goto("Idle") })
	st.State("Walk", nil)
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.OnTag("go").From("Idle").Goto("Walk")
	st.State("Idle", nil)
	st.State("Walk", nil)
}`,
	})

	NotATarget = define(Explanation{
		Code:  "not-a-target",
		Title: "GotoTarget is not given a state that stgen can see",
		Text: `
GotoTarget takes a parameter of its subtree. The argument for that parameter is a call of Target, or such a parameter
passed on. To choose a state while the tree runs, have a task call Request.`,
		Wrong: `
//stgen:tree Guard
func guard(refuge *runtime.StateID) {
	st.OnTag("hurt").GotoTarget(*refuge)
}`,
		Right: `
//stgen:subtree
func fight(refuge runtime.StateID) {
	st.OnTag("hurt").GotoTarget(refuge)
}

//stgen:tree Guard
func guard() {
	st.State("Wall", func() { fight(st.Target("Keep")) })
	st.State("Keep", nil)
}`,
	})

	MovingDeadline = define(Explanation{
		Code:  "moving-deadline",
		Title: "the time of an OnTime mentions Now",
		Text: `
That time is evaluated again in every tick, and so is a link's argument that it reads. With Now in it, it would stay
the same distance from the clock for ever. A variable is set once, as its state is entered.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.OnTime(st.Now().Truncate(time.Hour).Add(time.Hour)).SucceedTree()
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.State("Wait", func() {
		hour := st.Now().Truncate(time.Hour).Add(time.Hour)
		st.OnTime(hour).SucceedTree()
	})
}`,
	})

	NotASubtree = define(Explanation{
		Code:  "not-a-subtree",
		Title: "a parameter that a subtree links to is given an ordinary function",
		Text: `
A subtree that calls its parameter as a statement links to it, and links are expanded when the code is generated. So
the argument must be the name of a subtree or a tree, or such a parameter passed on. A parameter that is given one
can only be linked to or passed on.`,
		Wrong: `
//stgen:subtree
func enemy(combat func()) {
	st.State("Fight", func() { combat() })
}

func bow() {}

//stgen:tree Guard
func guard() {
	enemy(bow)
}`,
		Right: `
//stgen:subtree
func enemy(combat func()) {
	st.State("Fight", func() { combat() })
}

//stgen:subtree
func bow() { st.State("Aim", nil) }

//stgen:tree Guard
func guard() {
	enemy(bow)
}`,
	})

	UnknownStateTag = define(Explanation{
		Code:    "unknown-state-tag",
		Warning: true,
		Title:   "InTag asks for a tag that no state of the tree has",
		Text: `
It would always be false. A tag fits a state whose Tag is the same, or begins with it and a dot. The states of linked
subtrees and trees count.`,
		Wrong: `
//stgen:tree Guard
func guard() {
	st.OnTag("flee").If(st.InTag("combta")).FailTree()
	st.State("Melee", func() { st.Tag("combat.melee") })
}`,
		Right: `
//stgen:tree Guard
func guard() {
	st.OnTag("flee").If(st.InTag("combat")).FailTree()
	st.State("Melee", func() { st.Tag("combat.melee") })
}`,
	})
)
