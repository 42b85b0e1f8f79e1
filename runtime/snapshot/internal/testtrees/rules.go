// Package testtrees holds the trees that the snapshot tests save. The package edited has a later release of some.
package testtrees

//go:generate go tool stgen

import (
	"fmt"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

// mixed has a node of each kind that rule 3 tells apart.
//
//stgen:tree Mixed
func mixed(w *kit.World) {
	st.Evaluator(kit.Sense{})
	st.State("Pay", func() {
		st.EnterIf(st.Test(kit.Latch{}))
		st.WaitForAllTasks()
		done := st.Task(kit.Loud{Name: "done", Result: runtime.Succeeded})
		st.Task(kit.Loud{Name: "going"})
		st.Task(kit.Plain{Name: w.Queue[0]})
		st.OnTag("leave").Do(func(*runtime.Context) { w.Say(done.Out) }).Next()
		st.OnFailed().Do(func(c *runtime.Context) { w.Say(c.Err()) }).Next()
		st.State("Wait", func() { st.Task(kit.Loud{Name: "below"}) })
	})
	st.State("Away", nil)
}

//stgen:tree Holder
func holder(_ *kit.World) {
	st.Task(kit.Loud{Name: "first"}, st.Background)
	st.Task(kit.Keep{})
	st.Task(kit.Loud{Name: "last"}, st.Background)
}

//stgen:tree Bound
func bound(w *kit.World) {
	count, first := 0, w.Queue[0]
	st.OnTag("show").Do(func(*runtime.Context) { w.Say(count, first) }).Stay()
	st.State("Hunt", func() {
		st.Task(kit.Aim{
			Name: w.Foe.Name, Item: w.Queue[0], Count: &count, Say: func() string { return fmt.Sprint(w.Shut) },
			Signal: make(chan int), Home: st.Target("Home"),
		})
	})
	st.State("Home", nil)
}

// Raid is the parameters of a tree.
type Raid struct{ Camp *kit.Camp }

//stgen:tree Chaser
func chaser(w *kit.World, p Raid) {
	st.State("Chase", func() {
		st.Task(kit.Chase{Foe: p.Camp.Chief})
		st.OnCompleted().Do(func(c *runtime.Context) { w.Say(c.Err()) }).Next()
	})
	st.State("Rest", nil)
}

//stgen:tree Listener
func listener(w *kit.World) {
	st.State("Wait", func() {
		remote := st.Task(kit.Remote{})
		st.Listen(remote.Rang, remote.Hear)
		st.OnDelegate(remote.Rang).Goto("Rung")
		st.OnCompleted().Goto("Over")
		st.OnEvent[kit.Hit]().After(time.Minute).Do(func(_ *runtime.Context, h kit.Hit) { w.Say("hit", h.Damage) }).Stay()
		st.OnEvent[kit.Noise]().Goto("Startled")
		st.OnEvent[error]().Do(func(_ *runtime.Context, err error) { w.Say(err) }).Stay()
		st.OnTimeout(runtime.Never).Goto("Over")
	})
	st.State("Startled", func() {
		noise := st.EnterOn[kit.Noise]()
		st.OnTag("show").Do(func(*runtime.Context) { w.Say(noise.Loudness()) }).Stay()
	})
	st.State("Rung", nil)
	st.State("Over", nil)
}

//stgen:tree Boss
func boss(w *kit.World) {
	st.State("Watch", func() {
		st.Task(nodes.Run{Tree: w.Job})
		st.OnCompleted().Do(func(c *runtime.Context) { w.Say(c.Outcome(), c.Err()) }).Next()
	})
	st.State("Off", nil)
}

//stgen:tree Porter
func porter(w *kit.World) { st.Task(kit.Carry{Load: w.Pointer}) }
