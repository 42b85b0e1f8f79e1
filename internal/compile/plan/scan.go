package plan

import (
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
)

// isTested says whether every tick tests the transition while its state is active.
func (t *Transition) isTested() bool {
	return t.Trigger == def.OnTick && t.From.Def.Select != def.FollowTransitions
}

// TickPriorities lists the priorities of the OnTick transitions, highest first. It is never empty.
func (p *Program) TickPriorities() []int8 {
	var priorities []int8
	for _, t := range p.Transitions {
		if t.isTested() && !slices.Contains(priorities, t.Priority) {
			priorities = append(priorities, t.Priority)
		}
	}
	if len(priorities) == 0 {
		return []int8{0}
	}
	slices.Sort(priorities)
	slices.Reverse(priorities)
	return priorities
}

// TickTransitions lists the state's OnTick transitions of one priority, in order.
func (s *State) TickTransitions(priority int8) (list []*Transition) {
	for _, t := range s.Transitions {
		if t.isTested() && t.Priority == priority {
			list = append(list, t)
		}
	}
	return list
}

// MayBeThere says whether the transition is an OnTick whose Goto names a state below its own.
func (t *Transition) MayBeThere() bool {
	return t.isTested() && t.Destination == def.Goto && t.To != t.From && t.From.Holds(t.To)
}

// HidesAny says whether a scan reaches another OnTick transition of the same state after this one.
func (t *Transition) HidesAny() bool {
	return slices.ContainsFunc(t.From.Transitions, func(other *Transition) bool {
		return other.isTested() && (other.Priority < t.Priority || other.Priority == t.Priority && other.ID > t.ID)
	})
}
