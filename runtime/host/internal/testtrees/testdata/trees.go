package testtrees

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

//stgen:tree Puppet
func puppet(s *Script) {
	st.Task(Act{})
	st.OnEvent[int]().Do(func(_ *runtime.Context, n int) { s.Seen = append(s.Seen, n) }).Stay()
	st.OnTag("succeed").SucceedTree()
	st.OnEvent[error]().Goto("Failing")
	st.State("Waiting", func() { st.OnTag("go").Goto("Passing") })
	st.State("Passing", func() {
		st.Task(nodes.Succeed{})
		st.OnSucceeded().Next()
	})
	st.State("Arrived", func() { st.State("Home", nil) })
	st.State("Failing", func() {
		cause := st.EnterOn[error]()
		st.Task(nodes.Fail{Err: cause})
		st.OnFailed().FailTree()
	})
}

// A Wanderer uses every way of waiting that has a true NextTick.
//
//stgen:tree Wanderer
func wanderer(o *Outing, p Pace) {
	st.OnTag("alarm").Priority(runtime.High).Goto("Alarmed")
	st.OnTag("bell").After(p.Short).Jitter(p.Long).Goto("Roam")
	st.OnTag("quit").SucceedTree()
	st.OnCompleted().Goto("Roam")
	st.Group("Roam", func() {
		st.Select(st.AtRandom)
		st.State("Nap", func() {
			st.Cooldown(p.Long)
			st.Task(nodes.Delay{Duration: p.Long, RandomDeviation: p.Long})
		})
		st.State("Watch", func() { st.OnTick().If(st.TimeInState() >= p.Short).For(p.Short).Goto("Roam") })
		st.State("Errand", func() {
			st.Task(nodes.Run{Tree: o.Errand})
			st.OnTimeout(3 * p.Long).Goto("Roam")
		})
		st.State("Layers", func() {
			st.Task(nodes.Delay{Duration: p.Short})
			st.OnSucceeded().Stay()
			st.State("Under", func() {
				st.WaitForAllTasks()
				st.Task(nodes.Delay{Duration: p.Long})
				st.Task(nodes.Delay{Duration: p.Short, RandomDeviation: p.Short})
				st.OnSucceeded().Goto("Roam")
			})
		})
		st.State("Fidget", func() {
			st.Task(nodes.Succeed{})
			st.OnSucceeded().If(st.Test(nodes.Chance{Probability: 0.9})).Goto("Fidget")
		})
		st.State("Mutter", func() {
			st.Task(nodes.Send[any]{Tag: "bell"}, st.Background)
			st.OnTimeout(p.Long).Goto("Roam")
		})
	})
	st.State("Alarmed", func() { st.OnTimeout(p.Short).Jitter(p.Short).Back() }) //stgen:ignore back-cannot-return
}

//stgen:tree Errand
func errand(_ struct{}, p Pace) {
	st.State("Out", func() {
		st.OnTag("hurry").Next()
		st.OnTimeout(p.Long).Jitter(p.Short).Next()
	})
	st.State("Back", func() {
		st.Task(nodes.Delay{Duration: p.Short})
		st.OnSucceeded().SucceedTree()
	})
}

// An Echo says when it took each event.
//
//stgen:tree Echo
func echo(handled chan time.Time) {
	st.State("Listening", func() {
		st.OnEvent[int]().Do(func(*runtime.Context, int) { handled <- time.Now() }).Goto("Listening")
	})
}

// A Clerk has a tag for each thing that can come of an event.
//
//stgen:tree Clerk
func clerk(s *Script) {
	st.OnTag("file").Stay()
	st.OnTag("refused").If(s.Every < 0).Stay()
	st.OnTag("shared").Share().Stay()
	st.OnTag("later").After(time.Hour).Stay()
	st.OnTag("urgent").Priority(runtime.High).Goto("Idle")
	st.OnTag("close").SucceedTree()
	st.State("Idle", func() {
		st.OnTag("work").Goto("Working")
		st.OnTag("spin").Goto("Spinning")
	})
	st.State("Working", func() { st.Task(Act{}) })
	st.State("Spinning", func() {
		st.Task(nodes.Succeed{})
		st.OnSucceeded().Goto("Spinning")
	})
}
