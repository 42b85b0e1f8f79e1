package engine

// Leaf is the leaf of the outermost lane, or zero.
func (in Instance) Leaf() StateID { return in.Core.OuterLeaf(in.Tree) }

// OuterLeaf is Leaf for a tree that may have regions.
func (c *Core) OuterLeaf(t *Tree) StateID {
	if c.leaf == 0 {
		return 0
	}
	s := &t.index.states[c.leaf]
	for s.lane != 0 {
		s = t.index.lanes[s.lane].root.parent
	}
	return s.id
}

// In says whether a state is active.
func (in Instance) In(s StateID) bool { return in.Core.InLanes(in.Tree, in.Lanes, s) }

// InLanes is In, given the parts of an instance that it needs.
func (c *Core) InLanes(t *Tree, lanes []Lane, s StateID) bool {
	if c.leaf == 0 || int(s) > len(t.States) {
		return false
	}
	lane := t.index.states[s].lane
	return t.Holds(s, c.leaf) || lane != 0 && t.Holds(s, lanes[lane-1].leaf)
}

// ActiveStates yields the active states, in the order of entry.
func (in Instance) ActiveStates(yield func(StateID) bool) {
	if in.Core.leaf == 0 {
		return
	}
	r := run{Instance: in}
	r.activeStates(func(s *state) bool { return yield(s.id) })
}

// Leaves yields the active states that have no active child, in order.
func (in Instance) Leaves(yield func(StateID) bool) {
	var last StateID
	for id := range in.ActiveStates {
		if last != 0 && in.Tree.States[id-1].Parent != last && !yield(last) {
			return
		}
		last = id
	}
	if last != 0 {
		yield(last)
	}
}

// IsStored is Core.Stored for a tree that may have regions. With lasts, the variables outlive their state's exit.
func IsStored(in Instance, id StateID, lasts bool) bool {
	r := run{Instance: in}
	s, unstored := r.state(id), int(in.Core.call.unstored)
	return r.active(s) && (unstored == 0 || s.depth < unstored) || lasts && r.resumes(s)
}
