// Package testtrees holds the trees on which the hosts are tested.
package testtrees

import (
	_ "embed"
	"time"

	"github.com/stgen/stgen/runtime"
)

// Source is the real trees.go, for ondemand.Written.
//
//go:embed testdata/trees.go
var Source []byte

// Script tells a Puppet what to do, and keeps what happened to it.
type Script struct {
	Every                       time.Duration
	OnEnter, OnTick, OnNextTick func()
	OnExit                      func()

	Deltas []time.Duration
	Seen   []int
}

func call(f func()) {
	if f != nil {
		f()
	}
}

// Act is a task that follows a Script.
type Act struct {
	Script *Script `st:"context"`
}

// Enter calls OnEnter.
func (a *Act) Enter(*runtime.Context) { call(a.Script.OnEnter) }

// Exit calls OnExit.
func (a *Act) Exit(*runtime.Context) { call(a.Script.OnExit) }

// Tick keeps the delta and calls OnTick.
func (a *Act) Tick(c *runtime.Context) {
	a.Script.Deltas = append(a.Script.Deltas, c.Delta())
	call(a.Script.OnTick)
}

// NextTick calls OnNextTick and returns Every.
func (a *Act) NextTick() time.Duration {
	call(a.Script.OnNextTick)
	return a.Script.Every
}

// Pace is the parameters of a Wanderer and of its Errand.
type Pace struct{ Short, Long time.Duration }

// Outing is the context of a Wanderer.
type Outing struct{ Errand runtime.Machine }
