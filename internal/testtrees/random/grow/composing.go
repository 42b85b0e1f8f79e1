package grow

import (
	"fmt"
	"slices"
)

// shapeComposing decides whether a state that has children is parallel, or has a way out.
func (d *function) shapeComposing(s *state) {
	switch {
	case d.uses(regions, 2) && (len(s.children) > 1 || d.oneIn(4)):
		s.selection = ""
		for _, child := range s.children {
			child.region = true
		}
	case len(s.children) > 1 && d.has(waysOut) && !d.oneIn(3):
		s.wayOut = pick(d.file, s.children...)
	}
}

func (s *state) isWayOut() bool { return s.parent != nil && s.parent.wayOut == s }

// word is what declares the state.
func (s *state) word() string {
	switch {
	case s.region:
		return "Region"
	case s.group:
		return "Group"
	}
	return "State"
}

func (s *state) holds(other *state) bool {
	return other != nil && (other == s || s.holds(other.parent))
}

// mayLeadTo says whether a destination keeps out of the regions beside those of the state.
func (s *state) mayLeadTo(to *state) bool {
	for ; s != nil && !s.holds(to); s = s.parent {
		if s.region && s.parent != to && s.parent.holds(to) {
			return false
		}
	}
	return true
}

// sharesRegionWith says whether a state lies in every region that this one does.
func (s *state) sharesRegionWith(to *state) bool {
	for ; s != nil && !s.holds(to); s = s.parent {
		if s.region {
			return false
		}
	}
	return true
}

// composingWords writes a state's way out and its tag.
func (d *function) composingWords(s *state) {
	if s.wayOut != nil {
		d.line("st.LeaveVia(%q)", s.wayOut.name)
	}
	if d.uses(stateTags, 3) {
		d.line("st.Tag(%q)", pick(d.file, "x", "x.y", "z"))
	}
}

// historyDestination returns one that resumes a visit, or "".
func (d *function) historyDestination(from *state) string {
	named := slices.DeleteFunc(slices.Clone(d.states[1:]), func(s *state) bool {
		return len(s.children) == 0 && s.link == nil || !s.takes("") || !from.mayLeadTo(s)
	})
	if len(named) == 0 || d.oneIn(3) {
		return "BackAndResume()"
	}
	return fmt.Sprintf("%s(%q)", pick(d.file, "GotoHistory", "GotoHistory", "GotoShallowHistory"), pick(d.file, named...).name)
}

func (d *function) deferral(in scope) {
	chain, _, _ := d.eventTrigger(in)
	d.line("%s%s%s.Defer()", chain, d.guard(in), d.priority())
}

// clockTrigger returns an OnEvery or an OnTime.
func (d *function) clockTrigger(in scope) string {
	if d.oneIn(2) {
		return "st.OnEvery(" + d.duration(in) + ")"
	}
	return "st.OnTime(script.Deadline(" + d.integer(in) + "))"
}
