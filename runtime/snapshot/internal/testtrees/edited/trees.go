package edited

import (
	"github.com/stgen/stgen/internal/testtrees/ondemand/standin"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

// This file only lets the tests compile. They run with testdata/trees.go, and what stgen makes of it, in its place.

//revive:disable:exported

type (
	Crew   = standin.Tree[*kit.World, standin.None]
	Voyage = standin.Tree[*kit.World, standin.None]
	Miner  = standin.Tree[*kit.World, standin.None]
)

func NewCrew(*kit.World) *Crew     { return nil }
func NewVoyage(*kit.World) *Voyage { return nil }
func NewMiner(*kit.World) *Miner   { return nil }

const (
	CrewStateAway standin.State = iota + 1
	CrewStateDone
	CrewStateMenuSalad
	CrewStatePicky
	MinerStateDoze
	MinerStateNewInner
	MinerStateNewTwin
	MinerStateWorkFirst
	MinerStateWorkshop
)
