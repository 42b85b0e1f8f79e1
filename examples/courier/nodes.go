// Package courier is a delivery drone. It is the code in docs/language.md, and the tree in the examples of the packages
// annotations and runtime.
//
// It belongs to an example, and is no part of stgen's API: any release may change it.
package courier

import (
	"errors"
	"log/slog"
	"math"

	"github.com/stgen/stgen/runtime"
)

// ErrFlat is the cause with which a flight fails.
var ErrFlat = errors.New("the battery is flat")

// Drone is the tree's context.
type Drone struct {
	X     float64
	Range float64 // how far it can still fly
}

// Logger provides the external of Winch.
func (*Drone) Logger() *slog.Logger { return slog.Default() }

// Fly is a task that moves the drone.
type Fly struct {
	Drone *Drone  `st:"context"`
	To    float64 `st:"input"`
	Speed float64 `st:"parameter" default:"5"`
	Flown float64 `st:"output"`
}

// Tick succeeds on arrival, and fails if the battery runs out first.
func (f *Fly) Tick(c *runtime.Context) runtime.Status {
	step := min(f.Speed*c.DeltaSeconds(), f.Drone.Range)
	x := min(max(f.To, f.Drone.X-step), f.Drone.X+step)
	moved := math.Abs(x - f.Drone.X)
	f.Drone.X, f.Drone.Range, f.Flown = x, f.Drone.Range-moved, f.Flown+moved
	switch {
	case f.Drone.X == f.To:
		return runtime.Succeeded
	case f.Drone.Range <= 0:
		return c.Fail(ErrFlat)
	}
	return runtime.Running
}

// InRange is a condition.
type InRange struct {
	Drone *Drone  `st:"context"`
	Place float64 `st:"input"`
}

// Test holds if the drone can get there.
func (r *InRange) Test(*runtime.Context) bool { return math.Abs(r.Place-r.Drone.X) <= r.Drone.Range }

// Winch is a task that lowers the parcel, and says when it is down.
type Winch struct {
	Log  *slog.Logger     `st:"external"`
	Down runtime.Delegate `st:"output"`
}

// Tick lowers the parcel all the way.
func (w *Winch) Tick(c *runtime.Context) { w.Down.Broadcast(c) }

// Report logs the delivery.
func (w *Winch) Report(*runtime.Context) { w.Log.Debug("delivered") }
