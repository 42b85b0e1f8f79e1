package testtrees

import (
	"github.com/stgen/stgen/internal/testtrees/ondemand/standin"
	"github.com/stgen/stgen/runtime"
	_ "github.com/stgen/stgen/runtime/nodes" // the real file may import only what this one does
)

// This file only lets the tests compile. They run with testdata/trees.go, and what stgen makes of it, in its place.

//revive:disable:exported

var (
	AtDesk map[string]func(*Desk) runtime.Machine
	Random []func(*Desk) runtime.Machine
)

type (
	Coordinator = standin.Tree[*Net, standin.None]
	Manager     = standin.Tree[*Net, Seat]
	FirstOrder  = standin.Tree[Bank, Purchase]
)

func NewCoordinator(*Net) *Coordinator         { return nil }
func NewManager(*Net, Seat) *Manager           { return nil }
func NewFirstOrder(Bank, Purchase) *FirstOrder { return nil }

const (
	ManagerStateCommitted standin.State = iota + 1
	ManagerStateAborted
)
