package engine

import "cmp"

// visit is a remembered path that the selection or change under way goes back to. The zero visit is none.
type visit struct {
	top, leaf StateID
	deep      bool // a leaf that is parallel includes the last leaves of its regions
	resumes   bool // its states skip their EnterOn and Cooldown, and keep their lasting variables
}

func (c *Core) visit() visit {
	if x := c.peekExtras(); x != nil {
		return x.visit
	}
	return visit{}
}

func (c *Core) setVisit(v visit) {
	if v != (visit{}) || c.peekExtras() != nil {
		c.extras().visit = v
	}
}

// selectHistory selects the destination of a GotoHistory or a GotoShallowHistory.
func (r *run) selectHistory(named *state, deep bool) bool {
	leaf := r.stateOrNil(StateID(r.Stamps[named.Last]))
	if leaf == nil || r.active(named) {
		return r.selectTarget(named)
	}
	if !deep && leaf != named {
		leaf = leaf.path[named.depth]
	}
	return r.revisit(visit{named.id, leaf.id, deep, true})
}

// selectBack selects the destination of a state's Back or BackAndResume.
func (r *run) selectBack(s *state, resumes bool) bool {
	leaf, top := r.stateOrNil(r.Stamps[s.Before].route().target), r.rootOf(s.lane)
	if leaf == nil {
		return false
	}
	if !resumes && len(r.Lanes) == 0 { // then there is nothing to remember of it, and no memory is needed
		return r.selectNearest(leaf, top)
	}
	return r.revisit(visit{top.id, leaf.id, true, resumes})
}

func (r *run) revisit(v visit) bool {
	before := r.Core.visit()
	r.Core.setVisit(v)
	r.noteRemembered(v.leaf)
	found := r.selectNearest(r.state(v.leaf), r.state(v.top))
	if !found {
		r.Core.setVisit(before)
	}
	return found
}

// selectNearest selects a leaf, or else the deepest of its ancestors that it can, up to top.
func (r *run) selectNearest(leaf, top *state) bool {
	for s := leaf; s != top.parent; s = s.parent {
		if r.selectTarget(s) {
			return true
		}
	}
	return false
}

// isRemembered says whether a state is part of a visit.
func (r *run) isRemembered(s *state, v visit) bool {
	switch {
	case v.leaf == 0 || !r.state(v.top).holds(s.id):
		return false
	case s.holds(v.leaf):
		return true
	}
	return v.deep && s.lane != 0 && s.holds(r.record(s.lane).last) && r.isRemembered(r.rootOf(s.lane).parent, v)
}

// resumes says whether a state that is being selected or entered resumes a visit.
func (r *run) resumes(s *state) bool {
	v := r.Core.visit()
	return v.resumes && r.isRemembered(s, v)
}

// rememberedIn returns the leaf that a region goes back to, or nil if it selects as usual.
func (r *run) rememberedIn(region *state) *state {
	if v := r.Core.visit(); v.deep && r.isRemembered(region.parent, v) {
		return r.stateOrNil(r.record(region.lane).last)
	}
	return nil
}

// leafToRemember is the given leaf as a state remembers it: in place of a way out, the leaf which that replaced.
func (r *run) leafToRemember(leaf StateID, by *state) StateID {
	if len(r.Tree.index.leftVia) > 0 {
		for _, s := range r.state(leaf).path {
			if s.Is&WayOut != 0 && !s.holds(by.id) {
				return cmp.Or(StateID(r.Stamps[s.Replaced]), s.Parent)
			}
		}
	}
	return leaf
}

// recordLeaf notes what was active in a state that is exiting.
func (r *run) recordLeaf(s *state) {
	if from := r.Core.from; s.holds(from) {
		r.Stamps[s.Last] = Stamp(r.leafToRemember(from, s))
	}
}

// recordReplaced notes the leaf that a way out replaces, as that enters.
func (r *run) recordReplaced(s *state) {
	switch c := r.Core; {
	case c.Change() != Changed:
	case s.parent.holds(c.from) && !s.holds(c.from):
		r.Stamps[s.Replaced] = Stamp(r.leafToRemember(c.from, s))
	default:
		r.Stamps[s.Replaced] = 0
	}
}
