package def

import (
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/load"
)

// needs are what an expression has no value without: that states are active, and that arguments have values.
type needs struct {
	states []*State
	params []*types.Var
}

func (n needs) and(more needs) needs {
	return needs{append(slices.Clip(n.states), more.states...), append(slices.Clip(n.params), more.params...)}
}

// Needs returns the states that must be active for s to be selected, because its EnterIfs mention them, or those at
// the root of its subtree do through an argument. Its links must not be recursive.
func (s *State) Needs() []*State { return s.needsToBeSelected().states }

func (s *State) needsToBeSelected() needs {
	all := s.needs
	if l := s.Link; l != nil && l.To.Kind == load.Subtree {
		inside := l.To.Root.needsToBeSelected()
		for i, param := range l.To.Params {
			if slices.Contains(inside.params, param) {
				all = all.and(l.needs[i])
			}
		}
	}
	return all
}
