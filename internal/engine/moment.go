package engine

import "time"

// NextMoment is how long it is until something falls due in an instance or in a tree that it runs: 0 if work waits, and
// Never if nothing will. Unlike NextTick, it takes no account of a wish for frames.
func NextMoment(in Instance) time.Duration { return askMoments(in).least }

// NextLaterMoment is NextMoment without what is due already.
func NextLaterMoment(in Instance) time.Duration { return askMoments(in).deadline }

func askMoments(in Instance) wait {
	r := run{Instance: in}
	w := wait{least: Never, deadline: Never, moments: true}
	if !r.running() || r.Core.has(paused) {
		return w
	}
	if r.workWaits() {
		w.lower(0)
	}
	for s := range r.activeStates {
		r.askNodes(&w, s.globals)
		r.askNodes(&w, s.tasks)
		r.askTransitions(&w, s)
		r.askCounts(&w, s)
	}
	return w
}

// askCounts heeds the moments at which conditions will have held for as long as their For asks.
func (r *run) askCounts(w *wait, s *state) {
	for _, t := range s.transitions {
		if t.isScanned() && !r.Core.isFollower() && t.With&For != 0 && r.Stamps[t.Stamp].IsSet() {
			span, _ := r.Twin.(Delayer).Delay(t.ID)
			if left := span - r.Core.Since(r.Stamps[t.Stamp]); left > 0 {
				w.lower(left)
			}
		}
	}
}

// askSleeper heeds a node that has a NextTick.
func (r *run) askSleeper(w *wait, n *step) {
	if r.Core.IsInert() {
		w.lower(r.Core.extras().inertSleep(n.ID))
		return
	}
	asked := r.Twin.(Sleeper).NextTick(n.ID)
	if w.moments && asked <= 0 {
		// The task may run a tree that only wants frames, which hides that tree's timers.
		if inner := r.Core.treeRunIn(n.Slot); inner != nil && inner.Instance().Core.status == Running {
			its := askMoments(inner.Instance())
			w.lower(its.least)
			w.lower(its.deadline)
			return
		}
	}
	w.lower(asked)
}
