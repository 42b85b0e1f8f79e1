package check

import (
	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
)

// attempt is a step of selection: trying one state or, for NextSelectable, that state and each later sibling.
type attempt struct {
	state  *def.State
	onward bool
}

func attemptOf(t *def.Transition) attempt {
	return attempt{t.Target, t.Destination == def.NextSelectable}
}

// next returns the attempts that this one may make. No selection comes back out of a link.
func (a attempt) next() []attempt {
	switch s := a.state; {
	case s == nil:
	case a.onward && s.IsWayOut():
		return []attempt{{s.Sibling, true}}
	case a.onward:
		return []attempt{{s, false}, {s.Sibling, true}}
	case s.Disabled:
	case s.Select == def.FollowTransitions:
		attempts := make([]attempt, len(s.Transitions))
		for i, t := range s.Transitions {
			attempts[i] = attemptOf(t)
		}
		return attempts
	case selectsChild(s):
		return []attempt{{s.Children[0], true}}
	}
	return nil
}

func selectsChild(s *def.State) bool { return s.Select < def.Self && len(s.Children) > 0 }

// loops sorts attempts into groups that lead to one another, by Tarjan's method.
type loops struct {
	order map[attempt]int // from 1, as they are met
	group map[attempt]int // the order of its group's first member, once that is known
	open  []attempt
}

// visit returns the earliest open attempt that a leads to.
func (l *loops) visit(a attempt) int {
	if l.group[a] != 0 {
		return len(l.order) + 1
	}
	if l.order[a] != 0 {
		return l.order[a]
	}
	own, base := len(l.order)+1, len(l.open)
	l.order[a], l.open = own, append(l.open, a)
	earliest := own
	for _, next := range a.next() {
		earliest = min(earliest, l.visit(next))
	}
	if earliest == own {
		for _, member := range l.open[base:] {
			l.group[member] = own
		}
		l.open = l.open[:base]
	}
	return earliest
}

const selectionLoop = "state %s follows its transitions, and %s, so selection might never end; go to a state that cannot select %[1]s"

// checkLoops reports each transition by which the selection of a FollowTransitions state can lead back to it.
func (p *pass) checkLoops(d *def.Definition) {
	l := &loops{order: map[attempt]int{}, group: map[attempt]int{}}
	for _, s := range d.States {
		if s.Select != def.FollowTransitions {
			continue
		}
		l.visit(attempt{state: s})
		for _, t := range s.Transitions {
			if t.Target == nil || l.group[attemptOf(t)] != l.group[attempt{state: s}] {
				continue
			}
			p.intact[d] = false
			route := "this transition leads straight back to it"
			if t.Target != s {
				route = "selecting " + t.Target.Path() + " can lead back to it"
			}
			p.found.Errorf(diag.SelectionLoop, t.End, selectionLoop, s.Name, route)
		}
	}
}
