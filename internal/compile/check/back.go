package check

import (
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
)

// findOneWay finds the states that may not let the tree come back to them, or to a leaf below them.
func findOneWay(f *flow, linked func(*def.State) []spot) (all []spot) {
	for s := range enabled(f.def.Root) {
		if isInWayOut(s) { // a Back returns to what that replaced
			continue
		}
		checked := !s.SkipChecks || canBeLeaf(s)
		if checked && s.Select != def.FollowTransitions && (s.EnterOn != nil || s.Cooldown != nil) {
			all = append(all, f.spot(s, nil))
		}
		all = append(all, linked(s)...)
	}
	return all
}

func isInWayOut(s *def.State) bool { return s != nil && (s.IsWayOut() || isInWayOut(s.Parent)) }

func canBeLeaf(s *def.State) bool {
	return s.Link == nil && (s.Select == def.Self || len(s.Children) == 0 || s.Parallel())
}

// findBacksOnEntry finds the Backs that lead out of a definition when it is linked.
func findBacksOnEntry(f *flow, linked func(*def.State) []spot) []spot {
	return f.backsAmong(f.trialsOnEntry(), linked)
}

func (f *flow) backsAmong(trials []trial, linked func(*def.State) []spot) (all []spot) {
	for _, s := range trials {
		for _, t := range s.Transitions {
			if t.Destination == def.Back {
				all = append(all, f.spot(s.State, t))
			}
		}
		all = append(all, linked(s.State)...)
	}
	return all
}

// warnBacks warns of each Back whose state can be entered from one that would refuse it.
func (p *pass) warnBacks(f *flow) {
	oneWay := p.oneWay.in(f)
	if len(oneWay) == 0 {
		return
	}
	backs := map[attempt][]spot{}
	for _, t := range f.moves() {
		a := attemptOf(t)
		if _, known := backs[a]; !known {
			backs[a] = f.backsAmong(f.trialsFrom(nil, a), func(s *def.State) []spot { return p.backsOnEntry.behind(f, s) })
		}
		for _, back := range backs[a] {
			p.warnBack(f, back, t, oneWay)
		}
	}
}

// moves returns the transitions that active states have to a target, and one without a trigger for each Target.
func (f *flow) moves() (all []*def.Transition) {
	for s := range enabled(f.def.Root) {
		for _, t := range s.Transitions {
			if t.Target != nil && s.Select != def.FollowTransitions && !f.asksWhere(t) {
				all = append(all, t)
			}
		}
		for _, target := range f.requestsOf(s) {
			all = append(all, &def.Transition{State: s, Destination: def.Goto, Target: target})
		}
	}
	return all
}

func (p *pass) warnBack(f *flow, back spot, entry *def.Transition, oneWay []spot) {
	if back.apart || back.own.Contains(entry.State) {
		return
	}
	lane := back.own.Lane()
	for _, left := range oneWay {
		staysActive, isLeaf := left.own.Contains(back.own), canBeLeaf(left.own) && entry.State.Contains(left.own)
		switch {
		case back.own.Contains(left.own):
		case lane != nil && !lane.Contains(left.own): // a Back never leaves its region
		case staysActive && !isLeaf:
		case !f.canFireIn(entry, left.own):
		case left.EnterOn != nil && (back.transition.Event == nil || !back.transition.CanBring(left.EnterOn.Type)):
			p.warnOnce(diag.BackCannotReturn, back, "the Back of %s cannot return to %s, which is entered only on an event of type %s, so the tree would go "+
				"to some other state; use BackAndResume, which gives it back its payload, or Goto", back, left, p.typeName(left.EnterOn.Type))
			return
		case left.Cooldown != nil && staysActive || left.in.mayBeCooling(left.State, back.in.leastWait(back.transition)):
			p.warnOnce(diag.BackCannotReturn, back, "the Back of %s cannot return to %s while its Cooldown lasts, so the tree would go to some other state; "+
				"use BackAndResume, which waives that, or Goto", back, left)
			return
		}
	}
}

// canFireIn says whether a transition can be taken while the given state is active.
func (f *flow) canFireIn(t *def.Transition, active *def.State) bool {
	if !t.State.Contains(active) {
		return active.Contains(t.State)
	}
	if t.Trigger == 0 {
		return true
	}
	completes := !t.Trigger.IsCompletion() || f.completes(t.State) != 0
	for s := range enabled(active) {
		completes = completes || f.completes(s) != 0
	}
	for s := active; s != t.State; s = s.Parent {
		completes = completes || f.completes(s) != 0
		if t.Trigger.IsEvent() && slices.ContainsFunc(s.Transitions, func(own *def.Transition) bool { return own.Priority >= t.Priority && f.takesAll(own, t) }) {
			return false
		}
	}
	return completes
}
