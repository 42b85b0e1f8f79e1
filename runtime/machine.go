package runtime

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
)

// Machine is what every generated tree is, for hosts that run any tree.
// It never gains a method: new abilities are functions that take one.
type Machine interface {
	Receiver

	// Start starts the tree at its root, from time 0, and returns its status. It does nothing if the tree is running.
	Start() Status
	// Tick moves the tree's time on, ticks its nodes, takes transitions and returns its status.
	// It does nothing unless the tree is running and not paused.
	Tick(dt time.Duration) Status
	// Stop exits every node and leaves the tree Stopped. From inside a node, it takes effect later in the same tick.
	Stop()
	// Restart is Stop, then Start.
	Restart() Status
	// Pause makes Tick do nothing. The tree is still running, and keeps its events and requests.
	Pause()
	// Resume ends a pause.
	Resume()
	// Status is Unset before the first Start, then Running, then the status with which the tree ended.
	Status() Status
	// IsRunning says whether Status is Running.
	IsRunning() bool
	// IsPaused says whether the tree is paused.
	IsPaused() bool
	// Err is the cause with which the tree ended Failed, and otherwise nil.
	Err() error
	// NextTick says how long the host may wait before the next Tick, unless the tree is woken.
	NextTick() time.Duration
	// SetWake sets a function that is called whenever that wait may have changed. It is called on the goroutine that
	// caused the change, under no lock.
	SetWake(wake func())
	// Seed sets the instance's random stream. An instance that is given no seed picks its own.
	Seed(seed uint64)
}

// Receiver takes events: a generated tree, a *Context or a Handle.
type Receiver interface {
	// Stgen is for this module's own packages.
	Stgen() Ref
}

// Ref is how this module's packages reach an instance. It is opaque.
type Ref engine.Ref

// Path is the dotted path of the active leaf, or "". If that state has regions, [Paths] says where they are.
func Path(m Machine) string {
	in := engine.Ref(m.Stgen()).Instance()
	return in.Tree.PathOf(in.Leaf())
}

// InTag says whether an active state has this Tag, or one below it: "combat" finds "combat.melee". It sees into links,
// and into a tree that a nodes.Run runs. It is for the tree's owner.
func InTag(m Machine, tag string) bool { return engine.InTag(engine.Ref(m.Stgen()).Instance(), tag) }

// Abort ends a tree whose node has panicked: it leaves the tree Failed with the given cause, makes its handles stale,
// and calls no node. The tree can then be started again. Abort must not be called from inside one of its nodes.
func Abort(m Machine, cause error) { engine.Abort(engine.Ref(m.Stgen()).Instance(), cause) }
