package testtrees

import (
	"github.com/stgen/stgen/internal/testtrees/ondemand/standin"
	_ "github.com/stgen/stgen/runtime/nodes" // the real file may import only what this one does
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/kit"
)

// This file only lets the tests compile. They run with testdata/trees.go, and what stgen makes of it, in its place.

//revive:disable:exported

type (
	Crew        = standin.Tree[*kit.World, standin.None]
	CrewState   = standin.State
	Voyage      = standin.Tree[*kit.World, standin.None]
	Miner       = standin.Tree[*kit.World, standin.None]
	MinerState  = standin.State
	Mixed       = standin.Tree[*kit.World, standin.None]
	Holder      = standin.Tree[*kit.World, standin.None]
	Bound       = standin.Tree[*kit.World, standin.None]
	Chaser      = standin.Tree[*kit.World, Raid]
	ChaserState = standin.State
	Listener    = standin.Tree[*kit.World, standin.None]
	Boss        = standin.Tree[*kit.World, standin.None]
	Porter      = standin.Tree[*kit.World, standin.None]
)

func NewCrew(*kit.World) *Crew           { return nil }
func NewVoyage(*kit.World) *Voyage       { return nil }
func NewMiner(*kit.World) *Miner         { return nil }
func NewMixed(*kit.World) *Mixed         { return nil }
func NewHolder(*kit.World) *Holder       { return nil }
func NewBound(*kit.World) *Bound         { return nil }
func NewChaser(*kit.World, Raid) *Chaser { return nil }
func NewListener(*kit.World) *Listener   { return nil }
func NewBoss(*kit.World) *Boss           { return nil }
func NewPorter(*kit.World) *Porter       { return nil }

const (
	CrewStateAway standin.State = iota + 1
	CrewStateDone
	CrewStateMenuSoup
	CrewStateMute
	CrewStateOff
	CrewStatePicky
	CrewStatePlan
	CrewStateRing
	CrewStateSignpost
	MinerStateBarren
	MinerStateGrows
	MinerStateGuarded
	MinerStateNap
	MinerStateOld
	MinerStateOldInner
	MinerStateOldTwin
	MinerStateRetyped
	MinerStateWorkGains
	MinerStateWorkGoneDeep
	MinerStateWorkLoses
	MinerStateWorkMoves
	MinerStateWorkshop
	MixedStatePay
	HolderStateRoot
	BoundStateHome
	ChaserStateChase
	ChaserStateRest
	ListenerStateOver
	ListenerStateRung
	ListenerStateWait
)
