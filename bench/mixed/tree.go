// Package mixed is a workload of an ordinary enemy in a game. It has conditions, events, a timeout, a handle,
// TriggerTransitions and utility. About one tick in eight brings an event.
//
// It belongs to a benchmark, and is no part of stgen's API: any release may change it.
package mixed

import (
	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/bench/world"
	"github.com/stgen/stgen/runtime"
)

//go:generate go tool stgen

const (
	searchTicks = 12
	lowHealth   = 0.25
	rested      = 0.75
	near        = 12
	far         = 16
	inReach     = 4
	outOfReach  = 6
	loud        = 3
)

type (
	hit   struct{ Damage int32 } // heard in every state
	noise struct{ Volume int32 } // starts a search on patrol, if it is loud
	rally struct{ Morale int32 } // heard in combat, and dropped elsewhere
)

type body struct {
	scene
	path runtime.Handle // of the task that last asked for a path
}

//stgen:tree Sentry
func sentryTree(b *body) {
	sense := st.Evaluator(senses{Enemy: b.Enemy, RawHealth: b.Health})
	st.OnEvent[hit]().Do(func(_ *runtime.Context, h hit) { b.wound(h.Damage) }).Stay()
	st.OnCompleted().Goto("Root")

	st.State("Flee", func() {
		st.EnterIf(sense.Health < lowHealth)
		st.Task(fleeing{Speed: 8})
	})
	st.Group("Combat", func() {
		st.EnterIf(sense.Distance < near)
		st.Select(st.HighestUtility)
		st.OnTick().If(sense.Health < lowHealth).Goto("Flee")
		st.OnTick().If(sense.Distance > far).Goto("Patrol")
		st.OnEvent[rally]().Do(func(_ *runtime.Context, r rally) { b.cheer(r.Morale) }).Stay()

		st.State("Attack", func() {
			st.Utility(1, float64(1-sense.Distance/8))
			st.Task(attacking{Distance: sense.Distance})
			st.OnTick().If(sense.Distance > outOfReach).Goto("Chase")
		})
		st.State("Chase", func() {
			st.Utility(0.5, float64(sense.Health))
			st.Task(chasing{Distance: sense.Distance})
			st.OnTick().If(sense.Distance < inReach).Goto("Attack")
		})
	})
	st.Group("Patrol", func() {
		st.OnTick().If(sense.Distance < near).Goto("Combat")
		st.OnEvent[noise]().Where(func(n noise) bool { return n.Volume >= loud }).Goto("Search")

		st.State("Plan", func() {
			st.Task(planning{})
			st.OnSucceeded().Next()
			st.OnFailed().Goto("Rest")
		})
		st.State("Walk", func() {
			st.Task(walking{Speed: 2})
			st.OnCompleted().Next()
		})
		st.State("Rest", func() {
			st.Task(resting{Health: sense.Health, Then: st.Target("Plan")})
		})
		st.State("Search", func() {
			heard := st.EnterOn[noise]()
			st.Task(searching{Speed: float32(heard.Volume)})
			st.OnTimeout(searchTicks * world.Frame).Goto("Plan")
		})
	})
}
