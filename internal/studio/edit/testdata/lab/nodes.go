// Package lab holds the types of the definitions that the tests lay over it.
package lab

import (
	_ "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	_ "github.com/stgen/stgen/runtime/nodes"
)

type Actor struct {
	X    float64
	Name string
	Held any
}

type (
	Hit   struct{ Damage float64 }
	Shove struct{ Damage float64 }
)

type Walk struct {
	Goal    float64          `st:"parameter"`
	Speed   float64          `st:"parameter"`
	Note    string           `st:"parameter"`
	Then    runtime.StateID  `st:"parameter"`
	Covered float64          `st:"output"`
	Arrived runtime.Delegate `st:"output"`
}

func (*Walk) Tick(*runtime.Context) runtime.Status { return runtime.Running }
func (*Walk) Hurry(*runtime.Context)               {}

type Run struct{ Walk }

type Look struct {
	Distance float64 `st:"output"`
}

func (*Look) Start(*runtime.Context) {}

type Weak struct {
	Below float64 `st:"parameter"`
}

func (*Weak) Test(*runtime.Context) bool { return false }

//stgen:subtree
func errand(goal float64, times int) {}

type Table map[any]int

var Anything any
