package testtrees

import (
	"context"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

// hooked calls the stage's hooks.
type hooked struct {
	Stage *Stage `st:"context"`
}

func (h *hooked) Enter(c *runtime.Context) {
	if h.Stage.OnEnter != nil {
		h.Stage.OnEnter(c)
	}
}

func (h *hooked) Tick(c *runtime.Context) {
	if h.Stage.OnTick != nil {
		h.Stage.OnTick(c)
	}
}

// chime broadcasts in every tick.
type chime struct {
	Rang runtime.Delegate `st:"output"`
}

func (b *chime) Tick(c *runtime.Context) { b.Rang.Broadcast(c) }

// march succeeds after some ticks.
type march struct {
	Ticks int `st:"input"`
	taken int
}

func (m *march) Tick(*runtime.Context) runtime.Status {
	if m.taken++; m.taken < m.Ticks {
		return runtime.Running
	}
	return runtime.Succeeded
}

// pesteredTree waits, in the way that it is started at, while events of higher priority keep coming.
//
//stgen:tree Pestered
func pesteredTree(s *Stage) {
	bell := st.Task(chime{})
	st.OnDelegate(bell.Rang).Priority(runtime.Critical).Stay()
	st.OnEvent[Poke]().Priority(runtime.High).Stay()
	st.OnTag("shared").Share().Stay()
	st.OnEvent[any]().Tagged("shared").Share().Priority(runtime.Critical).Stay()
	st.State("Timeout", func() {
		st.OnTimeout(s.Wait).Priority(runtime.Low).Goto("Done")
		st.State("Left", func() { st.OnEvent[Shove]().Goto("Right") })
		st.State("Right", func() { st.OnEvent[Shove]().Goto("Left") })
	})
	st.State("After", func() { st.OnEvent[Parcel]().After(s.Wait).Priority(runtime.Low).Goto("Done") })    //stgen:ignore unreachable-state
	st.State("Tick", func() { st.OnTick().If(st.Elapsed() >= s.Wait).Priority(runtime.Low).Goto("Done") }) //stgen:ignore unreachable-state
	st.State("For", func() { st.OnTick().For(s.Wait).Priority(runtime.Low).Goto("Done") })                 //stgen:ignore unreachable-state
	st.State("Done", nil)
}

//stgen:tree Relay
func relayTree(s *Stage) {
	st.Task(hooked{})
}

// busyTree uses everything that is promised to be cheap.
//
//stgen:tree Busy
func busyTree(s *Stage) {
	weight := 0
	st.OnTimeout(runtime.Never - 1).FailTree()
	st.OnTick().If(s.Alarmed).For(3 * time.Second).Priority(runtime.High).Goto("Alarm")
	st.OnEvent[Parcel]().Where(func(p Parcel) bool { return p.Weights[7] == 0 }).
		Do(func(_ *runtime.Context, p Parcel) { weight += p.Weights[0] }).Stay()
	st.OnEvent[Parcel]().Goto("Unpack")
	st.OnTag("later").After(2 * time.Second).Jitter(time.Second).Goto("Choose")
	st.State("Choose", func() {
		st.Select(st.HighestUtility)
		st.OnCompleted().Do(func(*runtime.Context) { s.Done++ }).Goto("Choose")
		st.State("Eat", func() {
			st.Utility(1, s.Hunger)
			errand(s, weight%2+4)
		})
		st.State("Roam", func() {
			st.Utility(1, 0.5)
			outingTree(s, &outingParams{Ticks: weight%2 + 4})
		})
	})
	st.State("Alarm", func() { st.OnTick().If(!s.Alarmed).Priority(runtime.Low).Back() }) //stgen:ignore back-cannot-return
	st.State("Unpack", func() {
		p := st.EnterOn[Parcel]()
		st.Task(march{Ticks: p.Weights[7]})
		st.OnCompleted().Goto("Choose")
	})
}

//stgen:subtree
func errand(s *Stage, ticks int) {
	st.Task(hooked{})
	st.Task(march{Ticks: ticks})
	st.OnTick().If(s.Hunger > 1).Priority(runtime.Low).FailTree()
}

type outingParams struct {
	Ticks int `st:"parameter"`
}

//stgen:tree outing
func outingTree(s *Stage, p *outingParams) {
	st.Select(st.WeightedRandom)
	st.OnCompleted().SucceedTree()
	st.State("Near", func() {
		st.Utility(2, 1)
		errand(s, p.Ticks)
	})
	st.State("Far", func() {
		st.Utility(1, 1)
		st.OnTimeout(time.Hour).Goto("Near")
		errand(s, 2*p.Ticks)
	})
}

// clockedTree has states that exclude each other, and so may share where they keep their times.
//
//stgen:tree Clocked
func clockedTree(s *Stage) {
	st.State("Timed", func() { st.OnTick().If(st.TimeInState() > time.Hour).Goto("Done") })
	st.State("After", func() { st.OnTick().If(s.Alarmed).After(s.Wait).Goto("Done") }) //stgen:ignore unreachable-state
	st.State("For", func() { st.OnTick().If(s.Alarmed).For(s.Wait).Goto("Done") })     //stgen:ignore unreachable-state
	st.State("Done", nil)
}

// strandedTree completes when its root can no longer be selected.
//
//stgen:tree Stranded
func strandedTree(_ *Stage) {
	st.EnterIf(st.Test(once{}))
	st.State("Last", func() { st.Task(march{Ticks: 1}) }) //stgen:ignore unhandled-completion
}

// once counts its tests, and holds at the first.
type once struct {
	Stage *Stage `st:"context"`
}

func (o once) Test(*runtime.Context) bool {
	o.Stage.Done++
	return o.Stage.Done == 1
}

// sorterTree has a transition for letters, and so a place where one can wait with no lock.
//
//stgen:tree Sorter
func sorterTree(s *Stage) {
	st.Task(hooked{})
	st.OnEvent[Letter]().Do(func(_ *runtime.Context, l Letter) { s.OnLetter(l) }).Stay()
}

// ordinaryTree has a state for each thing that trees commonly do, and a witness wherever it calls users' code.
//
//stgen:tree Ordinary
func ordinaryTree(s *Stage) {
	st.Task(witness{})
	st.OnTick().If(s.Witness("OnTick") && s.Alarmed).Goto("Done")
	st.OnEvent[Poke]().If(s.Witness("OnEvent")).Do(func(*runtime.Context, Poke) { s.Witness("Do") }).Stay()
	st.OnEvent[Shove]().If(s.Witness("OnEvent")).Goto("Done")
	st.OnCompleted().If(s.Witness("OnCompleted")).Goto("Done")
	st.State("Idle", func() {
		st.Task(witness{})
		st.OnTag("choose").Goto("Choose")
		st.OnTag("link").Goto("Linking")
	})
	st.State("Handle", func() { st.Task(witness{}); st.Task(waiter{}) })
	st.State("Async", func() {
		st.Task(witness{})
		st.Task(nodes.Go{Run: func(context.Context) error { return nil }})
	})
	st.State("Trigger", func() { st.Task(witness{}); st.Task(router{To: st.Target("Done")}) })
	st.State("Timeout", func() {
		st.Task(witness{})
		st.OnTimeout(time.Second).Goto("Done")
	})
	st.State("After", func() {
		st.Task(witness{})
		st.OnTick().After(time.Second).Goto("Done")
	})
	st.State("For", func() {
		st.Task(witness{})
		st.OnTick().If(s.Witness("For")).For(time.Second).Goto("Done")
	})
	st.State("Linking", func() { visitTree(s) })
	st.State("Choose", func() {
		st.Select(st.HighestUtility)
		st.State("Worse", func() { st.Utility(1, 0.1) })
		st.State("Better", func() {
			st.EnterIf(s.Witness("EnterIf"))
			st.Utility(1, s.Hunger+0.5)
			st.Task(witness{})
			st.Task(march{Ticks: 1})
		})
	})
	st.State("Done", func() {
		st.EnterIf(s.Witness("EnterIf"))
		st.Task(witness{})
	})
}

//stgen:tree visit
func visitTree(*Stage) {
	st.State("In", func() {
		st.Task(witness{})
		st.Task(march{Ticks: 1})
		st.OnSucceeded().Next()
	})
	st.State("Out", func() {
		st.Task(witness{})
		st.Task(march{Ticks: 1})
		st.OnSucceeded().SucceedTree()
	})
}

type witness struct {
	Stage *Stage `st:"context"`
}

func (w *witness) Enter(*runtime.Context) { w.Stage.Witness("Enter") }
func (w *witness) Tick(*runtime.Context)  { w.Stage.Witness("Tick") }
func (w *witness) Exit(*runtime.Context)  { w.Stage.Witness("Exit") }

// waiter is finished through its handle.
type waiter struct {
	Stage *Stage `st:"context"`
}

func (w *waiter) Enter(c *runtime.Context) runtime.Status {
	w.Stage.Handle = c.Handle()
	return runtime.Running
}

// router requests a state.
type router struct {
	Stage *Stage          `st:"context"`
	To    runtime.StateID `st:"parameter"`
}

func (r *router) TriggerTransitions(c *runtime.Context) {
	r.Stage.Witness("TriggerTransitions")
	c.Request(r.To, runtime.Normal)
}
