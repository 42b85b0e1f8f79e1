package check

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
)

// fact is something that may come to be true of a state in some run.
type fact struct {
	kind  factKind
	state *def.State
}

type factKind uint8

const (
	targeted factKind = iota
	onward            // NextSelectable gets as far as it
	open              // its ancestors let it be a target
	tried
	passes  // its checks
	reached // it is active, or selection goes through it
)

// reachability works out which states of a definition can be reached, taking every condition to be possible.
type reachability struct {
	facts[fact]
	*flow
	linked   bool                      // another definition may bring it any event
	goesBack bool                      // so the ancestors of what was active may be tried
	brings   typeutil.Map              // whether a transition can bring each type of event
	blockers map[*def.State]*def.State // the earlier sibling that is always selected instead
}

func (p *pass) reachabilityOf(f *flow, linked bool) *reachability {
	r := &reachability{facts: newFacts[fact](), flow: f, linked: linked, blockers: map[*def.State]*def.State{}}
	r.goesBack = anyTransition(f.def, func(t *def.Transition) bool { return t.Destination.IsBack() || t.Destination.IsHistory() })
	r.derive(fact{open, f.def.Root})
	r.derive(fact{targeted, f.def.Root})
	for call, target := range f.def.Targets {
		if def.Word(p.pkg.Info, call) == "Target" {
			r.derive(fact{targeted, target})
		}
	}
	for _, s := range f.def.States {
		r.addChecks(s)
		r.addSelection(s)
		r.addTransitions(s)
	}
	return r
}

func anyTransition(d *def.Definition, fits func(*def.Transition) bool) bool {
	return slices.ContainsFunc(d.States, func(s *def.State) bool { return slices.ContainsFunc(s.Transitions, fits) })
}

// lacksEvent says whether a state is entered on an event that nothing brings.
func (r *reachability) lacksEvent(s *def.State) bool {
	if s.EnterOn == nil || r.linked {
		return false
	}
	return !r.canBring(s.EnterOn.Type)
}

func (r *reachability) canBring(event types.Type) bool {
	can, known := r.brings.At(event).(bool)
	if !known {
		for _, d := range r.def.WithLinked() {
			can = can || anyTransition(d, func(t *def.Transition) bool {
				return (d == r.def || t.TargetParam != nil) && t.Trigger.IsEvent() && t.Destination.Selects() && t.CanBring(event)
			})
		}
		r.brings.Set(event, can)
	}
	return can
}

func (r *reachability) addChecks(s *def.State) {
	r.derive(fact{tried, s}, fact{targeted, s}, fact{open, s})
	if s.Disabled {
		return
	}
	if !r.lacksEvent(s) {
		var needs []fact
		for _, needed := range s.Needs() {
			needs = append(needs, fact{reached, needed})
		}
		r.derive(fact{passes, s}, needs...)
	}
	for _, child := range s.Children {
		r.derive(fact{reached, s}, fact{reached, child})
		r.derive(fact{open, child}, fact{open, s}, fact{passes, s})
		if s.SkipChecks {
			r.derive(fact{open, child}, fact{open, s})
		}
		if r.goesBack && !r.alwaysSucceeds(child) {
			r.derive(fact{targeted, s}, fact{reached, child})
		}
	}
}

func (r *reachability) addSelection(s *def.State) {
	if s.WayOut != nil {
		r.derive(fact{targeted, s.WayOut}, fact{reached, s})
	}
	if !selectsChild(s) {
		if s.Select != def.Unselectable {
			r.derive(fact{reached, s}, fact{tried, s}, fact{passes, s})
		}
		return
	}
	var blocker *def.State
	for _, child := range s.Choices() {
		if r.blockers[child] = blocker; blocker != nil {
			continue
		}
		r.derive(fact{tried, child}, fact{tried, s}, fact{passes, s})
		if child.Region {
			r.derive(fact{tried, child}, fact{reached, s})
		} else if s.Select == def.InOrder && r.alwaysSucceeds(child) {
			blocker = child
		}
	}
}

