package diag

// The codes of the warnings about transitions that compile, and then do something other than they seem to.
var (
	UnhandledFailure = define(Explanation{
		Code:    "unhandled-failure",
		Warning: true,
		Title:   "a state can fail, and no transition is sure to take the failure",
		Text: `
A failure that no transition takes makes the tree select its root again, so all that it has done is done a second time.
Add an OnFailed to the state or above it. If those that it has all have conditions, add a last one that has none.
stgen reads a task's source to see whether it can fail: it can if it returns Failed or a status that is worked out
elsewhere, or fails through its Handle. A link can fail by FailTree, or by a failure that it does not take itself.`,
		Wrong: `
type Ship struct{}

func (*Ship) Tick(*runtime.Context) runtime.Status { return runtime.Failed }

//stgen:tree Order
func order() {
	st.State("Charge", func() { st.OnTag("paid").Next() })
	st.State("Ship", func() {
		st.Task(Ship{})
		st.OnSucceeded().SucceedTree()
	})
}`,
		Right: `
type Ship struct{}

func (*Ship) Tick(*runtime.Context) runtime.Status { return runtime.Failed }

//stgen:tree Order
func order() {
	st.OnFailed().FailTree()
	st.State("Charge", func() { st.OnTag("paid").Next() })
	st.State("Ship", func() {
		st.Task(Ship{})
		st.OnSucceeded().SucceedTree()
	})
}`,
	})

	BackCannotReturn = define(Explanation{
		Code:    "back-cannot-return",
		Warning: true,
		Title:   "Back can lead to a state that will refuse it",
		Text: `
Back selects the leaf that was interrupted, and that leaf must pass its checks again, as must the states around it. An
EnterOn fails for want of its event, and a Cooldown has only just begun. The tree then goes to the nearest state above
that can be selected, which picks a leaf afresh. BackAndResume waives both, and gives the state back its payload.
If it is right not to return, silence the warning.`,
		Wrong: `
//stgen:tree Trader
func trader() {
	st.OnTag("stun").Goto("Stunned")
	st.State("Idle", func() { st.OnTag("rest").Goto("Rest") })
	st.State("Rest", func() { st.Cooldown(time.Minute) })
	st.State("Stunned", func() { st.OnTag("recover").Back() })
}`,
		Right: `
//stgen:tree Trader
func trader() {
	st.OnTag("stun").Goto("Stunned")
	st.State("Idle", func() { st.OnTag("rest").Goto("Rest") })
	st.Group("Rest", func() {
		st.Cooldown(time.Minute)
		st.SkipChecksOnDirectEntry()
		st.State("Doze", nil)
	})
	st.State("Stunned", func() { st.OnTag("recover").Back() })
}`,
	})

	DoChangesCheck = define(Explanation{
		Code:    "do-changes-check",
		Warning: true,
		Title:   "a Do assigns to something that its destination's checks have already read",
		Text: `
A transition selects its destination first, and runs its Do afterwards. So an EnterIf, Cooldown or Utility, or a
condition of a FollowTransitions state, sees the value from before the Do. Go to a state with no checks, and from there
on with OnTick. If the old value is the one that you mean, silence the warning. stgen sees the assignments that are
written in the Do itself and the reads that are written in the checks, not those inside the functions that they call.`,
		Wrong: `
//stgen:tree Worker
func worker() {
	jobs := 3
	st.State("Work", func() {
		st.EnterIf(jobs > 0)
		st.OnTag("done").Do(func(*runtime.Context) { jobs-- }).Goto("Root")
	})
	st.State("Idle", nil)
}`,
		Right: `
//stgen:tree Worker
func worker() {
	jobs := 3
	st.State("Work", func() {
		st.EnterIf(jobs > 0)
		st.OnTag("done").Do(func(*runtime.Context) { jobs-- }).Goto("Choose")
	})
	st.State("Idle", nil)
	st.State("Choose", func() { st.OnTick().Goto("Root") })
}`,
	})

	HiddenByChild = define(Explanation{
		Code:    "hidden-by-child",
		Warning: true,
		Title:   "an OnTick is not tried while a state below it is active",
		Text: `
Within a priority, transitions are tried from the leaf up, and only one OnTick wins in a tick. One that has no condition
and stays, or comes straight back to its state, wins every time. Give the OnTick above it a higher priority, or do the
work of each tick in a task.`,
		Wrong: `
type Agent struct{ Health, Stamina int }

//stgen:tree Life
func life(a *Agent) {
	st.OnTick().If(a.Health <= 0).FailTree()
	st.State("Rest", func() {
		st.OnTick().Do(func(*runtime.Context) { a.Stamina++ }).Stay()
	})
}`,
		Right: `
type Agent struct{ Health, Stamina int }

//stgen:tree Life
func life(a *Agent) {
	st.OnTick().If(a.Health <= 0).Priority(runtime.High).FailTree()
	st.State("Rest", func() {
		st.OnTick().Do(func(*runtime.Context) { a.Stamina++ }).Stay()
	})
}`,
	})

	RefusedTimeout = define(Explanation{
		Code:    "refused-timeout",
		Warning: true,
		Title:   "only an OnTimeout or an OnTime leads out of a state, and its destination can refuse it",
		Text: `
Each is tried once. If its destination cannot be selected just then, as during a Cooldown, it is not tried
again, and the tree stays where it is. Add a second OnTimeout that reselects the state, which starts both timers again,
or use OnTick().If(st.TimeInState() >= d), which is tried in every tick. There is no warning if a task, or another
transition of the state or of one above it, can lead out.`,
		Wrong: `
//stgen:tree Boxer
func boxer() {
	st.State("Attack", func() {
		st.Cooldown(2 * time.Second)
		st.OnTag("landed").Next()
	})
	st.State("Recover", func() {
		st.OnTimeout(time.Second).Goto("Attack")
	})
}`,
		Right: `
//stgen:tree Boxer
func boxer() {
	st.State("Attack", func() {
		st.Cooldown(2 * time.Second)
		st.OnTag("landed").Next()
	})
	st.State("Recover", func() {
		st.OnTimeout(time.Second).Goto("Attack")
		st.OnTimeout(time.Second).Goto("Recover")
	})
}`,
	})
)
