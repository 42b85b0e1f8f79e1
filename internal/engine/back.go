package engine

// route is where the Back of a state leads. It is kept in a stamp.
type route struct {
	target StateID
	origin StateID // the last leaf recorded from which no chain of targets and origins led into the state
	seen   bool    // by the search under way
}

func (s Stamp) route() route { return route{StateID(s), StateID(s >> 16), s>>32 != 0} }

func (to route) stamp() Stamp {
	s := Stamp(to.target) | Stamp(to.origin)<<16
	if to.seen {
		s |= 1 << 32
	}
	return s
}

// recordBack notes where a state's Back leads, as the state enters.
func (r *run) recordBack(s *state) {
	c := r.Core
	if c.Change() != Changed || c.has(goingBack) {
		return
	}
	to := r.Stamps[s.Before].route()
	if to.target = r.leafToRemember(c.from, s); !r.leadsInto(s, to.target) {
		to.origin = to.target
	}
	for _, other := range r.Tree.index.goingBack {
		own := r.Stamps[other.Before].route()
		own.seen = false
		r.Stamps[other.Before] = own.stamp()
	}
	r.Stamps[s.Before] = to.stamp()
}

// leadsInto says whether some chain of Back targets and origins leads from a leaf into a state.
func (r *run) leadsInto(s *state, leaf StateID) bool {
	for _, from := range r.state(leaf).path {
		// What the state and those above it record is about to be replaced, or does not lead into it from outside.
		if from.own&needsBack == 0 || from.lane != s.lane || from == s {
			continue
		}
		to := r.Stamps[from.Before].route()
		if to.seen {
			continue
		}
		to.seen = true
		r.Stamps[from.Before] = to.stamp()
		if s.holds(to.target) || s.holds(to.origin) || r.leadsInto(s, to.target) || r.leadsInto(s, to.origin) {
			return true
		}
	}
	return false
}

// goBack is for a state whose Back is being taken. Its next one leads to the origin, so that no two go round for ever.
func (r *run) goBack(s *state) {
	r.Core.flags |= goingBack
	to, chosen := r.Stamps[s.Before].route(), r.choice
	reached := r.state(to.target).holds(chosen.leaf.id) || chosen.inside != nil && chosen.inside.id == to.target
	if to.target = to.origin; !reached && !s.holds(chosen.leaf.id) {
		to.target = 0
	}
	r.Stamps[s.Before] = to.stamp()
}
