package engine

import "time"

// Image is all that the engine knows of a running instance between ticks, as plain data. It names things by their
// ids in the tables, and holds none of the data of steps.
type Image struct {
	Leaf           StateID
	Cut            bool // the path went on below Leaf, through a state that is gone
	Elapsed, Delta time.Duration
	Epoch          Epoch
	Random         uint64
	Paused, Woken  bool
	Inert          bool // it is to be restored only to be read
	Completing     StateID
	Pending        Verdict

	// What these lack of the active path is new to the tree.
	States map[StateID]StateImage
	Nodes  map[int]NodeImage // by step
	Waits  map[int]WaitImage // by transition: each OnTimeout, OnTime and OnEvery, and the others that hold something

	Pasts      []Past
	Requests   []RequestImage
	Events     []EventImage
	Broadcasts []int // delegates
}

// StateImage is how an active state stands.
type StateImage struct {
	Entered    *time.Duration
	Completion Verdict
	HadTurn    bool
}

// NodeImage is how a node of an active state stands.
type NodeImage struct {
	Status     Status // Unset if a failure on entry left it out
	Uncalled   bool
	PassedOver bool
	Persisted  bool    // its Persist keeps its own fields
	Finishing  Verdict // what its handle has asked for
}

// WaitImage is what a transition of an active state holds.
type WaitImage struct {
	Due       *time.Duration
	Period    time.Duration // of an OnEvery
	Trigger   *EventImage   // kept by the timer
	HeldSince *time.Duration
	Marked    bool
}

// Past is what a state remembers even after it exits.
type Past struct {
	State  StateID
	Exited *time.Duration
	Before StateID
}

// RequestImage is a request that waits.
type RequestImage struct {
	To       StateID
	Priority int8
	Step     int // that made it, or zero
}

// EventImage is an event that an instance holds.
type EventImage struct {
	Tag, Origin string
	Payload     any
	Boxed       bool  // it was sent as an error or as any
	Carried     bool  // it is in the batch
	Fired       []int // transitions
}

// Remembering lists the states that can have a Past. It looks at every state, so callers keep the result.
func (t *Tree) Remembering() (ids []StateID) {
	t.prepare()
	for i := range t.index.states {
		if s := &t.index.states[i]; s.Is&HasCooldown != 0 || s.own&needsBack != 0 {
			ids = append(ids, s.id)
		}
	}
	return ids
}

// CanComplete says whether a state has a place for a completion.
func (t *Tree) CanComplete(s StateID) bool {
	t.prepare()
	return t.index.states[s].own&needsCompletion != 0
}

// IsBusy says whether a call into the instance is under way, or was cut short by a panic.
func (c *Core) IsBusy() bool {
	c.checkPlace()
	return c.has(busy)
}

// Site returns the id of a delegate of the given instance, and zero for any other.
func (d Delegate) Site(c *Core) int {
	if d.twin == nil || d.twin.Instance().Core != c {
		return 0
	}
	return d.id
}

func (s Stamp) moment() *time.Duration {
	if !s.IsSet() {
		return nil
	}
	return new(s.time())
}

// deadline is moment for a timer. One that is due at the end of time must not be taken for one that has saturated.
func (s Stamp) deadline() *time.Duration {
	if s == stampAt(Never) {
		return new(Never - 1)
	}
	return s.moment()
}

func stampOf(moment *time.Duration) Stamp {
	if moment == nil {
		return 0
	}
	return stampAt(*moment)
}

// nodes yields a state's globals and steps that are nodes.
func (s *state) nodes(yield func(*step) bool) {
	for _, steps := range [...][]*step{s.globals, s.steps} {
		for _, n := range steps {
			if n.isNode() && !yield(n) {
				return
			}
		}
	}
}
