package engine

import (
	"slices"
	"time"
)

// Past is what a state remembers even after it exits.
type Past struct {
	State    StateID
	Exited   *time.Duration
	Before   StateID  // where its Back leads
	Origin   *StateID // where that leads once it has been taken; nil if to the same
	Last     StateID  // the leaf that was active in it, for history
	Replaced StateID  // by a way out
}

// Remembering lists the states that can have a Past. It looks at every state, so callers keep the result.
func (t *Tree) Remembering() (ids []StateID) {
	t.prepare()
	for i := range t.index.states {
		if s := &t.index.states[i]; s.Is&(HasCooldown|Remembers|Region|WayOut) != 0 || s.own&needsBack != 0 {
			ids = append(ids, s.id)
		}
	}
	return ids
}

func (r *run) capturePasts(img *Image, remembering []StateID) {
	var remembered []StateID
	for _, id := range remembering {
		past := r.pastOf(r.state(id))
		if past == (Past{State: id}) {
			continue
		}
		img.Pasts, remembered = append(img.Pasts, past), append(remembered, past.Before, past.Last, past.Replaced)
		if past.Origin != nil {
			remembered = append(remembered, *past.Origin)
		}
	}
	for _, leaf := range remembered {
		for _, s := range r.state(leaf).path {
			for _, n := range s.steps {
				if n.Has&Lasts != 0 && !r.active(s) && !slices.Contains(img.Idle, n.ID) {
					img.Idle = append(img.Idle, n.ID)
				}
			}
		}
	}
}

func (r *run) pastOf(s *state) Past {
	past := Past{State: s.id}
	if s.Is&HasCooldown != 0 {
		past.Exited = r.Stamps[s.Exited].moment()
	}
	if s.own&needsBack != 0 {
		to := r.Stamps[s.Before].route()
		if past.Before = to.target; to.origin != to.target {
			past.Origin = &to.origin
		}
	}
	switch {
	case s.Is&Region != 0 && (s.Is&Remembers != 0 || r.Tree.index.revisitsRegions):
		past.Last = r.record(s.lane).last
	case s.Is&Remembers != 0 && !r.active(s):
		past.Last = StateID(r.Stamps[s.Last])
	}
	if s.Is&WayOut != 0 && r.active(s) {
		past.Replaced = StateID(r.Stamps[s.Replaced])
	}
	return past
}

func (r *run) installPast(past Past) {
	s := r.state(past.State)
	if s.Is&HasCooldown != 0 {
		r.Stamps[s.Exited] = stampOf(past.Exited)
	}
	if s.own&needsBack != 0 {
		to := route{target: past.Before, origin: past.Before}
		if past.Origin != nil {
			to.origin = *past.Origin
		}
		r.Stamps[s.Before] = to.stamp()
	}
	if s.Is&Region != 0 {
		r.record(s.lane).last = past.Last
	}
	if s.Is&Remembers != 0 {
		r.Stamps[s.Last] = Stamp(past.Last)
	}
	if s.Is&WayOut != 0 {
		r.Stamps[s.Replaced] = Stamp(past.Replaced)
	}
}
