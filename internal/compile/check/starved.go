package check

import (
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
)

// findSpinners finds the OnTicks that win in every tick, and go on doing so.
func findSpinners(f *flow, linked func(*def.State) []spot) (all []spot) {
	for s := range enabled(f.def.Root) {
		if t := f.tickWinner(s); t != nil && f.comesRound(t) {
			all = append(all, f.spot(s, t))
		}
		all = append(all, linked(s)...)
	}
	return all
}

// tickWinner returns the first OnTick of a state that wins whenever it is tried, or nil.
func (f *flow) tickWinner(s *def.State) (winner *def.Transition) {
	for _, t := range s.Transitions {
		if t.Trigger == def.OnTick && s.Select != def.FollowTransitions && f.alwaysWins(t) && !goesBelow(t) && (winner == nil || t.Priority > winner.Priority) {
			winner = t
		}
	}
	return winner
}

// goesBelow says whether an OnTick can be already there, and then does not win.
func goesBelow(t *def.Transition) bool {
	return t.Trigger == def.OnTick && (t.Destination == def.Goto || t.Destination.IsHistory()) &&
		t.Target != t.State && t.State.Contains(t.Target)
}

// comesRound says whether a winning OnTick stays, or surely leads back to its state through others of its kind.
// One that merely passes on hides nothing for longer than a tick.
func (f *flow) comesRound(first *def.Transition) bool {
	const longest = 8
	for t, steps := first, 0; t != nil && t.Target != nil && steps < longest; steps++ {
		leaf := t.Target
		for leaf.Select == def.InOrder && len(leaf.Children) > 0 && f.alwaysSucceeds(leaf.Choices()[0]) {
			leaf = leaf.Choices()[0]
		}
		if first.State.Contains(leaf) {
			return true
		}
		t = f.tickWinner(leaf)
	}
	return first.Destination == def.Stay
}

// findTicks finds every OnTick of a state that can be active.
func findTicks(f *flow, linked func(*def.State) []spot) (all []spot) {
	for s := range enabled(f.def.Root) {
		for _, t := range s.Transitions {
			if t.Trigger == def.OnTick && s.Select != def.FollowTransitions {
				all = append(all, f.spot(s, t))
			}
		}
		all = append(all, linked(s)...)
	}
	return all
}

// warnHiddenFromBelow warns of each OnTick that is not tried while some state below it is active.
func (p *pass) warnHiddenFromBelow(f *flow) {
	for _, spinner := range p.spinners.in(f) {
		lane := spinner.own.Lane()
		for s := spinner.own; s != nil && !spinner.apart && (lane == nil || lane.Contains(s)); s = s.Parent {
			for _, t := range s.Transitions {
				alreadyThere := goesBelow(t) && t.Target.Contains(spinner.own)
				if s != spinner.State && t.Trigger == def.OnTick && t.Priority <= spinner.transition.Priority && !alreadyThere && !f.asksWhere(t) {
					p.warnOnce(diag.HiddenByChild, f.spot(s, t), "this OnTick of %s is never tried while %s is active, because an OnTick there is tried first and wins "+
						"in every tick; give this one a higher Priority, or do that one's work in a task", s.Name, spinner)
				}
			}
		}
	}
}

// warnHiddenFromAbove warns of each transition below a state that one of its own, of a higher priority, always beats.
func (p *pass) warnHiddenFromAbove(f *flow, s *def.State, winners []*def.Transition) {
	if s.Disabled || s.Select == def.FollowTransitions {
		return
	}
	if s.Region || s.IsWayOut() {
		// Regions have their turn at Normal, whatever their own priorities. In a way out, the winners are put off.
		winners = slices.DeleteFunc(slices.Clone(winners), func(t *def.Transition) bool { return t.Priority <= 0 || !s.Region })
	}
	hide := func(hidden spot) {
		t := hidden.transition
		if i := slices.IndexFunc(winners, func(winner *def.Transition) bool { return winner.Priority > t.Priority && f.takesAll(winner, t) }); i >= 0 {
			p.warnOnce(diag.HiddenTransition, hidden, "this %s transition of %s is hidden by the %s of %s on line %d, which has a higher priority and always wins; "+
				"raise the priority of this one, or give that one a condition",
				t.Trigger, hidden, winners[i].Trigger, winners[i].State.Name, p.pkg.Fset.Position(winners[i].Call.Pos()).Line)
		}
	}
	for _, t := range s.Transitions {
		hide(f.spot(s, t))
	}
	winners = slices.Clip(winners)
	for _, t := range s.Transitions {
		if (t.Trigger == def.OnTick || t.Trigger.IsEvent()) && t.Priority > p.lowestPriority(f) && !goesBelow(t) && f.alwaysWins(t) {
			winners = append(winners, t)
		}
	}
	if len(winners) > 0 {
		for _, inner := range p.ticks.behind(f, s) {
			if !inner.apart {
				hide(inner)
			}
		}
	}
	for _, child := range s.Children {
		p.warnHiddenFromAbove(f, child, winners)
	}
}

// lowestPriority spares a tree whose priorities are all the same from comparing every pair of transitions.
func (p *pass) lowestPriority(f *flow) int8 {
	if f.lowest == nil {
		f.lowest = new(int8)
		for _, s := range f.def.States {
			for _, t := range s.Transitions {
				*f.lowest = min(*f.lowest, t.Priority)
			}
			if s.Link != nil {
				*f.lowest = min(*f.lowest, p.lowestPriority(f.flowOf(s.Link.To)))
			}
		}
	}
	return *f.lowest
}
