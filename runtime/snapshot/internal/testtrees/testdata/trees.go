package testtrees

import (
	"fmt"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

// crew has more kinds of edit: to links, to how states select, and to what variables refer to.
//
//stgen:tree Crew
func crew(w *kit.World) {
	st.Select(st.AtRandom)
	st.OnCompleted().Stay()
	st.State("Away", func() { voyage(w) })
	st.State("Ring", func() {
		remote := st.Task(kit.Remote{})
		bell := remote.Rang
		st.OnDelegate(remote.Rang).If(bell != remote.Rang).Stay()
	})
	st.State("Mute", func() {
		remote := st.Task(kit.Remote{})
		bell := remote.Rang
		st.OnDelegate(remote.Rang).If(bell != remote.Rang).Stay()
	})
	st.State("Plan", func() {
		next := st.Target("Signpost")
		_ = next
	})
	st.State("Done", func() { st.Task(kit.Job{Name: "done", Takes: -1}) })
	st.State("Signpost", nil)
	st.State("Off", func() { st.Task(kit.Job{Name: "off"}) })
	st.State("Picky", nil)
	st.State("Menu", func() { st.State("Soup", nil) })
}

//stgen:tree Voyage
func voyage(_ *kit.World) {
	st.GlobalTask(kit.Loud{Name: "sail"}, st.Background)
	st.State("Deck", func() { st.Task(kit.Loud{Name: "deck"}, st.Background) })
}

// miner has a state for each kind of edit.
//
//stgen:tree Miner
func miner(w *kit.World) {
	gold := 0
	st.OnEvent[Coin]().Do(func(_ *runtime.Context, c Coin) { gold += c.Worth }).Stay()
	st.OnTag("nap").Goto("Nap")
	st.OnCompleted().Goto("Nap")
	st.State("Work", func() {
		st.Task(kit.Loud{Name: "work"}, st.Background, st.RestartOnChildChange)
		st.OnTimeout(time.Hour).Goto("Workshop")
		st.State("Gains", func() {
			st.Task(kit.Job{Name: "gains"})
			st.OnTimeout(5 * time.Second).Goto("Workshop")
		})
		st.State("Loses", func() { //stgen:ignore unreachable-state
			st.WaitForAllTasks()
			depth := 3
			st.Task(kit.Job{Name: "quick", Takes: 1})
			st.Task(kit.Plain{Name: "slow"})
			st.OnTimeout(time.Minute).If(depth > 0).Goto("Workshop")
			st.OnTimeout(0).If(w.Noise).Goto("Nap")
			st.OnTick().If(!w.Noise).For(time.Minute).Goto("Nap")
		})
		st.State("Gone", func() { //stgen:ignore unreachable-state
			st.Cooldown(time.Hour)
			st.State("Deep", func() { st.Task(kit.Job{Name: "deep"}) })
		})
		st.State("Moves", func() { st.Task(kit.Job{Name: "moves"}) }) //stgen:ignore unreachable-state
	})
	st.State("Workshop", func() { st.Task(kit.Job{Name: "workshop"}) })
	st.State("Old", func() { //stgen:ignore unreachable-state
		st.Cooldown(10 * time.Second)
		st.State("Inner", func() {
			st.Task(kit.Job{Name: "inner"})
			st.OnTimeout(3 * time.Second).Goto("Twin")
		})
		st.State("Twin", nil)
	})
	st.State("Nap", func() { st.OnTag("wake").Back() })           //stgen:ignore back-cannot-return
	st.State("Grows", func() { st.Task(kit.Job{Name: "grows"}) }) //stgen:ignore unreachable-state
	st.State("Guarded", func() {                                  //stgen:ignore unreachable-state
		st.Task(kit.Loud{Name: "guarded"})
		st.State("Inside", func() { st.Task(kit.Loud{Name: "inside"}) })
	})
	st.State("Retyped", func() { //stgen:ignore unreachable-state
		level := 1
		st.Task(kit.Job{Name: "retyped", Takes: 9 * level})
	})
	st.State("Barren", func() { //stgen:ignore unreachable-state
		st.Task(kit.Loud{Name: "barren"})
		st.State("Last", nil)
	})
}

// mixed has a node of each kind that a restore treats differently.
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
