package plan

import (
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/internal/compile/node"
)

// Tree plans a tree that has no errors.
func Tree(tree *link.Tree) *Program {
	p := &Program{
		Tree:      tree,
		steps:     map[scoped[*def.Node]]*Step{},
		variables: map[scoped[*def.Variable]]*Slot{},
		delegates: map[Delegate]int{},
	}
	for _, linked := range tree.States {
		p.addState(linked).KeepsTime = linked.Def.ReadsTime
	}
	for _, s := range p.States {
		p.addSteps(s)
		p.addListeners(s)
		p.addTransitions(s)
	}
	p.findResumable()
	p.layOut()
	p.lower()
	p.findShortcuts()
	p.findPlaces()
	return p
}

func (p *Program) addState(linked *link.State) *State {
	s := &State{State: linked, Completes: linked.Def.Link != nil}
	p.States = append(p.States, s)
	if linked.Parent != nil {
		s.Above = p.State(linked.Parent)
		s.Above.Below, s.LaneRoot = append(s.Above.Below, s), s.Above.LaneRoot
	}
	if s.Def.Region {
		s.LaneSlot = next(&p.Lanes)
	}
	if s.Def.Region || s.Above == nil {
		s.LaneRoot = s
	}
	p.HasWayOuts = p.HasWayOuts || s.IsWayOut()
	for above := s; above != nil; above = above.Above {
		above.Last = s.ID
	}
	for _, e := range linked.Def.EnterIfs {
		s.EnterIf = append(s.EnterIf, p.addCondition(s, def.Condition{Value: e}, true))
	}
	return s
}

func (p *Program) addCondition(s *State, c def.Condition, selecting bool) *Condition {
	added := &Condition{Condition: c, ID: len(p.Conditions) + 1, State: s, Selecting: selecting}
	p.Conditions = append(p.Conditions, added)
	return added
}

func (p *Program) addListeners(s *State) {
	for _, l := range s.Def.Listeners {
		added := &Listener{Listener: l, ID: len(p.Listeners) + 1, Delegate: p.delegateOf(s, l.To), Step: p.Step(s.Scope, l.Task)}
		p.Listeners, s.Listeners = append(p.Listeners, added), append(s.Listeners, added)
	}
}

func (p *Program) delegateOf(s *State, d def.Delegate) int {
	return p.DelegateID(Delegate{p.Step(s.Scope, d.Node), slices.Index(d.Node.Type.Fields, d.Field)})
}

func (p *Program) addTransitions(s *State) {
	for _, written := range s.Def.Transitions {
		t := &Transition{Transition: written, ID: len(p.Transitions) + 1, From: s}
		if target := s.Target(written); target != nil {
			t.To = p.State(target)
		}
		if t.Trigger == def.OnDelegate {
			t.Delegate = p.delegateOf(s, written.Delegate)
		}
		for _, c := range written.Conditions {
			t.If = append(t.If, p.addCondition(s, c, s.Def.Select == def.FollowTransitions))
		}
		s.GoesBack = s.GoesBack || t.Destination.IsBack()
		p.Transitions, s.Transitions = append(p.Transitions, t), append(s.Transitions, t)
	}
}

// findResumable finds the states that a history or a BackAndResume may return to, and what must last in them.
func (p *Program) findResumable() {
	anywhere := false
	for _, t := range p.Transitions {
		if anywhere = anywhere || t.Destination == def.BackAndResume; t.Destination.IsHistory() {
			t.To.Remembers = true
		}
	}
	for _, s := range p.States {
		s.Resumable = anywhere || s.Remembers || s.Above != nil && s.Above.Resumable
		for _, step := range s.Steps {
			kept := slices.ContainsFunc(step.Variables, func(v *def.Variable) bool { return v.Keep })
			step.Lasts = s.Resumable && (kept || step.Kind == Payload)
		}
	}
}

// IsDelegateOutput says whether stgen sets the field before Enter.
func IsDelegateOutput(f *node.Field) bool { return f.IsDelegate && f.Role == node.Output }
