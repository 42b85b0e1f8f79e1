package check

import (
	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/internal/compile/load"
)

// checkPassedTargets holds each GotoTarget to the rules of Goto, now that its state is known. It blames the Target.
func (p *pass) checkPassedTargets(tree *link.Tree) {
	for _, s := range tree.States {
		for _, t := range s.Def.Transitions {
			target, at := s.Scope.PassedTarget(t.TargetParam)
			if target == nil {
				continue
			}
			t.CheckTarget(target.Def, p.pkg.Types, at, &p.found)
			switch lane := s.Lane(); {
			case s.Def.Select != def.FollowTransitions:
			case lane != nil && !lane.Contains(target):
				p.found.Errorf(diag.CrossesRegions, at, def.FollowerLeavesRegion, s.Name, lane.Name, target.Name)
			case maySelect(target, s, map[*link.State]bool{}):
				p.found.Errorf(diag.SelectionLoop, at, selectionLoop, s.Name, "selecting "+target.Path+" can lead back to it")
			}
		}
	}
}

// maySelect says whether selecting a state can come to the wanted one. Unlike an attempt, it goes through links.
func maySelect(s, wanted *link.State, seen map[*link.State]bool) bool {
	if s == nil || seen[s] || s.Def.Disabled {
		return false
	}
	seen[s] = true
	found := s == wanted
	var from func(a attempt)
	from = func(a attempt) {
		for _, next := range a.next() {
			if next.onward {
				from(next)
			} else {
				found = found || maySelect(s.Scope.States[next.state], wanted, seen)
			}
		}
	}
	from(attempt{state: s.Def})
	for _, t := range s.Def.Transitions {
		found = found || s.Def.Select == def.FollowTransitions && t.TargetParam != nil && maySelect(s.Target(t), wanted, seen)
	}
	return found || s.Def.Link != nil && s.Def.Link.To.Kind == load.Subtree && maySelect(s.Children[0], wanted, seen)
}
