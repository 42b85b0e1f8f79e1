package abi

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
)

// These are the calls by which generated code dispatches a lone event.

// BeginEvent ticks the nodes and returns the leaf, if one event waits and nothing else does. Otherwise, or whenever
// a release so chooses, it runs the whole tick and returns zero.
func (c *Core) BeginEvent(tree *Tree, twin engine.Twin, dt time.Duration) StateID {
	return (*engine.Core)(c).BeginEvent(tree, twin, dt)
}

// Brings says whether there is a triggering event whose payload matches E.
func Brings[E any](c *Core) bool { return engine.Brings[E]((*engine.Core)(c)) }

// Tagged says whether the event has the given tag or one below it.
func (c *Core) Tagged(tag string) bool { return (*engine.Core)(c).Tagged(tag) }

// Claim uses the event up, for a route that it has won.
func (c *Core) Claim() { (*engine.Core)(c).Claim() }

// EndEvent must come once the tick is over.
func (c *Core) EndEvent() { (*engine.Core)(c).EndEvent() }
