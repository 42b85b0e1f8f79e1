package engine

import "slices"

// HoldImage is a transition or request that waits for the way out of a state.
type HoldImage struct {
	At         StateID
	By         WinnerKind
	Transition int         // zero for the kinds from ByRequest on
	Target     StateID     // of a request
	Priority   int8        // of a request
	Keep, To   StateID     // the state that its change would have left alone, and the leaf; either may be zero
	Trigger    *EventImage // or nil

	// The completion that was pending when it won, and whether it follows that.
	Completing StateID
	Pending    Verdict
	Follows    bool
}

func (r *run) captureHolds(img *Image) {
	x := r.Core.peekExtras()
	if x == nil {
		return
	}
	for _, h := range x.holds {
		saved := HoldImage{
			At: h.at.id, By: h.winner.by, Priority: h.winner.priority, Keep: h.keep, To: h.to,
			Completing: h.completing, Pending: h.pending, Follows: h.follows,
		}
		if h.event != nil {
			saved.Trigger = new(h.event.image())
		}
		if h.winner.target != nil {
			saved.Target = h.winner.target.id
		}
		if t := h.winner.transition; t != nil {
			saved.Transition = t.ID
			r.captureStepsOf(img, t)
		}
		img.Holds = append(img.Holds, saved)
	}
	slices.SortFunc(img.Holds, func(a, b HoldImage) int { return int(a.At) - int(b.At) })
}

// ReadsWhenTaken says whether taking a transition evaluates anything of its own.
func (t Transition) ReadsWhenTaken() bool { return t.With&(Do|Cause) != 0 }

// captureStepsOf lists the steps that a held transition may yet read, though their states have exited.
func (r *run) captureStepsOf(img *Image, t *transition) {
	if !t.ReadsWhenTaken() {
		return
	}
	for _, s := range t.state.path {
		for _, n := range slices.Concat(s.globals, s.steps) {
			if !r.active(s) && n.Kind != EnterCondition && !slices.Contains(img.Idle, n.ID) {
				img.Idle = append(img.Idle, n.ID)
			}
		}
	}
}

// CanHold says whether a tree that stands as the image's States say could go on with a hold.
func (img *Image) CanHold(tree *Tree, h HoldImage) bool {
	at, completed := &tree.index.states[h.At], &tree.index.states[h.Completing]
	switch {
	case at.wayOut == nil || !img.has(at.wayOut):
		return false
	case h.Follows && (h.Completing == 0 || img.has(completed) && completed.own&needsCompletion == 0):
		return false
	case h.By == ByRequest:
		return h.Target != 0
	case h.By == ByReturn:
		return h.Follows
	case h.By == ByEnd:
		return h.Follows && completed.root.lane == completed.lane && completed.root.holds(h.At)
	case h.Transition == 0:
		return false
	}
	t := tree.index.transitions[h.Transition]
	return t.state.Select != FollowTransitions && (t.changesPath() || t.endsTree() && t.state.root.holds(h.At)) &&
		(h.By != ByMark || t.On == OnDelegate) && (h.By != ByTimer || t.hasTimer()) &&
		(t.On != OnEvent || h.Trigger != nil && t.listensFor(h.Trigger.event()))
}

func (r *run) installHolds(img *Image) {
	for _, saved := range img.Holds {
		h := hold{
			at: r.state(saved.At), keep: saved.Keep, to: saved.To,
			winner:     winner{by: saved.By, target: r.stateOrNil(saved.Target), priority: saved.Priority},
			completing: saved.Completing, pending: saved.Pending, follows: saved.Follows,
		}
		if saved.Transition != 0 {
			h.winner.transition = r.Tree.index.transitions[saved.Transition]
		}
		if saved.Trigger != nil {
			h.event = saved.Trigger.event()
		}
		x := r.Core.extras()
		x.holds = append(x.holds, h)
	}
}
