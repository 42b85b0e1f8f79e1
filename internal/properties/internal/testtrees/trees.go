package testtrees

import (
	"github.com/stgen/stgen/internal/testtrees/ondemand/standin"
	_ "github.com/stgen/stgen/runtime/nodes" // the real file may import only what this one does
)

// This file only lets the tests compile. They run with testdata/trees.go, and what stgen makes of it, in its place.

//revive:disable:exported

type (
	Busy     = standin.Tree[*Stage, standin.None]
	Clocked  = standin.Tree[*Stage, standin.None]
	Ordinary = standin.Tree[*Stage, standin.None]
	Pestered = standin.Tree[*Stage, standin.None]
	Relay    = standin.Tree[*Stage, standin.None]
	Sorter   = standin.Tree[*Stage, standin.None]
	Stranded = standin.Tree[*Stage, standin.None]

	ClockedState  = standin.State
	OrdinaryState = standin.State
	PesteredState = standin.State
)

func NewBusy(*Stage) *Busy         { return nil }
func NewClocked(*Stage) *Clocked   { return nil }
func NewOrdinary(*Stage) *Ordinary { return nil }
func NewPestered(*Stage) *Pestered { return nil }
func NewRelay(*Stage) *Relay       { return nil }
func NewSorter(*Stage) *Sorter     { return nil }
func NewStranded(*Stage) *Stranded { return nil }

const (
	BusyStateChooseEat standin.State = iota + 1
	ClockedStateAfter
	ClockedStateDone
	ClockedStateFor
	OrdinaryStateAfter
	OrdinaryStateAsync
	OrdinaryStateDone
	OrdinaryStateFor
	OrdinaryStateHandle
	OrdinaryStateIdle
	OrdinaryStateTimeout
	OrdinaryStateTrigger
	PesteredStateAfter
	PesteredStateDone
	PesteredStateFor
	PesteredStateTick
	PesteredStateTimeout
)
