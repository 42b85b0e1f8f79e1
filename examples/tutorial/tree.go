package main

import (
	"time"

	st "github.com/stgen/stgen/annotations"
)

//go:generate go tool stgen

// Settings are the tree's parameters.
type Settings struct {
	Power float64 `default:"20"`
}

// Bump is an event.
type Bump struct{ Wait time.Duration }

//stgen:tree Cleaner
func cleanerTree(robot *Robot, settings Settings) {
	st.OnEvent[Bump]().Goto("Dazed")

	st.State("Dazed", func() {
		bump := st.EnterOn[Bump]()
		st.OnTimeout(bump.Wait).Back()
	})
	st.State("Clean", func() {
		st.EnterIf(robot.Battery > 20)
		st.Task(Sweep{Power: settings.Power})
		st.OnTick().If(robot.Battery <= 20).Goto("Dock")
		st.OnSucceeded().SucceedTree()
	})
	st.State("Dock", func() {
		st.Task(Charge{})
		st.OnTick().If(robot.Battery == 100).Goto("Clean")
	})
}
