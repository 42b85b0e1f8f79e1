// Package standin helps to declare the names of trees that are generated on demand, so that their tests compile without
// them. Nothing that is declared with it can run.
package standin

import "github.com/stgen/stgen/runtime"

// Tree has the fields and methods of a generated tree.
type Tree[C, P any] struct {
	Context C
	Params  P
	methods
}

// None stands for a context or parameters that a tree does not have.
type None = struct{}

type methods interface {
	runtime.Machine
	State() State
	In(State) bool
	StartAt(State) runtime.Status
	Request(State, runtime.Priority)
}

// State has the methods of a generated tree's states.
type State uint16

func (State) String() string { return "" }
