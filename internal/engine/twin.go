package engine

import "time"

// Instance joins the parts of one generated value.
type Instance struct {
	Core     *Core
	Tree     *Tree
	Twin     Twin
	Progress []Progress
	Stamps   []Stamp
	Lanes    []Lane // one for each region, in order
}

// Twin is the side of a generated value that the engine calls. Its arguments are ids from the tables.
// A tree implements the other interfaces here only if its tables call for them.
type Twin interface {
	Instance() Instance

	// Prepare gives a node fresh data and copies its bindings, or sets variables or a payload.
	// It reports whether every required input had a value. It binds a Once field only if Core.Recall declines it,
	// and offers Core.Recall a Sticky field whose binding has no value. A field that is recalled has a value.
	Prepare(step int) bool
	Enter(step int) Status // Enter or Start
	Tick(step int) Status  // copies the live bindings first
	Exit(step int)         // Exit or Stop
	Test(condition int) bool

	// Fields points to a node's tagged fields, or to variables or a payload. Step 0 is the context and the parameters.
	Fields(step int) []Field
}

// Compiled is a twin that has phases of its own, which the generator has printed from the tree's [Order].
type Compiled interface {
	Twin

	// Move performs Order.Change for a winner. It returns zero unless an operation has stopped it.
	Move(winner Position) Position
}

// Scanner is a compiled twin whose scan is a phase apart from its ticking.
type Scanner interface {
	// Scan tries the transitions of one priority, from the leaf up, and returns the winner, or zero. The event is the
	// kind of the one in hand, or zero. OnTick transitions are tried only with ticks.
	Scan(priority int8, event EventKind, ticks bool) Position
}

// Follower is a compiled twin that can follow a completion.
type Follower interface {
	// Follow returns the winner that a state's completion leads to, or Unfollowed.
	Follow(completed StateID) Position
}

// Inbox is a compiled twin that has places for the payloads of the types in Tree.Events.
type Inbox interface {
	Twin

	// Place is given a nil pointer to a type. It returns that type's kind and a pointer to its place, or zero and nil,
	// and a pointer to the place of the tag, if any transition listens for tags.
	Place(of any, side Side) (kind EventKind, payload any, tag *string)
}

// Field is a piece of a step's data.
type Field struct {
	Name    string
	Role    FieldRole
	Pointer any
	Held    bool // its binding can change, and what it was given can be read before it is bound again
}

// FieldRole says where a field's value comes from, and so whether a snapshot must hold it.
type FieldRole uint8

// The roles of fields.
const (
	Bound    FieldRole = iota // can be computed again
	Sticky                    // bound to something that can lack a value, and then keeps what it had
	Once                      // copied on entry only
	Output                    // written by the node
	Variable                  // a variable or a payload
)

// Clearer zeroes the steps that a failure on entry leaves out.
type Clearer interface{ Clear(step int) }

// Completer calls Completed.
type Completer interface{ Completed(step int, status Status) }

// Triggerer copies a task's live bindings and calls TriggerTransitions.
type Triggerer interface{ TriggerTransitions(step int) }

// Sleeper calls a node's NextTick.
type Sleeper interface{ NextTick(step int) time.Duration }

// Persister calls Persist.
type Persister interface {
	Persist(step int, archive *Archive)
}

// Hearer calls a listener.
type Hearer interface{ Hear(listener int) }

// Doer runs a transition's Do.
type Doer interface{ Do(transition int) }

// Causer evaluates the argument of a transition's FailTreeWith. It gives nil if that has no value.
type Causer interface{ Cause(transition int) error }

// Delayer evaluates a transition's After, For, OnTimeout or OnEvery, and its Jitter.
type Delayer interface {
	Delay(transition int) (delay, jitter time.Duration)
}

// Scheduler evaluates a transition's OnTime. It gives the zero time if that has no value.
type Scheduler interface {
	Time(transition int) time.Time
}

// Scorer evaluates a state's Utility.
type Scorer interface {
	Utility(state StateID) (weight, score float64)
}

// Cooler evaluates a state's Cooldown.
type Cooler interface {
	Cooldown(state StateID) time.Duration
}

// Pacer evaluates a state's TickEvery.
type Pacer interface {
	TickEvery(state StateID) time.Duration
}

// Provider fetches the externals of the tree with the given root.
type Provider interface{ Provide(root StateID) error }