func (r *reachability) addTransitions(s *def.State) {
	r.derive(fact{targeted, s}, fact{onward, s})
	if s.Sibling != nil && (s.IsWayOut() || !r.alwaysSucceeds(s)) {
		r.derive(fact{onward, s.Sibling}, fact{onward, s})
	}
	for _, t := range s.Transitions {
		if t.Destination == def.NextSelectable {
			r.derive(fact{onward, t.Target}, fact{reached, s})
		} else if t.Target != nil {
			r.derive(fact{targeted, t.Target}, fact{reached, s})
		}
	}
}

// warnUnreachable warns of the causes first, and then takes each as mended, so that what follows from it is left out.
func (p *pass) warnUnreachable(f *flow, linked bool) {
	r := p.reachabilityOf(f, linked)
	for _, s := range f.def.States {
		if s.Disabled || r.holds[fact{reached, s}] || !r.holds[fact{tried, s}] {
			continue
		}
		needs := s.Needs()
		if i := slices.IndexFunc(needs, func(needed *def.State) bool { return !r.holds[fact{reached, needed}] }); i >= 0 {
			p.warnCircular(s, needs[i])
			r.derive(fact{reached, needs[i]})
		} else if r.lacksEvent(s) {
			event := p.typeName(s.EnterOn.Type)
			p.found.Warnf(diag.UnreachableState, s.At, "nothing in the tree can reach state %s: it is entered only on an event of type %s, "+
				"which no transition brings; add OnEvent[%[2]s]().Goto(%[1]q)", s.Name, event)
			r.derive(fact{passes, s})
		}
	}
	p.warnTopmost(r, f.def.Root)
}

func (p *pass) warnCircular(s, needed *def.State) {
	if s == needed {
		p.found.Warnf(diag.UnreachableState, s.At, "nothing in the tree can reach state %s: its EnterIf reads TimeInState, "+
			"which has no value until the state is active; use Cooldown, or Elapsed", s.Name)
		return
	}
	p.found.Warnf(diag.UnreachableState, needed.At, "nothing in the tree can reach state %s: it needs a child to be selected, but the EnterIf of %s reads "+
		"its tasks, which have not run by then; give %[1]s Select(Self), and a transition such as OnTick().If(…).Goto(%[2]q)", needed.Name, s.Name)
}

func (p *pass) warnTopmost(r *reachability, s *def.State) {
	switch {
	case s.Disabled:
	case r.holds[fact{reached, s}]:
		for _, child := range s.Children {
			p.warnTopmost(r, child)
		}
	default:
		p.found.Warnf(diag.UnreachableState, s.At, "nothing in the tree can reach state %s: %s", s.Name, r.whyUnreachable(s))
	}
}

func (r *reachability) whyUnreachable(s *def.State) string {
	const untargeted = ", and no transition that can be taken leads to it; "
	switch blocker := r.blockers[s]; {
	case s.Select == def.Unselectable:
		return "it is Unselectable, and no transition that can be taken leads to one of its children; add one"
	case r.holds[fact{tried, s}] && !r.holds[fact{passes, s}]:
		return "its checks need an event or a task that is never there when it is tried"
	case r.holds[fact{tried, s}]:
		return "none of its children can be selected; give it Select(Self), or a child that can"
	case blocker != nil && s.Score != nil && s.Parent.Select == def.InOrder:
		return blocker.Name + " comes before it and can always be selected, and its Utility is ignored; give " + s.Parent.Name + " Select(HighestUtility) or Select(WeightedRandom)"
	case blocker != nil:
		return blocker.Name + " comes before it and can always be selected" + untargeted + "add one, or give " + blocker.Name + " an EnterIf"
	case !selectsChild(s.Parent):
		return s.Parent.Name + " is " + s.Parent.Select.String() + ", so it selects no child" + untargeted + "add one"
	}
	return s.Parent.Name + " is only ever entered on the way to another child" + untargeted + "add one"
}
