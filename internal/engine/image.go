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

	Regions map[StateID]RegionImage // by root: those that run. What it lacks of a parallel state's is new to the tree
	Holds   []HoldImage
	Unheld  bool  // a hold is gone, so what stood for its sake is due again
	Idle    []int // steps of inactive states whose data is still needed, in order

	Pasts      []Past
	Requests   []RequestImage
	Events     []EventImage
	Broadcasts []int // delegates
}

// RegionImage is how a region stands. Its fields are as an Image's are for the outermost lane.
type RegionImage struct {
	Leaf       StateID
	Cut        bool
	Completing StateID
	Pending    Verdict
	Done       Verdict
}

// states yields the active states of an image, in the order of entry.
func (img *Image) states(t *Tree) (list []*state) {
	var add func(top, leaf *state)
	add = func(top, leaf *state) {
		list = append(list, leaf.path[top.depth-1:]...)
		for _, child := range leaf.children {
			if region, runs := img.Regions[child.id]; runs {
				add(child, &t.index.states[region.Leaf])
			}
		}
	}
	add(&t.index.states[Root], &t.index.states[img.Leaf])
	return list
}

func (img *Image) has(s *state) bool {
	_, active := img.States[s.id]
	return active
}

// StateImage is how an active state stands.
type StateImage struct {
	Entered    *time.Duration
	Completion Verdict
	HadTurn    bool
	Stands     bool   // its completion does
	Told       bool   // that has stood, and is yet to be pending again
	Joined     Status // how its regions have finished, as one task
	Finished   bool   // of a way out
	Bare       bool   // it is a leaf only because Force has named it, or because no child could be selected in a restore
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

	TimerStands, MarkStands bool
}

// RequestImage is a request that waits.
type RequestImage struct {
	To       StateID
	Priority int8
	Step     int // that made it, or zero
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
