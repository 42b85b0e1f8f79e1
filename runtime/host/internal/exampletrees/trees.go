// Package exampletrees holds the trees that the examples and the manual show.
package exampletrees

import (
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

//go:generate go tool stgen

// Paid tells an Order that its money has come.
type Paid struct{ Cents int }

//stgen:tree Order
func order() {
	st.State("Unpaid", func() {
		st.OnEvent[Paid]().Next()
		st.OnTimeout(time.Hour).FailTree()
	})
	st.State("Packing", func() { st.OnTag("shipped").SucceedTree() })
}

// Town is the context of every Citizen.
type Town struct{ Chores int }

// Habit is the parameters of a Citizen.
type Habit struct{ Rest time.Duration }

//stgen:tree Citizen
func citizen(town *Town, habit Habit) {
	st.State("Rest", func() {
		st.Task(nodes.Delay{Duration: habit.Rest})
		st.OnSucceeded().Next()
	})
	st.State("Work", func() {
		st.OnTimeout(6 * time.Second).Do(func(*runtime.Context) { town.Chores++ }).Goto("Rest")
	})
}
