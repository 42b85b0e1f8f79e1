package check

import (
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
)

// warnDeadEnds warns of the timeouts that leave a whole tree where it is for good, if they are refused.
func (p *pass) warnDeadEnds(f *flow) {
	for _, s := range p.deadEnds.in(f) {
		p.warnOnce(diag.RefusedTimeout, s, "this %s is tried only once, and %s; the tree would then stay in %s for good; "+
			"add another %[1]s after it, to a state that is always selected, such as this one again", s.transition.Trigger, s.in.whyRefused(s.transition), s)
	}
}

// findDeadEnds finds the timeouts that can be refused, in states from which nothing else in the definition leads out.
func findDeadEnds(f *flow, linked func(*def.State) []spot) (all []spot) {
	if slices.ContainsFunc(f.def.Uses, endsTree) {
		return nil
	}
	var visit func(s *def.State)
	visit = func(s *def.State) {
		if s.Disabled || s.Region || f.leadsOut(s, nil) { // another region may lead out
			return
		}
		for _, t := range s.Transitions {
			if isTriedOnce(t) && f.whyRefused(t) != "" && !f.isLeftFromBelow(s) {
				all = append(all, f.spot(s, t))
			}
		}
		all = append(all, linked(s)...)
		for _, child := range s.Children {
			visit(child)
		}
	}
	visit(f.def.Root)
	return all
}

func isTriedOnce(t *def.Transition) bool {
	return t.Trigger == def.OnTimeout || t.Trigger == def.OnTime
}

func (f *flow) isLeftFromBelow(s *def.State) bool {
	for below := range enabled(s) {
		if below.Link != nil && f.completes(below) != 0 || below != s && f.leadsOut(below, s) {
			return true
		}
	}
	return false
}

// leadsOut says whether a state has a task that finishes, or a request or a transition to count on. Those that stay
// inside a given state do not count.
func (f *flow) leadsOut(s, inside *def.State) bool {
	outside := func(target *def.State) bool { return inside == nil || target == inside || !inside.Contains(target) }
	leaves := func(t *def.Transition) bool {
		return !t.Destination.Stays() && !t.Trigger.IsCompletion() && outside(t.Target) && (!isTriedOnce(t) || f.whyRefused(t) == "")
	}
	return slices.ContainsFunc(s.Transitions, leaves) || slices.ContainsFunc(f.requestsOf(s), outside) ||
		slices.ContainsFunc(s.Tasks(), func(n *def.Node) bool { return f.finishes(n) != 0 })
}

// whyRefused says what plainly can refuse a timeout, or is "".
func (f *flow) whyRefused(t *def.Transition) string {
	r := refusals{flow: f, from: t.State, waited: f.leastWait(t), known: map[*def.State]string{}}
	return r.ofDestination(t)
}
