package plan

import (
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
)

// A route is a transition that the fast tick takes by itself, with generated selection, exits and entries.

// Routing says what routes do with a state.
type Routing struct {
	Completer *Step       // the task whose finishing the fast tick follows up
	Timeout   *Transition // the timer that it tries itself
	Follows   bool        // its completion transitions are tried when such a task finishes, or a link ends
	Exits     bool        // some route may exit it
	Enters    bool        // some route may enter it

	polls  bool // it or a state above it has an OnTick transition, so that the engine handles its events
	opaque bool // selecting it can lead to a followed transition or a linked tree
}

func (p *Program) findRoutes() {
	for _, s := range slices.Backward(p.States) {
		s.opaque = s.opaque || s.Def.Select == def.FollowTransitions || s.LinksTree()
		if s.Above != nil {
			s.Above.opaque = s.Above.opaque || s.opaque
		}
	}
	for _, s := range p.States {
		s.polls = s.Above != nil && s.Above.polls || slices.ContainsFunc(s.Transitions, (*Transition).isTested)
		s.Completer, s.Timeout = s.completer(), s.timeout()
		if s.Completer != nil || s.Def.Link != nil {
			s.markFollowed()
		}
	}
	for _, t := range p.Transitions {
		tried := t.isTested() || t.isDispatched() || t.Trigger.IsCompletion() && t.From.Follows || t == t.From.Timeout
		t.Routed = tried && t.After == nil && !t.Share && t.canBeRouted()
		if t.Routed && t.To != nil {
			t.From.Exits, t.To.Enters = true, true
		}
	}
	root := p.States[0]
	if p.ReturnsToRoot = root.Follows && !root.opaque; p.ReturnsToRoot {
		root.Exits, root.Enters = true, true
	}
	p.spreadRoutes()
}

func (s *State) markFollowed() {
	for s.Follows = true; !s.IsRoot(); s.Follows = true {
		s = s.Above
	}
}

// timeout returns a leaf's only timer, if that is an OnTimeout which a scan tries after every OnTick on the path.
func (s *State) timeout() *Transition {
	timers := slices.DeleteFunc(slices.Clone(s.Transitions), func(t *Transition) bool { return !t.HasTimer() })
	if len(s.Below) > 0 || len(timers) != 1 || timers[0].Trigger != def.OnTimeout || timers[0].To == nil || !timers[0].canBeRouted() {
		return nil
	}
	for above := s; above != nil; above = above.Above {
		if slices.ContainsFunc(above.Transitions, func(t *Transition) bool { return t.isTested() && t.Priority < timers[0].Priority }) {
			return nil
		}
	}
	return timers[0]
}

// EndsLink says whether the transition ends a subtree or a linked tree as soon as its conditions hold, and names no cause.
func (t *Transition) EndsLink() bool {
	return (t.Destination == def.SucceedTree || t.Destination == def.FailTree) && t.After == nil && t.Cause == nil && t.From.Scope.Caller != nil
}

// spreadRoutes marks what lies below and above the ends of routes.
func (p *Program) spreadRoutes() {
	for _, s := range p.States[1:] {
		s.Exits, s.Enters = s.Exits || s.Above.Exits, s.Enters || s.Above.Enters
	}
	for _, s := range slices.Backward(p.States[1:]) {
		s.Above.Exits, s.Above.Enters = s.Above.Exits || s.Exits, s.Above.Enters || s.Enters
	}
}

// completer returns the last ticked task of a leaf, if its finishing completes the state and no node must be told.
func (s *State) completer() *Step {
	var last *Step
	counted := 0
	for _, step := range s.Steps {
		if step.Kind == Task && step.Node.Counted() {
			counted++
		}
		if step.Ticks() {
			last = step
		}
	}
	if len(s.Below) > 0 || last == nil || !last.TicksEveryFrame() || !last.Node.Counted() ||
		!last.Node.Type.Returns.Has(node.Tick) || s.Def.WaitForAll && counted > 1 {
		return nil
	}
	for above := s; above != nil; above = above.Above {
		if above.hasStep(func(step *Step) bool { return step.Has(node.Completed) }) {
			return nil
		}
	}
	return last
}

func (t *Transition) canBeRouted() bool {
	if t.Destination == def.Stay {
		return true
	}
	if t.Destination != def.Goto && t.Destination != def.Next || t.To.opaque {
		return false
	}
	for above := t.To.Above; above != nil; above = above.Above {
		restarts := above.hasStep(func(s *Step) bool { return s.Kind == Task && s.Node.Options.RestartOnChildChange })
		if restarts || above.Def.Cooldown != nil && !above.Holds(t.From) {
			return false
		}
	}
	return true
}

func (s *State) hasStep(so func(*Step) bool) bool { return slices.ContainsFunc(s.Steps, so) }

// IsRoot says whether the state is the root of the tree, of a linked tree or of a subtree.
func (s *State) IsRoot() bool { return s.Scope.Root == s.State }

// LinksTree says whether the state links to a tree, and not to a subtree.
func (s *State) LinksTree() bool { return s.Def.Link != nil && s.Def.Link.To.Kind == load.Tree }

// HasConditions says whether the state has an EnterOn or an EnterIf.
func (s *State) HasConditions() bool { return s.Def.EnterOn != nil || len(s.EnterIf) > 0 }

// EngineExits says whether a route must leave the state's exit, and all that follows, to the engine.
func (s *State) EngineExits() bool {
	return s.Above != nil && s.Above.LinksTree() ||
		s.hasStep(func(step *Step) bool {
			return step.Kind == EnterCondition || step.Kind == Task && step.Node.Options.KeepOnReselect
		}) ||
		slices.ContainsFunc(s.Transitions, func(t *Transition) bool { return t.Trigger.IsEvent() && t.After != nil })
}

// EngineEnters says whether a route must leave the state's entry, and all that follows, to the engine.
func (s *State) EngineEnters() bool {
	return s.GoesBack || s.hasStep(func(step *Step) bool { return step.Kind == EnterCondition }) ||
		slices.ContainsFunc(s.Transitions, func(t *Transition) bool { return t.Trigger == def.OnTimeout && t.Jitter != nil })
}

// EngineTries says whether a route must ask the engine to try the state.
func (s *State) EngineTries() bool {
	if s.Def.Cooldown != nil {
		return true
	}
	switch s.Def.Select {
	case def.AtRandom, def.WeightedRandom:
		return len(s.Below) > 0
	case def.HighestUtility:
		// Generated code finds only the best child, so that one must not fail.
		return slices.ContainsFunc(s.Below, func(child *State) bool { return child.Def.Cooldown != nil || !child.descendsSurely() })
	default:
		return false
	}
}

// descendsSurely says whether the state, once it has passed its checks, is sure to give a leaf in generated code.
func (s *State) descendsSurely() bool {
	return s.IsSelectedAsLeaf() || s.Def.Select == def.InOrder && slices.ContainsFunc(s.Below, func(child *State) bool {
		return !child.Def.Disabled && !child.HasConditions() && child.Def.Cooldown == nil && child.descendsSurely()
	})
}

// IsSelectedAsLeaf says whether the state is the leaf if it passes its checks.
func (s *State) IsSelectedAsLeaf() bool {
	return s.Def.Select == def.Self || len(s.Below) == 0 && s.Def.Select != def.Unselectable
}
