package def

import (
	"slices"

	"github.com/stgen/stgen/internal/compile/diag"
)

// checkShape checks that the parts of a state go together.
func (b *body) checkShape(s *draft) {
	switch {
	case s.Link != nil:
		b.checkLinking(s)
	case s.Group:
		b.checkGroup(s)
	}
	if s.Region {
		b.checkRegion(s)
	}
	if slices.ContainsFunc(s.Children, func(child *State) bool { return child.Region }) {
		b.checkParallel(s)
	} else if s.Select == FollowTransitions && s.Link == nil && !s.Group && !s.Region {
		b.followers = append(b.followers, s)
	}
	if s.LeaveViaCall != nil {
		b.findWayOut(s)
	}
}

func (b *body) checkLinking(s *draft) {
	to := s.Link.To.Func.Name()
	for _, task := range s.Tasks() {
		b.errorf(diag.BadLink, task.Call, "state %s links to %s, so it cannot have tasks; move the task to a state around it", s.Name, to)
	}
	for _, child := range s.Children {
		b.errorf(diag.BadLink, child.At, "state %s links to %s, so it cannot have the child %s; give the link a state of its own", s.Name, to, child.Name)
	}
	if call := s.given["Select"]; call != nil {
		b.errorf(diag.BadLink, call, "state %s links to %s, which is its only child, so it cannot have a Select", s.Name, to).
			Replace("Remove the Select", call, "")
	}
}

func (b *body) checkGroup(s *draft) {
	const advice = "; make it a State"
	refuse := func(at diag.Span, what string) {
		b.errorf(diag.BadGroup, at, "group %s only holds other states, so it %s"+advice, s.Name, what).
			Replace("Make it a State", calledName(s.Call), "State")
	}
	for _, task := range s.Tasks() {
		refuse(task.Call, "cannot have tasks")
	}
	if s.Select == Self || s.Select == FollowTransitions {
		refuse(s.given["Select"], "cannot select "+s.Select.String())
	} else if len(s.Children) == 0 && !s.Partial {
		refuse(s.At, "needs a child")
	}
}

// checkFollowers waits until From has given each state all its transitions.
func (b *body) checkFollowers() {
	for _, s := range b.followers {
		b.checkFollower(s)
	}
}

func (b *body) checkFollower(s *draft) {
	refuse := func(at diag.Span, what string) {
		b.errorf(diag.BadFollower, at, "state %s follows its transitions and is never active, so it %s", s.Name, what)
	}
	for _, task := range s.Tasks() {
		refuse(task.Call, "cannot have tasks; move the task to the state that it leads to")
	}
	for _, child := range s.Children {
		refuse(child.At, "cannot have children; make "+child.Name+" its sibling")
	}
	if len(s.Transitions) == 0 && !s.Partial {
		refuse(s.given["Select"], "needs a transition, such as OnTick().Goto(…)")
	}
	for _, t := range s.Transitions {
		switch {
		case t.Trigger != OnTick && !t.Trigger.IsEvent():
			refuse(t.Call, "cannot use "+t.Trigger.String()+"; use OnTick, OnEvent or OnTag")
		case t.After != nil || t.For != nil:
			refuse(t.Call, "cannot delay a transition with After or For")
		}
		if t.Do != nil {
			refuse(t.Do, "cannot have a Do: selection changes nothing")
		}
		if t.Destination != 0 && !t.Destination.IsPlain() {
			refuse(t.End, "cannot use "+t.Destination.String()+"; use Goto, Next or NextSelectable")
		}
	}
}
