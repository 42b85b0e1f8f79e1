package runtime

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
)

// Context is given to every node method and every Do. It is valid only during that call; to act later, or from
// another goroutine, keep a [Handle].
type Context engine.Core

func (c *Context) core() *engine.Core { return (*engine.Core)(c) }

// Stgen makes a Context a [Receiver]. An event sent to it waits for the next tick.
func (c *Context) Stgen() Ref { return Ref(c.core().Ref(nil)) }

// Delta is the time since the tree's last tick. A node that a tick passed over never gets that tick's delta, so
// measure longer spans with Elapsed.
func (c *Context) Delta() time.Duration { return (*engine.Core)(c).Delta() }

// DeltaSeconds is Delta in seconds.
func (c *Context) DeltaSeconds() float64 { return float64((*engine.Core)(c).Delta()) / 1e9 }

// Elapsed is the tree's time: the sum of its deltas since Start.
func (c *Context) Elapsed() time.Duration { return (*engine.Core)(c).Elapsed() }

// Now is the tree's clock time: the epoch that [SetEpoch] or its host gave it, plus Elapsed. With no epoch, it is the zero
// time plus Elapsed.
func (c *Context) Now() time.Time { return c.core().ClockTime() }

// Rand is the instance's own random stream.
func (c *Context) Rand() *Rand { return (*Rand)(c.core().Rand()) }

// Change says, in Enter and Exit, whether the node's state came or went or was selected again.
func (c *Context) Change() Change { return Change(c.core().Change()) }

// From is, in Enter and Exit, the leaf before the change. It is zero as the tree starts.
func (c *Context) From() StateID { return StateID(c.core().From()) }

// To is, in Enter and Exit, the leaf after the change. It is zero as the tree ends.
func (c *Context) To() StateID { return StateID(c.core().To()) }

// Outcome is the status of the completion that is pending or being followed, and otherwise Unset.
func (c *Context) Outcome() Status { return Status(c.core().Outcome()) }

// Completing is the state whose completion that is, and otherwise zero.
func (c *Context) Completing() StateID { return StateID(c.core().Completing()) }

// Err is the cause of that completion if it is a failure, and otherwise nil.
func (c *Context) Err() error { return c.core().Cause() }

// Fail returns Failed. A task that returns it from Enter or Tick fails with the given cause.
func (c *Context) Fail(err error) Status {
	c.core().Fail(err)
	return Failed
}

// Restored says whether this call is part of a restore from a snapshot.
func (c *Context) Restored() bool { return c.core().Restored() }

// Request asks for a transition to the given state, which a definition names with Target. A request that is made
// once this tick's transitions have begun waits for the next tick, and is forgotten if its task's state exits first.
func (c *Context) Request(to StateID, p Priority) {
	c.core().RequestFromNode(engine.StateID(to), int8(p))
}

// Handle returns the handle of this run of the task or evaluator being called.
// In Exit and Stop, in a condition and in a Do, the handle is stale.
func (c *Context) Handle() Handle { return Handle(c.core().Handle()) }

// Rand is an instance's own seeded stream. It is a math/rand/v2 Source, and gives the same numbers on every machine
// and in every release.
type Rand engine.Rand

// Uint64 returns the next 64 bits.
func (r *Rand) Uint64() uint64 { return (*engine.Rand)(r).Uint64() }

// Float64 returns a number that is at least 0 and less than 1.
func (r *Rand) Float64() float64 { return (*engine.Rand)(r).Float64() }

// IntN returns a number that is at least 0 and less than n. It panics unless n is more than 0.
func (r *Rand) IntN(n int) int {
	if n <= 0 {
		panic("stgen: Rand.IntN needs an n of more than 0")
	}
	return int((*engine.Rand)(r).Below(uint64(n)))
}

// Archive carries a node's own fields into and out of a snapshot. It is given to the node's Persist method.
type Archive engine.Archive

// Field saves or restores what the pointer points to, under a name that should not change.
// A name that the snapshot lacks leaves the value as it is. If the value cannot be kept, or does not fit, the Save or
// Restore fails once Persist returns.
//
// A *Machine stands for a tree that the node runs: Field saves that tree, running or ended, and restores it into the
// instance that the Machine already holds, which must not be running.
func (a *Archive) Field(name string, pointer any) { (*engine.Archive)(a).Field(name, pointer) }
