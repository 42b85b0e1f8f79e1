package check

import (
	"cmp"
	"go/ast"
	"slices"
	"time"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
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

// refusals finds why the selection that a timeout makes can fail. Where it cannot tell, it gives "".
type refusals struct {
	*flow
	from   *def.State
	waited time.Duration // since that state was entered
	known  map[*def.State]string
}

func (r refusals) ofDestination(t *def.Transition) string {
	if t.Target == nil || t.Destination.Resumes() {
		return ""
	}
	for above := t.Target.Parent; above != nil && !above.Contains(r.from) && !above.Contains(t.State); above = above.Parent {
		if why := r.ofChecks(above); why != "" && (above.Disabled || !above.SkipChecks) {
			return why
		}
	}
	if t.Destination == def.NextSelectable {
		siblings := t.Target.Parent.Children
		return r.ofAll(slices.DeleteFunc(slices.Clone(siblings[slices.Index(siblings, t.Target):]), (*def.State).IsWayOut))
	}
	return r.of(t.Target)
}

func (r refusals) ofChecks(s *def.State) string {
	name := r.spot(s, nil).String()
	switch {
	case s.Disabled:
		return name + " is Disabled"
	case s.EnterOn != nil:
		return name + " refuses it for want of an event"
	case s.Cooldown != nil && s.Contains(r.from) || r.mayBeCooling(s, r.waited):
		return name + " refuses it while its Cooldown lasts"
	case slices.ContainsFunc(s.EnterIfs, func(e ast.Expr) bool { return !r.isTrue(e) }):
		return name + " refuses it if its EnterIf is false"
	}
	return ""
}

func (r refusals) of(s *def.State) string {
	why, known := r.known[s]
	if known {
		return why
	}
	switch why = r.ofChecks(s); {
	case why != "":
	case s.Select == def.Unselectable:
		why = s.Name + " is Unselectable"
	case s.Select == def.FollowTransitions:
		why = r.ofFollower(s)
	case s.Link != nil && s.Link.To.Kind == load.Subtree:
		inner := r
		inner.flow = r.flowOf(s.Link.To)
		why = inner.of(s.Link.To.Root)
	case s.Parallel():
		for _, region := range s.Children {
			why = cmp.Or(why, r.of(region))
		}
	case selectsChild(s):
		why = r.ofAll(s.Choices())
	}
	r.known[s] = why
	return why
}

// ofAll gives the reason of the first of some states, if each has one.
func (r refusals) ofAll(states []*def.State) string {
	var conditions [][]ast.Expr
	for _, s := range states {
		if r.of(s) == "" {
			return ""
		}
		conditions = append(conditions, s.EnterIfs)
	}
	if len(states) == 0 || r.mayCoverAll(conditions) {
		return ""
	}
	return r.of(states[0])
}

func (r refusals) ofFollower(s *def.State) string {
	var conditions [][]ast.Expr
	for _, t := range s.Transitions {
		if t.Trigger != def.OnTick {
			continue
		}
		if len(r.conditionsOf(t)) == 0 && r.ofDestination(t) == "" {
			return ""
		}
		conditions = append(conditions, r.conditionsOf(t))
		if t.Target != nil {
			conditions = append(conditions, t.Target.EnterIfs)
		}
	}
	if r.mayCoverAll(conditions) {
		return ""
	}
	return s.Name + " refuses it if none of its transitions can be followed"
}
