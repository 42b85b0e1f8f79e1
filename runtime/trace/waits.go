package trace

import (
	"slices"
	"strings"
)

// tellOutstanding says what may be keeping the tree where it is.
func (s *story) tellOutstanding() {
	if len(s.outstandingOf(Follower)) > 0 {
		s.say("The tree is a follower: it takes no transition of its own, and only Force changes its path.")
	}
	s.tellJoins()
	if held := s.outstandingOf(Waiting); len(held) > 0 {
		s.say("Held for a way out:")
		s.quote(held)
	}
	if kept := s.outstandingOf(Deferred); len(kept) > 0 {
		s.say("Kept until the path changes:")
		s.quote(kept)
	}
}

func (s *story) outstandingOf(kind Kind) []Record {
	return slices.DeleteFunc(slices.Clone(s.outstanding), func(r Record) bool { return r.Kind != kind })
}

// tellJoins says which regions are done, and for which others their states wait.
func (s *story) tellJoins() {
	done := s.outstandingOf(Done)
	for _, state := range s.shape.States {
		own := slices.DeleteFunc(slices.Clone(done), func(r Record) bool { return s.shape.state(r.State).Parent != state.Path })
		if len(own) == 0 {
			continue
		}
		if awaited := s.awaitedBy(state.Path, own); len(awaited) > 0 {
			s.say("The regions of %s have yet to join; it waits for %s:", state.Path, strings.Join(awaited, ", "))
		} else {
			s.say("The regions of %s have finished:", state.Path)
		}
		s.quote(own)
	}
}

// awaitedBy returns the regions of a state that are not among those that are done, or none if one has failed.
func (s *story) awaitedBy(path string, done []Record) (regions []string) {
	if slices.ContainsFunc(done, func(r Record) bool { return r.Status == "Failed" }) {
		return nil
	}
	for _, state := range s.shape.States {
		if state.Parent == path && !slices.ContainsFunc(done, func(r Record) bool { return r.State == state.Path }) {
			regions = append(regions, state.Path)
		}
	}
	return regions
}
