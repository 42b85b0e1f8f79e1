// Package mixing shows state trees beside behaviour trees and an entity-component system.
// It holds neither kind of library, only the little that such libraries have in common.
//
// It belongs to an example, and is no part of stgen's API: any release may change it.
package mixing

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

//go:generate go tool stgen

// Lock is the context of a Pick.
type Lock struct{ Jammed bool }

//stgen:tree Pick
func pick(lock *Lock) {
	st.State("Probe", func() {
		st.Task(nodes.Delay{Duration: 2 * time.Second})
		st.OnSucceeded().If(lock.Jammed).FailTree()
		st.OnSucceeded().Next()
	})
	st.State("Turn", func() { st.OnTimeout(time.Second).SucceedTree() })
}

// Soldier is the context of a Sentry. Each has a behaviour tree of its own.
type Soldier struct{ Combat Node }

//stgen:tree Sentry
func sentry(soldier *Soldier) {
	st.State("Watch", func() { st.OnTag("enemy").Goto("Fight") })
	st.State("Fight", func() {
		st.Task(Behave{Root: soldier.Combat})
		st.OnSucceeded().Goto("Watch")
		st.OnFailed().Goto("Flee")
		st.OnTag("retreat").Goto("Flee")
	})
	st.State("Flee", nil)
}

//stgen:tree Walker
func walker(self Self) {
	st.State("Walk", func() {
		st.Task(nodes.Call{Func: func(*runtime.Context) { self.Body().Speed = 2 }})
		st.OnTick().If(self.Body().X >= 10).Next()
	})
	st.State("Rest", func() {
		st.Task(nodes.Call{Func: func(*runtime.Context) { self.Body().Speed = 0 }})
		st.OnTimeout(3 * time.Second).SucceedTree()
	})
}
