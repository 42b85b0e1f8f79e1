package testtrees

import (
	"log/slog"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

//stgen:tree Waiter
func waiter(_ struct{}, p Wait) {
	st.Task(nodes.Delay{Duration: p.Duration, RandomDeviation: p.Deviation, RunForever: p.Forever})
	st.OnSucceeded().SucceedTree()
}

// The first Delay completes its state at 1s, so that tick passes over the second.
//
//stgen:tree Overtaker
func overtaker() {
	st.State("Outer", func() {
		st.Task(nodes.Delay{Duration: time.Second})
		st.OnSucceeded().Stay()
		st.State("Inner", func() {
			st.Task(nodes.Delay{Duration: 3 * time.Second})
			st.OnSucceeded().SucceedTree()
		})
	})
}

//stgen:tree Fetcher
func fetcher(w *Work) {
	st.WaitForAllTasks()
	fetch := st.Task(nodes.Async[int]{Run: w.Run, Discard: w.Discard})
	st.Task(nodes.Delay{Duration: time.Second})
	st.OnSucceeded().Do(func(*runtime.Context) { w.Got = fetch.Value }).SucceedTree()
	st.OnFailed().FailTree()
}

//stgen:tree Boss
func boss(o *Office) {
	st.State("Watching", func() {
		st.Task(nodes.Run{Tree: o.Job})
		st.OnSucceeded().SucceedTree()
		st.OnFailed().FailTree()
		st.OnCompleted().Next()
	})
	st.State("JobStopped", nil)
}

//stgen:tree Counter
func counter(t *Tally) {
	st.OnEvent[int]().Do(func(_ *runtime.Context, n int) { t.Seen = append(t.Seen, n) }).Stay()
	st.OnTag("panic").Do(func(*runtime.Context) { panic("miscounted") }).Stay()
}

// A Clerk is started at the state that is to be tested.
//
//stgen:tree Clerk
func clerk(d *Desk) {
	st.Select(st.AtRandom)
	st.OnSucceeded().SucceedTree()
	st.OnFailed().FailTree()
	st.OnEvent[int]().Tagged("memo").Do(func(_ *runtime.Context, n int) { d.Heard = append(d.Heard, n) }).Stay()
	st.State("Effects", func() {
		st.Task(nodes.Log{Logger: d.Logger, Level: slog.LevelWarn, Message: "filing", Args: []any{"value", d.Value}})
		st.Task(nodes.Set[int]{Variable: &d.Value, Value: d.Value + 1})
		st.Task(nodes.Call{Func: func(*runtime.Context) { d.Calls++ }})
		st.Task(nodes.Send[int]{Tag: "memo", Payload: 7}, st.Background)
		st.Task(nodes.Succeed{}, st.Background)
		st.Task(nodes.Fail{}, st.Background)
		st.Task(nodes.Try{Func: func(*runtime.Context) error { d.Calls++; return nil }}, st.Background)
	})
	st.State("Succeed", func() { st.Task(nodes.Succeed{}) })
	st.State("Fail", func() { st.Task(nodes.Fail{Err: d.Err}) })
	st.State("Try", func() { st.Task(nodes.Try{Func: func(*runtime.Context) error { return d.Err }}) })
	st.State("Send", func() { st.Task(nodes.Send[int]{To: d.To, Payload: 7}) })
	st.State("NothingToDo", func() {
		st.Task(nodes.Set[int]{Variable: nil, Value: 1})
		st.Task(nodes.Call{Func: nil})
		st.Task(nodes.Try{Func: nil})
	})
}

//stgen:tree Gambler
func gambler(_ struct{}, p Odds) {
	st.State("Won", func() { st.EnterIf(st.Test(nodes.Chance{Probability: p.Probability})) })
	st.State("Lost", nil)
}
