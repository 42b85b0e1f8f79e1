// Package regions is a workload of a soldier whose legs, weapon and mind go their own ways: as three regions of one
// tree, and as three trees. Each has conditions, tasks that finish, and an event or a timeout.
//
// It belongs to a benchmark, and is no part of stgen's API: any release may change it.
package regions

import (
	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/bench/world"
	"github.com/stgen/stgen/runtime"
)

//go:generate go tool stgen

type hit struct{ damage uint32 }

//stgen:tree Soldier
func soldierTree(w *world.World) {
	st.Region("Legs", func() { legs(w) })
	st.Region("Weapon", func() { weapon(w) })
	st.Region("Mind", func() { mind(w) })
}

//stgen:tree LegsAlone
func legsTree(w *world.World) { legs(w) }

//stgen:tree WeaponAlone
func weaponTree(w *world.World) { weapon(w) }

//stgen:tree MindAlone
func mindTree(w *world.World) { mind(w) }

//stgen:subtree
func legs(w *world.World) {
	st.State("Walk", func() {
		st.Task(world.Stride{Speed: 2, Activity: 1})
		st.OnTick().If(w.Enemy < 12).Goto("Run")
		st.OnCompleted().Goto("Walk")
	})
	st.State("Run", func() {
		st.Task(world.Stride{Speed: w.Enemy, Activity: 2})
		st.OnTick().If(w.Enemy > 16).Goto("Walk")
		st.OnCompleted().Goto("Run")
	})
}

//stgen:subtree
func weapon(w *world.World) {
	st.State("Holstered", func() { st.OnTick().If(w.Enemy < 20).Next() })
	st.State("Fire", func() {
		st.Task(world.Stride{Speed: -1, Activity: 3})
		st.OnTick().If(w.Enemy > 24).Goto("Holstered")
		st.OnCompleted().Next()
	})
	st.State("Reload", func() { st.OnTimeout(20 * world.Frame).Goto("Fire") })
}

//stgen:subtree
func mind(w *world.World) {
	st.OnEvent[hit]().Do(func(_ *runtime.Context, h hit) { w.Note(h.damage) }).Stay()
	st.State("Calm", func() {
		st.OnEvent[hit]().Where(func(h hit) bool { return h.damage > 2 }).Next()
	})
	st.State("Shaken", func() {
		st.Task(world.Stride{Speed: 1, Activity: 4})
		st.OnTick().If(w.Enemy > 30).Goto("Calm")
		st.OnCompleted().Goto("Calm")
	})
}
