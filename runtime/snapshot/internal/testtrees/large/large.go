// Package large holds the trees of the snapshot tests that have many states.
package large

import (
	_ "embed"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

// Source is the real trees.go, for ondemand.Written.
//
//go:embed testdata/trees.go
var Source []byte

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
