package def

import (
	"github.com/stgen/stgen/internal/compile/diag"
)

// checkRegion refuses whatever could keep a region from being active with its parent.
func (b *body) checkRegion(s *draft) {
	refuse := func(at diag.Span, what string) {
		b.errorf(diag.BadRegion, at, "region %s is active whenever %s is, so it cannot %s; move that to %[2]s, or to a state inside the region",
			s.Name, s.Parent.Name, what)
	}
	for _, call := range s.EnterIfCalls {
		refuse(call, "have an EnterIf")
	}
	for _, word := range notInRegion {
		if call := s.given[word]; call != nil {
			refuse(call, "use "+word)
		}
	}
	if s.Select == Unselectable || s.Select == FollowTransitions {
		b.errorf(diag.BadRegion, s.given["Select"], "region %s is active whenever %s is, so it cannot select %s; move that to a state inside the region",
			s.Name, s.Parent.Name, s.Select)
	}
}

func (b *body) checkParallel(s *draft) {
	if call := s.given["Select"]; call != nil {
		b.errorf(diag.BadRegion, call, "the regions of %s are all active at once, so it cannot have a Select", s.Name).
			Replace("Remove the Select", call, "")
	}
	for _, child := range s.Children {
		if !child.Region {
			b.errorf(diag.BadRegion, child.At, "%s has regions, so it cannot have the other child %s; make that a Region too, or put the regions in a state of their own",
				s.Name, child.Name)
		}
	}
}

// checkCrossing refuses a way from one region into its sibling, and says whether there is none.
func (b *body) checkCrossing(from, to *State, at diag.Span, what string) bool {
	for own := from.Lane(); own != nil && !own.Contains(to); own = own.Parent.Lane() {
		for _, other := range own.Parent.Children {
			if other.Region && other.Contains(to) {
				b.errorf(diag.CrossesRegions, at, "%s cannot lead from region %s to %s, since %s is a region beside it and moves by itself; "+
					"send an event that %[4]s listens for, or have %[4]s watch this one with In", what, own.Name, to.Name, other.Name)
				return false
			}
		}
	}
	return true
}

// checkRegions checks that a transition with a target keeps to the regions that it may.
func (b *body) checkRegions(t *Transition) {
	lane := t.State.Lane()
	if b.checkCrossing(t.State, t.Target, t.End, t.Destination.String()) &&
		t.State.Select == FollowTransitions && lane != nil && lane != t.State && !lane.Contains(t.Target) {
		b.errorf(diag.CrossesRegions, t.End, FollowerLeavesRegion, t.State.Name, lane.Name, t.Target.Name)
	}
}

// FollowerLeavesRegion is the format of a message, given the names of a state, its region and its target.
const FollowerLeavesRegion = "state %s follows its transitions while region %s is being selected, so it cannot lead out of that region to %s; " +
	"make it an ordinary state, by removing its Select"
