package edited

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

//stgen:tree Crew
func crew(w *kit.World) {
	st.Select(st.AtRandom)
	st.OnCompleted().Do(func(c *runtime.Context) { w.Say(c.Outcome(), c.Err()) }).Stay()
	st.State("Picky", func() { st.State("Choice", func() { st.EnterIf(w.Noise) }) })
	st.State("Away", func() { voyage(w) })
	st.State("Ring", func() {
		st.Task(kit.Loud{Name: "ring"}, st.Background)
		remote := st.Task(kit.Remote{})
		bell := remote.Rang
		st.OnTag("ring").Do(func(c *runtime.Context) { bell.Broadcast(c) }).Stay()
		st.Listen(remote.Rang, remote.Hear)
	})
	st.State("Mute", func() {
		var bell runtime.Delegate
		_ = bell
	})
	st.State("Plan", func() {
		next := st.Target("Away")
		st.OnTag("go").Do(func(c *runtime.Context) { c.Request(next, runtime.Normal) }).Stay()
	})
	st.State("Done", nil)
	st.State("Fork", func() {
		st.Select(st.FollowTransitions)
		st.OnTick().Goto("Done")
	})
	st.State("Off", func() {
		st.Disabled()
		st.Task(kit.Job{Name: "off"})
	})
	st.OnTag("salad").Goto("Salad")
	st.State("Menu", func() {
		st.Select(st.Unselectable)
		st.State("Salad", nil)
	})
}

//stgen:tree Voyage
func voyage(_ *kit.World) {
	st.Evaluator(kit.Sense{})
	st.GlobalTask(kit.Plain{Name: "permit"}) //stgen:ignore global-ends-tree
	st.GlobalTask(kit.Loud{Name: "sail"}, st.Background)
	st.State("Deck", func() { st.Task(kit.Loud{Name: "deck"}, st.Background) })
}

//stgen:tree Miner
func miner(w *kit.World) {
	unit, gold := "nuggets", 0
	st.OnEvent[Coin]().Do(func(_ *runtime.Context, c Coin) { w.Say(gold+c.Worth, unit) }).Stay()
	st.OnTag("nap").Goto("Doze")
	st.OnTag("new").Goto("New")
	st.OnCompleted().Do(func(c *runtime.Context) { w.Say(c.Outcome(), c.Err()) }).Goto("Doze")
	st.State("Doze", func() { st.OnTag("wake").Back() })                //stgen:ignore back-cannot-return
	st.State("Workshop", func() { st.Task(kit.Job{Name: "workshop"}) }) //stgen:ignore unreachable-state
	st.State("New", func() {
		st.Cooldown(10 * time.Second)
		st.State("Twin", nil)
		st.State("Inner", func() { //stgen:ignore unreachable-state
			st.Task(kit.Job{Name: "inner"})
			st.OnTimeout(3 * time.Second).Goto("Twin")
		})
	})
	st.State("Work", func() { //stgen:ignore unreachable-state
		st.Task(kit.Loud{Name: "work"}, st.Background, st.RestartOnChildChange)
		st.OnTimeout(time.Hour).Goto("Workshop")
		st.State("First", func() { st.Task(kit.Job{Name: "first"}) })
		st.State("Loses", func() {
			st.WaitForAllTasks()
			st.Task(kit.Job{Name: "quick", Takes: 1})
		})
		st.State("Gains", func() {
			lamp := "lamp of " + unit
			st.Task(kit.Plain{Name: lamp})
			st.Task(kit.Job{Name: "gains"})
			st.OnTimeout(2 * time.Second).Do(func(c *runtime.Context) { w.Say("new timer at", c.Elapsed()) }).Stay()
			st.OnTimeout(time.Minute).Goto("Workshop")
		})
	})
	st.State("Shed", func() { //stgen:ignore unreachable-state
		st.Task(kit.Loud{Name: "shed"})
		st.State("Moves", func() { st.Task(kit.Job{Name: "moves"}) })
	})
	st.State("Grows", func() { //stgen:ignore unreachable-state
		st.Task(kit.Job{Name: "grows"})
		st.State("Shoot", func() { st.Task(kit.Job{Name: "shoot"}) })
	})
	st.State("Guarded", func() { //stgen:ignore unreachable-state
		st.Task(kit.Plain{Name: "check"})
		st.Task(kit.Job{Name: "after the check"})
		st.Task(kit.Loud{Name: "guarded"})
		st.State("Inside", func() { st.Task(kit.Loud{Name: "inside"}) })
	})
	st.State("Retyped", func() { //stgen:ignore unreachable-state
		level := "one"
		st.Task(kit.Job{Name: level})
	})
	st.State("Barren", func() { //stgen:ignore unreachable-state
		st.Task(kit.Loud{Name: "barren"})
		st.State("Locked", func() { st.EnterIf(w.Noise) })
	})
}
