package check

import (
	"github.com/stgen/stgen/internal/compile/def"
)

// trial is a state that a selection may come to.
type trial struct {
	*def.State
	above  bool // it is only an inactive ancestor of a target
	scored bool // its parent is choosing by utility
}

// selection gathers the trials of one selection, within one definition.
type selection struct {
	*flow
	from   *def.State // which is active, if it is not nil
	trials []trial
	seen   map[trial]bool
}

// trialsOf returns the states that a transition may check and enter. It knows of none for Back.
func (f *flow) trialsOf(t *def.Transition) []trial {
	return f.trialsFrom(t.State, attemptOf(t))
}

func (f *flow) trialsFrom(from *def.State, a attempt) []trial {
	s := &selection{flow: f, from: from, seen: map[trial]bool{}}
	s.aim(a)
	return s.trials
}

// trialsOnEntry returns the states that selecting the root may check and enter.
func (f *flow) trialsOnEntry() []trial { return f.trialsFrom(nil, attempt{state: f.def.Root}) }

func (s *selection) aim(a attempt) {
	for target := a.state; target != nil; target = target.Sibling {
		for above := target.Parent; above != nil && !above.Contains(s.from); above = above.Parent {
			s.add(trial{State: above, above: true})
			for _, region := range above.Children {
				if region.Region && !region.Contains(target) {
					s.try(trial{State: region})
				}
			}
		}
		if a.onward && target.IsWayOut() {
			continue
		}
		if s.try(trial{State: target}); !a.onward || s.alwaysSucceeds(target) {
			return
		}
	}
}

func (s *selection) add(t trial) bool {
	if s.seen[t] || t.Disabled {
		return false
	}
	s.seen[t], s.trials = true, append(s.trials, t)
	return true
}

func (s *selection) try(t trial) {
	switch {
	case !s.add(t):
	case t.Select == def.FollowTransitions:
		for _, followed := range t.Transitions {
			s.aim(attemptOf(followed))
		}
	case selectsChild(t.State):
		for _, child := range t.Choices() {
			if s.try(trial{State: child, scored: selectsByUtility(t.State)}); t.Select == def.InOrder && !child.Region && s.alwaysSucceeds(child) {
				return
			}
		}
	}
}

func selectsByUtility(s *def.State) bool {
	return s.Select == def.HighestUtility || s.Select == def.WeightedRandom
}
