package main

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

//go:generate go tool stgen

// Orders are the parameters of one guard's tree.
type Orders struct {
	Post  float64
	Beat  float64 `default:"5"` // how far to walk on each side of the post
	Sight float64 `default:"8"`
	Speed float64 `default:"2"`
}

// Hit is the event of a guard being struck.
type Hit struct{ Damage float64 }

//stgen:tree Guard
func guardTree(self *Sentry, orders Orders) {
	look := st.Evaluator(Look{Range: orders.Sight})

	st.OnEvent[Hit]().Where(func(h Hit) bool { return h.Damage >= 30 }).Goto("Stagger")
	st.OnCompleted().Goto("Root") // whatever has ended, choose again from the top

	st.State("Stagger", func() {
		hit := st.EnterOn[Hit]()
		st.Task(nodes.Delay{Duration: time.Duration(hit.Damage) * 20 * time.Millisecond})
	})
	st.Group("Recover", func() {
		st.EnterIf(st.Test(Wounded{}))

		st.State("Retreat", func() {
			st.Task(Walk{To: self.Wall.Tower, Speed: 2 * orders.Speed})
			st.OnSucceeded().Next()
		})
		st.State("Rest", func() { st.Task(Heal{}) })
	})
	st.Group("Fight", func() {
		st.EnterIf(look.Raider != nil)
		st.OnTick().If(st.Test(Wounded{})).Priority(runtime.High).Goto("Recover")

		st.State("Attack", func() {
			st.EnterIf(look.Distance <= reach)
			st.Task(Strike{Target: look.Raider})
			st.Task(nodes.Delay{Duration: time.Second})
			st.WaitForAllTasks()
		})
		st.State("Chase", func() {
			st.Task(Walk{To: look.Raider.X, Speed: 2 * orders.Speed}) // with no raider, To stays the last known place
			st.OnTick().If(look.Distance <= reach).Goto("Attack")
		})
	})
	st.Group("Patrol", func() {
		st.OnTick().If(look.Raider != nil).Goto("Fight")

		st.State("East", func() {
			visit(orders.Post+orders.Beat, orders.Speed)
			st.OnSucceeded().Next()
		})
		st.State("West", func() { visit(orders.Post-orders.Beat, orders.Speed) })
	})
}

//stgen:subtree
func visit(place, speed float64) {
	st.State("Walk", func() {
		st.Task(Walk{To: place, Speed: speed})
		st.OnSucceeded().Next()
	})
	st.State("Watch", func() {
		st.OnTimeout(time.Second).Jitter(time.Second).SucceedTree()
	})
}
