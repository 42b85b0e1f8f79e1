package plan

import (
	"maps"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
)

// isTested says whether every tick tests the transition while its state is active.
func (t *Transition) isTested() bool {
	return t.Trigger == def.OnTick && t.From.Def.Select != def.FollowTransitions
}

// isDispatched says whether generated code tries the transition with a lone event.
func (t *Transition) isDispatched() bool {
	return t.Trigger.IsEvent() && t.From.Def.Select != def.FollowTransitions && !t.From.polls
}

// Scan is the transitions of one priority that generated code tries, by state and in order.
type Scan map[*State][]*Transition

// TickScans lists the OnTick transitions, from the highest priority down.
func (p *Program) TickScans() []Scan { return p.scans((*Transition).isTested) }

// EventScans lists the event transitions that are tried with a lone event, from the highest priority down.
func (p *Program) EventScans() []Scan { return p.scans((*Transition).isDispatched) }

func (p *Program) scans(tried func(*Transition) bool) (list []Scan) {
	byPriority := map[int8]Scan{}
	for _, t := range p.Transitions {
		if !tried(t) {
			continue
		}
		if byPriority[t.Priority] == nil {
			byPriority[t.Priority] = Scan{}
		}
		byPriority[t.Priority][t.From] = append(byPriority[t.Priority][t.From], t)
	}
	for _, priority := range slices.Backward(slices.Sorted(maps.Keys(byPriority))) {
		list = append(list, byPriority[priority])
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
