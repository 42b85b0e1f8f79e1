package engine

import (
	"cmp"
	"slices"
)

// A lane is a region, or the tree outside all regions, which is lane 0. Each has a path of its own.
//
// The engine works on one lane at a time, whose leaf and pending completion then stand in the core, exactly as those of
// a tree with no regions do. Every other region's stand in its Lane. Between calls, the lane at work is the outermost.

// Lane is how one region stands.
type Lane struct {
	leaf         StateID // zero while it is inactive or atWork
	next, inside StateID // as in a choice: what the selection under way has found for it
	before       StateID // its leaf as the change under way began
	last         StateID // what history remembers of it
	completing   StateID
	outcome      Status
	done         Status
	tally        tally
}

// tally is what has happened to a lane in the tick under way.
type tally uint16

const (
	streakBits   tally = 7 // transitions in a row that no event won
	turned       tally = 8 << (iota - 1)
	limited            // it has met the limit
	movedByEvent       //
	changed            // in the change under way
	atWork

	// The high byte is the depth down to which the path stands as an event found it, with no OnTick behind that event.
	triedShift = 8
)

func (l *Lane) triedDepth() int { return int(l.tally >> triedShift) }

func (l *Lane) setTriedDepth(depth int) {
	l.tally = l.tally&(1<<triedShift-1) | tally(depth)<<triedShift
}

func (l *Lane) has(some tally) bool { return l.tally&some != 0 }

// lane is what the tables say of a lane.
type lane struct {
	root    *state
	above   int
	slotsTo int // its nodes' progress slots, and those of the lanes below, are less
}

// record returns a lane's. Of the outermost, only the tally and before are used.
func (r *run) record(lane int) *Lane {
	if lane == 0 {
		return &r.outermost
	}
	return &r.Lanes[lane-1]
}

func (r *run) rootOf(lane int) *state { return r.Tree.index.lanes[lane].root }

// leafOf returns a lane's leaf, which is state 0 if the lane is inactive.
func (r *run) leafOf(lane int) *state {
	s := r.leaf()
	if lane != 0 && !r.rootOf(lane).holds(s.id) {
		return r.state(r.record(lane).leaf)
	}
	for s.lane != lane {
		s = r.rootOf(s.lane).parent
	}
	return s
}

// pathOf returns the active states of one lane, from the top down.
func (r *run) pathOf(lane int) []*state {
	if len(r.Lanes) == 0 {
		return r.leaf().path
	}
	return r.pathAmongLanes(lane)
}

func (r *run) pathAmongLanes(lane int) []*state {
	path := r.leafOf(lane).path
	if len(path) == 0 {
		return nil
	}
	return path[r.rootOf(lane).depth-1:]
}

func (r *run) active(s *state) bool {
	return s.holds(r.Core.leaf) || s.lane != 0 && s.holds(r.Lanes[s.lane-1].leaf)
}

// regionsOf returns the regions that run in an active state. A failure on entry can leave a parallel one with none.
func (r *run) regionsOf(s *state) []*state {
	if s.parallel && r.anyActive(s.children) {
		return s.children
	}
	return nil
}

func (r *run) anyActive(states []*state) bool { return slices.ContainsFunc(states, r.active) }

// activeStates yields all the active states, in the order of entry.
func (r *run) activeStates(yield func(*state) bool) { r.walkDown(0, yield) }

// statesAtWork is activeStates for the lane at work and those below it.
func (r *run) statesAtWork(yield func(*state) bool) { r.walkDown(r.lane, yield) }

func (r *run) walkDown(lane int, yield func(*state) bool) bool {
	for _, s := range r.pathOf(lane) {
		if !yield(s) {
			return false
		}
		for _, region := range r.regionsOf(s) {
			if !r.walkDown(region.lane, yield) {
				return false
			}
		}
	}
	return true
}

// walkUp visits the active states of the regions of a state, in exit order.
func (r *run) walkUp(s *state, visit func(*state)) {
	for _, region := range slices.Backward(r.regionsOf(s)) {
		leaf := r.leafOf(region.lane)
		r.walkUp(leaf, visit)
		for ; leaf != nil && leaf.id != 0; leaf = leaf.up {
			visit(leaf)
		}
	}
}

// activeLaneOf returns the innermost active lane that holds a state.
func (r *run) activeLaneOf(s *state) int {
	lane := s.lane
	for lane != 0 && !r.active(r.rootOf(lane)) {
		lane = r.Tree.index.lanes[lane].above
	}
	return lane
}

// outside is what stepOut puts back.
type outside struct {
	lane           int
	leaf, from, to StateID
	change         Change
	pending        bool // the core describes a completion from outside the region, which its nodes are to see
}

// stepInto makes a region the lane at work, until stepOut.
func (r *run) stepInto(region *state) outside {
	c, l := r.Core, r.record(region.lane)
	o := outside{r.lane, c.leaf, c.from, c.to, c.Change(), c.completing != 0}
	r.lane, c.leaf, c.from, c.to = region.lane, cmp.Or(l.leaf, region.Parent), 0, 0
	l.leaf, l.tally = 0, l.tally|atWork
	if !o.pending && l.completing != 0 {
		c.completing, c.outcome = l.completing, l.outcome
		if x := c.peekExtras(); x != nil && x.trays != nil {
			x.cause = x.trays[r.lane].cause
		}
		r.clearPending(r.lane)
	}
	return o
}

func (r *run) stepOut(o outside) {
	c, l := r.Core, r.record(r.lane)
	if l.tally &^= atWork; r.rootOf(r.lane).holds(c.leaf) {
		l.leaf = c.leaf
	}
	// A completion that leads out of the region goes on being described until that change is over.
	if !o.pending && c.completing != 0 && (!r.leadsOut || !c.has(following)) {
		l.completing, l.outcome = c.completing, c.outcome
		if cause := c.storedCause(); cause != nil {
			r.tray(r.lane).cause = cause
		}
		c.endCompletion()
	}
	r.lane, c.leaf, c.from, c.to = o.lane, o.leaf, o.from, o.to
	c.setChange(o.change)
}

// clearPending forgets the completion that a region's record holds.
func (r *run) clearPending(lane int) {
	l := r.record(lane)
	l.completing, l.outcome = 0, Unset
	if x := r.Core.peekExtras(); x != nil && x.trays != nil {
		x.trays[lane].cause = nil
	}
}

// scanStart returns the deepest state of an active lane whose transitions count, and whether a completion is pending.
func (r *run) scanStart(lane int) (from *state, pending bool) {
	id := r.record(lane).completing
	if own := r.Core.completing; own != 0 && r.state(own).lane == lane {
		id = own
	}
	if id != 0 {
		return r.state(id), true
	}
	return r.leafOf(lane), false
}

// locate finds the lane that compiled code is at work on.
func (r *run) locate() {
	s := r.leaf()
	r.lane = s.lane
	for i := 0; s.parallel && i < len(s.children); i++ {
		if lane := s.children[i].lane; r.record(lane).has(atWork) {
			r.lane = lane
		}
	}
}
