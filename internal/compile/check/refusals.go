package check

import (
	"cmp"
	"go/ast"
	"slices"
	"time"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
)

// refusals finds why a selection with no triggering event can fail, or one that is made a second time. Where it cannot tell, it gives "".
type refusals struct {
	*flow
	from   *def.State
	waited time.Duration // since that state was entered
	again  bool          // the selection has succeeded before, so only a condition can have changed since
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
	guarded := slices.ContainsFunc(s.EnterIfs, func(e ast.Expr) bool { return !r.isTrue(e) })
	switch {
	case r.again && (!guarded || s.EnterOn != nil): // a condition on a payload holds as it did
		return ""
	case s.Disabled:
		return name + " is Disabled"
	case s.EnterOn != nil:
		return name + " refuses it for want of an event"
	case !r.again && (s.Cooldown != nil && s.Contains(r.from) || r.mayBeCooling(s, r.waited)):
		return name + " refuses it while its Cooldown lasts"
	case guarded:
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
		why = r.ofFollowed(s)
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

func (r refusals) ofFollowed(s *def.State) string {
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
