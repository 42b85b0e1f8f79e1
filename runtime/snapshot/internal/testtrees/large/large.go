// Package large holds the trees of the snapshot tests whose generated code is too long to commit.
package large

import (
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

// Trees is set by the real trees.go.
var Trees Constructors

// Constructors make instances of the trees.
type Constructors struct {
	Small, Large func(*kit.World) runtime.Machine
	Busy         func(*kit.World) Run
}

// Run is an instance with its world.
type Run struct {
	runtime.Machine
	World   *kit.World
	Request func(state int, p runtime.Priority)
}
