package testtrees

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

// Coin is an event whose type is declared again in the next release.
type Coin struct{ Worth, Year int }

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
