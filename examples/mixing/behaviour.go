package mixing

import (
	"time"

	"github.com/stgen/stgen/runtime"
)

// Result is how a behaviour tree's node stands.
type Result int

// The results.
const (
	Running Result = iota
	Success
	Failure
)

// Node is a node of a behaviour tree. One that has finished, or was halted, begins anew at its next Tick.
type Node interface {
	Tick(dt time.Duration) Result
	Halt() // its parent gives up on it while it is Running
}

// Leaf is a Node that runs a state tree.
type Leaf struct{ Tree runtime.Machine }

// Tick starts the tree, or moves it on.
func (l Leaf) Tick(dt time.Duration) Result {
	if l.Tree.IsRunning() {
		l.Tree.Tick(dt)
	} else {
		l.Tree.Start() // dt passed before the tree began
	}
	switch l.Tree.Status() {
	case runtime.Running:
		return Running
	case runtime.Succeeded:
		return Success
	}
	return Failure
}

// Halt exits the tree's tasks.
func (l Leaf) Halt() { l.Tree.Stop() }

// Behave is a task that runs a behaviour tree.
type Behave struct {
	Root Node `st:"input,once"`

	running bool
}

// Tick finishes as the root does.
func (b *Behave) Tick(c *runtime.Context) runtime.Status {
	result := b.Root.Tick(c.Delta())
	b.running = result == Running
	switch result {
	case Running:
		return runtime.Running
	case Success:
		return runtime.Succeeded
	}
	return runtime.Failed
}

// Exit halts a root that a transition has cut short.
func (b *Behave) Exit(*runtime.Context) {
	if b.running {
		b.Root.Halt()
	}
}
