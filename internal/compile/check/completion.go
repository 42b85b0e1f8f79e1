package check

import (
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
)

// outcomes is a set of the statuses with which something can complete.
type outcomes uint8

const (
	succeeded outcomes = 1 << iota
	failed
	stopped
	anyOutcome = succeeded | failed | stopped
)

var (
	caughtBy = map[def.Trigger]outcomes{def.OnCompleted: anyOutcome, def.OnSucceeded: succeeded, def.OnFailed: failed}
	endedBy  = map[def.Destination]outcomes{def.SucceedTree: succeeded, def.FailTree: failed}
)

// completes returns how a state can complete, by its own tasks, by the end of its link or by its regions.
func (f *flow) completes(s *def.State) outcomes {
	switch {
	case slices.ContainsFunc(s.Tasks(), (*def.Node).Counted):
		return anyOutcome
	case s.Link != nil:
		return f.flowOf(s.Link.To).ends()
	case s.Parallel():
		return f.joins(s)
	}
	return 0
}

// joins returns how the regions of a state can finish together.
func (f *flow) joins(s *def.State) outcomes {
	if _, known := f.joined[s]; !known {
		f.joined[s] = join(s.Children, f.escapes)
	}
	return f.joined[s]
}

// join combines how each region can be done: one failure is enough, and anything else takes them all.
func join(regions []*def.State, done func(*def.State) outcomes) outcomes {
	var all outcomes
	possible := anyOutcome
	for _, region := range regions {
		own := done(region)
		if all |= own; own&^failed == 0 {
			possible = failed
		}
	}
	return all & possible
}

// mayComplete says whether a completion can be followed up to a state.
func (f *flow) mayComplete(s *def.State) bool {
	return f.completes(s) != 0 || !s.Parallel() && slices.ContainsFunc(s.Children, func(child *def.State) bool {
		return !child.Disabled && f.mayComplete(child)
	})
}

// ends returns how the definition can end when it is linked.
func (f *flow) ends() outcomes {
	if f.endings != nil {
		return *f.endings
	}
	f.endings = new(outcomes)
	*f.endings = f.escapes(f.def.Root)
	if f.def.StandIn || slices.ContainsFunc(f.def.Uses, endsTree) {
		*f.endings = anyOutcome
	}
	for _, s := range f.def.States {
		for _, t := range s.Transitions {
			*f.endings |= endedBy[t.Destination]
		}
	}
	if f.def.Kind == load.Tree && (!f.alwaysSucceeds(f.def.Root) || f.needsExternal()) {
		*f.endings |= failed
	}
	return *f.endings
}

func endsTree(n *def.Node) bool { return n.Global && n.Counted() }

func (f *flow) needsExternal() bool {
	required := func(field *node.Field) bool { return field.Role == node.External && !field.Optional }
	return slices.ContainsFunc(guestsOf(f.def), func(g guest) bool {
		return slices.ContainsFunc(g.Uses, func(n *def.Node) bool { return slices.ContainsFunc(n.Type.Fields, required) })
	})
}

// escapes returns the completions, of a state and of those below it, that its transitions and theirs may let pass.
func (f *flow) escapes(s *def.State) outcomes {
	escaping := f.completes(s)
	for _, child := range s.Children {
		if !child.Region {
			escaping |= f.escapes(child)
		}
	}
	for _, t := range s.Transitions {
		if t.Trigger.IsCompletion() && f.alwaysWins(t) {
			escaping &^= caughtBy[t.Trigger]
		}
	}
	return escaping
}

// warnIdleCompletions warns of completion transitions with nothing to trigger them, and says whether the state or
// one below it can complete.
func (p *pass) warnIdleCompletions(f *flow, s *def.State) bool {
	can := f.completes(s) != 0
	for _, child := range s.Children {
		can = p.warnIdleCompletions(f, child) && !child.Region || can
	}
	for _, t := range s.Transitions {
		if !can && t.Trigger.IsCompletion() {
			p.found.Warnf(diag.NeverCompletes, t.Call, "this %s transition can never fire: %s", t.Trigger, p.whyEndless(s))
		}
	}
	return can
}

func (p *pass) whyEndless(s *def.State) string {
	if s.Link != nil {
		return s.Link.To.Title() + " never ends; end it with SucceedTree or FailTree"
	}
	if s.Parallel() {
		return s.Name + " completes when one of its regions has failed or all are done, and that never happens; " +
			"a region is done when a completion in it finds no transition"
	}
	tasks := s.Tasks()
	if i := slices.IndexFunc(tasks, func(n *def.Node) bool { return n.Type.Returns != 0 }); i >= 0 {
		return p.typeName(tasks[i].Written) + " is Background, so it does not complete " + s.Name + "; remove that option"
	}
	if len(tasks) > 0 {
		return "neither Enter nor Tick of " + p.typeName(tasks[0].Written) + " returns a status, so " + s.Name +
			" never completes; return a runtime.Status, or use another trigger"
	}
	return "neither " + s.Name + " nor a state below it has a task that can finish; use another trigger, such as OnTick or OnTimeout"
}
