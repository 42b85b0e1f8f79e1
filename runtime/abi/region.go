package abi

import "github.com/stgen/stgen/internal/engine"

// These serve a tree that has regions.

// Lane is how one region stands.
type Lane = engine.Lane

// BeginRegion must come before a region's nodes are ticked. It returns the leaf, or zero if the region does not run.
func BeginRegion(region *Lane) StateID { return engine.BeginRegion(region) }

// LeafOf is a region's leaf, outside that region's turn.
func LeafOf(region *Lane) StateID { return engine.LeafOf(region) }

// JoinLanes is Join for a tree that has regions.
func (c *Core) JoinLanes(tree *Tree, twin engine.Twin, progress []Progress, stamps []Stamp, lanes []Lane) Instance {
	return Instance{Core: c.engine(), Tree: tree, Twin: twin, Progress: progress, Stamps: stamps, Lanes: lanes}
}

// OuterLeaf is the leaf of the path outside all regions, or zero.
func (c *Core) OuterLeaf(tree *Tree) StateID { return (*engine.Core)(c).OuterLeaf(tree) }

// InLanes is In for a tree that has regions.
func (c *Core) InLanes(tree *Tree, lanes []Lane, s StateID) bool {
	return (*engine.Core)(c).InLanes(tree, lanes, s)
}

// Park must follow a Complete in a region.
func (c *Core) Park(region *Lane) { (*engine.Core)(c).Park(region) }

// OfferEvent must come before each region's turn, with the kind of the event that was in hand before the first.
func (c *Core) OfferEvent(event EventKind) { (*engine.Core)(c).Offer(event) }

// BeginTurn begins a region's turn, and returns its leaf.
func (c *Core) BeginTurn(region *Lane) StateID { return (*engine.Core)(c).BeginTurn(region) }

// IsCalm says whether a region's turn is over, once its scan has found no winner.
func (c *Core) IsCalm() bool { return (*engine.Core)(c).IsCalm() }

// DepartIn is Depart for a region.
func (c *Core) DepartIn(region *Lane, winner Position) { (*engine.Core)(c).DepartIn(region, winner) }

// UseEventIn is UseEvent for a region.
func (c *Core) UseEventIn() { (*engine.Core)(c).UseEventIn() }

// LandIn must come after a region's winner has been taken, and says how its turn goes on.
func (c *Core) LandIn(region *Lane, winner Position) engine.Round {
	return (*engine.Core)(c).LandIn(region, winner)
}

// The ways in which a region's turn goes on after LandIn. After any other result, the engine must go on from there.
const (
	NoRound    = engine.NoRound
	FullRound  = engine.FullRound  // with no event
	EventRound = engine.EventRound // with the event in hand, and no OnTick transitions
)

// EndTurns must come after the last region's turn. It returns the kind of the event that they have left, or zero.
func (c *Core) EndTurns(parallel StateID) EventKind { return (*engine.Core)(c).EndTurns(parallel) }

// FinishTurn has the engine finish a tick from a position in a region's turn, and returns TickOver.
func (c *Core) FinishTurn(twin engine.Compiled, at Position) Position {
	(*engine.Core)(c).FinishTurn(twin, at)
	return TickOver
}

// How a region's turn ends.
const (
	TurnOver = engine.TurnOver
	TickOver = engine.TickOver
)
