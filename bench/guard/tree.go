// Package guard is a workload of five leaves in two groups, with an evaluator, conditions and bindings.
// About one tick in fifteen takes a transition.
//
// It belongs to a benchmark, and is no part of stgen's API: any release may change it.
package guard

import (
	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/bench/world"
)

//go:generate go tool stgen

const (
	lowHealth  = 0.25
	near       = 12
	far        = 16
	inReach    = 4
	outOfReach = 6
)

//stgen:tree Guard
func guardTree(w *world.World) {
	sense := st.Evaluator(senses{Enemy: w.Enemy, RawHealth: w.Health})
	st.OnCompleted().Goto("Root")

	st.State("Flee", func() {
		st.EnterIf(sense.Health < lowHealth)
		st.Task(fleeing{Speed: 8})
	})
	st.Group("Combat", func() {
		st.EnterIf(sense.Distance < near)
		st.OnTick().If(sense.Health < lowHealth).Goto("Flee")
		st.OnTick().If(sense.Distance > far).Goto("Patrol")

		st.State("Attack", func() {
			st.EnterIf(st.Test(within{Distance: sense.Distance, Limit: inReach}))
			st.Task(attacking{Distance: sense.Distance})
			st.OnTick().If(sense.Distance > outOfReach).Goto("Chase")
		})
		st.State("Chase", func() {
			st.Task(chasing{Distance: sense.Distance})
			st.OnTick().If(st.Test(within{Distance: sense.Distance, Limit: inReach})).Goto("Attack")
		})
	})
	st.Group("Patrol", func() {
		st.OnTick().If(sense.Distance < near).Goto("Combat")

		st.State("Walk", func() {
			st.Task(walking{Speed: 2})
			st.OnCompleted().Next()
		})
		st.State("Wait", func() {
			st.Task(waiting{Goal: 128})
			st.OnCompleted().Goto("Walk")
		})
	})
}
