package main

import "github.com/stgen/stgen/runtime"

// Robot is what the tree controls.
type Robot struct{ Battery, Dirt float64 }

// Sweep is a task: it turns battery into clean floor.
type Sweep struct {
	Robot *Robot  `st:"context"`
	Power float64 `st:"input"`
}

// Tick succeeds when no dirt is left.
func (s *Sweep) Tick(c *runtime.Context) runtime.Status {
	work := min(s.Power*c.DeltaSeconds(), s.Robot.Dirt)
	s.Robot.Dirt -= work
	s.Robot.Battery -= work
	if s.Robot.Dirt == 0 {
		return runtime.Succeeded
	}
	return runtime.Running
}

// Charge is a task that goes on until its state is left.
type Charge struct {
	Robot *Robot  `st:"context"`
	Rate  float64 `st:"parameter" default:"40"`
}

// Tick returns no status, so the task never finishes.
func (ch *Charge) Tick(c *runtime.Context) {
	ch.Robot.Battery = min(100, ch.Robot.Battery+ch.Rate*c.DeltaSeconds())
}
