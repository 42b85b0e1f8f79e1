package abi

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// Core is the engine's part of a generated value. The methods in this file stand behind those of a runtime.Machine.
type Core engine.Core

func (c *Core) engine() *engine.Core { return (*engine.Core)(c) }

// Join makes an Instance of the parts of a generated value.
func (c *Core) Join(tree *Tree, twin engine.Twin, progress []Progress, stamps []Stamp) Instance {
	return Instance{Core: c.engine(), Tree: tree, Twin: twin, Progress: progress, Stamps: stamps}
}

// Ref is the result of Stgen.
func (c *Core) Ref(twin engine.Twin) runtime.Ref { return runtime.Ref((*engine.Core)(c).Ref(twin)) }

// Context is what nodes are given.
func (c *Core) Context() *runtime.Context { return (*runtime.Context)(c) }

// Start starts the tree at a state.
func (c *Core) Start(twin engine.Twin, at StateID) runtime.Status {
	return runtime.Status(engine.Start(twin, at))
}

// Tick runs a whole tick from the tables.
func (c *Core) Tick(twin engine.Twin, dt time.Duration) runtime.Status {
	return runtime.Status(engine.Tick(twin, dt))
}

// Stop stops the tree.
func (c *Core) Stop(twin engine.Twin) { engine.Stop(twin) }

// Restart stops the tree and starts it at its root.
func (c *Core) Restart(twin engine.Twin) runtime.Status { return runtime.Status(engine.Restart(twin)) }

// NextTick is how long the host may wait.
func (c *Core) NextTick(twin engine.Twin) time.Duration { return engine.NextTick(twin) }

// Pause pauses the tree.
func (c *Core) Pause() { c.engine().Pause(true) }

// Resume ends a pause.
func (c *Core) Resume() { c.engine().Pause(false) }

// Status is how the tree stands.
func (c *Core) Status() runtime.Status { return runtime.Status((*engine.Core)(c).Status()) }

// IsPaused says whether the tree is paused.
func (c *Core) IsPaused() bool { return c.engine().IsPaused() }

// Err is the cause with which the tree failed.
func (c *Core) Err() error { return c.engine().Err() }

// SetWake sets the wake function.
func (c *Core) SetWake(wake func()) { c.engine().SetWake(wake) }

// Seed sets the random stream.
func (c *Core) Seed(seed uint64) { c.engine().Seed(seed) }

// Leaf is the active leaf, or zero.
func (c *Core) Leaf() StateID { return (*engine.Core)(c).Leaf() }

// In says whether a state is active.
func (c *Core) In(tree *Tree, s StateID) bool { return tree.Holds(s, c.Leaf()) }

// Request asks for a transition on behalf of the host.
func (c *Core) Request(to StateID, p runtime.Priority) { c.engine().Request(to, int8(p)) }
