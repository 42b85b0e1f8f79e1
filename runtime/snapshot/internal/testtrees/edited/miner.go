// Package edited holds a later release of a tree in the package testtrees.
package edited

//go:generate go tool stgen

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

// Coin has lost a field and gained one.
type Coin struct {
	Mint  string
	Worth int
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
