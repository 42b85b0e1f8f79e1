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

// captureStepsOf lists the steps that a held transition may yet read, though their states have exited.
func (r *run) captureStepsOf(img *Image, t *transition) {
	if t.With&(Do|Cause) == 0 {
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
