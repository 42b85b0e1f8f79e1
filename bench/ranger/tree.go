// Package ranger is a workload with links, a timer, priorities, utility, For and Do.
// About one tick in fifteen takes a transition.
//
// It belongs to a benchmark, and is no part of stgen's API: any release may change it.
package ranger

import (
	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/bench/world"
	"github.com/stgen/stgen/runtime"
)

//go:generate go tool stgen

const (
	hurt     = 32
	healed   = 96
	lost     = 14
	lostFor  = 4 * world.Frame
	campsFor = 16 * world.Frame
	appetite = 0.5
)

// The facts that the world notes.
const (
	out = iota + 1
	back
	healing
	gathered
	rested
)

func eagerness(w *world.World) float64 { return float64(1 - w.Enemy*(1.0/32)) }

//stgen:tree Ranger
func rangerTree(w *world.World) {
	st.Group("Active", func() {
		st.OnTick().If(w.Health < hurt).Priority(runtime.High).Goto("Recover")

		st.Group("Choose", func() {
			st.Select(st.HighestUtility)
			st.State("Hunt", func() {
				st.Utility(1, eagerness(w))
				trip(w.Enemy)
				st.OnTick().If(w.Enemy > lost).For(lostFor).Goto("Camp")
				st.OnCompleted().Do(func(*runtime.Context) { w.Health -= 24 }).Goto("Choose")
			})
			st.State("Forage", func() {
				st.Utility(1, appetite)
				trip(2)
				st.OnCompleted().Do(func(*runtime.Context) { w.Note(gathered) }).Goto("Camp")
			})
		})
		st.State("Camp", func() {
			st.OnTimeout(campsFor).Do(func(*runtime.Context) { w.Note(rested) }).Goto("Choose")
		})
	})
	st.State("Recover", func() {
		st.Task(heal{})
		st.OnTick().If(w.Health > healed).Goto("Active")
	})
}

//stgen:subtree
func trip(speed float32) {
	st.State("Out", func() {
		st.Task(world.Stride{Speed: speed, Activity: out})
		st.OnSucceeded().Next()
	})
	st.State("Back", func() {
		st.Task(world.Stride{Speed: -speed, Activity: back})
		st.OnSucceeded().SucceedTree()
	})
}

type heal struct {
	W *world.World `st:"context"`
}

func (h *heal) Enter(*runtime.Context) { h.W.Note(healing) }
func (h *heal) Tick(*runtime.Context)  { h.W.Health += 4 }
