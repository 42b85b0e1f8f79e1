package check

import (
	"cmp"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
)

// warnHidden warns of each transition of a state that one tried before it always beats.
func (p *pass) warnHidden(f *flow, s *def.State) {
	winners := map[string][]*def.Transition{} // by tag
	tried := slices.SortedStableFunc(slices.Values(s.Transitions), func(a, b *def.Transition) int { return cmp.Compare(b.Priority, a.Priority) })
	for _, t := range tried {
		winner := f.winnerOver(t, winners)
		if winner == nil {
			if !t.Share && f.alwaysWins(t) {
				winners[t.Tag] = append(winners[t.Tag], t)
			}
			continue
		}
		advice := "put this one first, or give that one a condition"
		if winner.Priority > t.Priority {
			advice = "raise the priority of this one, or give that one a condition"
		} else if t.Trigger.IsEvent() && winner.Destination == def.Stay {
			advice = "put this one first, or give that one a condition or Share"
		}
		p.warnOnce(diag.HiddenTransition, f.spot(s, t), "this %s transition of %s is hidden by the %s on line %d, which is tried first and always wins; %s",
			t.Trigger, s.Name, winner.Trigger, p.pkg.Fset.Position(winner.Call.Pos()).Line, advice)
	}
}

// winnerOver looks among the winners that have t's tag, a tag above it, or none.
func (f *flow) winnerOver(t *def.Transition, winners map[string][]*def.Transition) *def.Transition {
	for tag := t.Tag; ; tag = tagAbove(tag) {
		for _, winner := range winners[tag] {
			if f.preempts(winner, t) {
				return winner
			}
		}
		if tag == "" {
			return nil
		}
	}
}

// takesAll says whether a transition that is tried before t wins whenever t could.
func (f *flow) takesAll(winner, t *def.Transition) bool {
	return !winner.Share && f.winnerOver(t, map[string][]*def.Transition{winner.Tag: {winner}}) != nil && f.alwaysWins(winner)
}

// preempts says whether, tags apart, a winner is triggered whenever t is, and leaves t no later turn.
func (f *flow) preempts(winner, t *def.Transition) bool {
	switch winner.Trigger {
	case def.OnCompleted:
		return t.Trigger.IsCompletion()
	case def.OnTick:
		// An event can still win a later round of the same tick, but a selection has only one.
		return t.Trigger == def.OnTick || t.State.Select == def.FollowTransitions
	case def.OnTag:
		return t.Trigger.IsEvent()
	case def.OnEvent:
		return t.Trigger == def.OnEvent && def.Matches(winner.Event, t.Event) ||
			t.Trigger == def.OnTag && def.Matches(winner.Event, types.NewInterfaceType(nil, nil))
	case def.OnDelegate:
		return winner.Delegate == t.Delegate && exitsItsState(winner)
	case def.OnTime, def.OnEvery:
		return false
	case def.OnTimeout:
		return t.Trigger == def.OnTimeout && exitsItsState(winner) && f.isDueFirst(winner, t)
	}
	return winner.Trigger == t.Trigger
}

// exitsItsState says whether taking a transition makes its state forget its marks and timers.
func exitsItsState(t *def.Transition) bool {
	for s := range enabled(t.State) {
		if s.WayOut != nil { // it may have to wait
			return false
		}
	}
	if t.Target == nil {
		return !t.Destination.Stays()
	}
	return t.Target.Select != def.FollowTransitions && (t.Target == t.State || !t.State.Contains(t.Target))
}

func (f *flow) isDueFirst(winner, t *def.Transition) bool {
	typed := f.def.Package.Info.Types
	first, second := typed[winner.Timeout].Value, typed[t.Timeout].Value
	return winner.Jitter == nil && first != nil && second != nil && constant.Compare(first, token.LEQ, second)
}
