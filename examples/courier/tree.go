package courier

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

//go:generate go tool stgen

// Limits are the tree's parameters.
type Limits struct {
	Speed    float64       `default:"10"`
	Patience time.Duration `default:"1m"`
}

// Order is the event that sends the drone out.
type Order struct{ To float64 }

//stgen:tree Courier
func courierTree(drone *Drone, limits Limits) {
	home := drone.X
	st.OnTag("base.here").Do(func(*runtime.Context) { home = drone.X }).Stay()
	st.OnFailed().FailTree()

	st.State("Idle", func() {
		st.OnEvent[Order]().Where(func(o Order) bool { return o.To != home }).Goto("Deliver")
	})
	st.State("Deliver", func() {
		order := st.EnterOn[Order]()
		st.EnterIf(st.Test(InRange{Place: order.To}))
		dropAt(order.To, limits.Speed)
		st.OnSucceeded().Next()
		st.OnTimeout(limits.Patience).Next()
		st.OnTag("recall").Priority(runtime.High).Next()
	})
	st.State("Return", func() {
		st.Task(Fly{To: home})
		st.OnSucceeded().Goto("Idle")
	})
}

//stgen:subtree
func dropAt(place, speed float64) {
	st.State("Approach", func() {
		st.Task(Fly{To: place, Speed: speed})
		st.OnSucceeded().Next()
	})
	st.State("Lower", func() {
		winch := st.Task(Winch{})
		st.Listen(winch.Down, winch.Report)
		st.OnDelegate(winch.Down).SucceedTree()
	})
}

// Schema binds every tree whose context is a Drone.
//
//stgen:schema
func (*Drone) Schema() {
	st.Forbid(st.MultipleTasks)
	st.ScheduledTick(runtime.SleepAllowed)
}
