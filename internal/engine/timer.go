package engine

import "time"

// Due says whether a timer is set and its time has come.
func (c *Core) Due(timer Stamp) bool { return timer-1 <= Stamp(c.elapsed) }

// Held counts one more test at which a For's conditions held, and says whether they have for long enough.
// The count then starts again.
func (c *Core) Held(since *Stamp, span time.Duration) bool {
	if *since == 0 {
		*since = stampAt(c.elapsed)
	}
	if c.Since(*since) < span {
		return false
	}
	*since = 0
	return true
}

func (r *run) restartCount(t *transition) {
	if t.With&For != 0 {
		r.Stamps[t.Stamp] = 0
	}
}

func (r *run) timerIsSet(t *transition) bool { return t.With&After != 0 && r.Stamps[t.Stamp].IsSet() }

// setTimeouts sets the OnTimeout timers of a state that has been entered.
func (r *run) setTimeouts(s *state) {
	r.Core.call = Call{}
	for _, t := range s.timers {
		if t.On == OnTimeout {
			r.setTimer(t, max(r.drawDelay(t), 0))
		}
	}
}

// setDelay sets the timer of a transition with After, and reports whether there is any delay.
func (r *run) setDelay(t *transition) bool {
	delay := r.drawDelay(t)
	if delay <= 0 {
		return false
	}
	r.setTimer(t, delay)
	if t.On == OnEvent {
		r.keepTrigger(t)
	}
	return true
}

func (r *run) drawDelay(t *transition) time.Duration {
	delay, jitter := r.Twin.(Delayer).Delay(t.ID)
	if jitter <= 0 {
		return delay
	}
	return AddTime(delay, time.Duration(r.Core.Rand().Below(uint64(jitter)+1)))
}

func (c *Core) timerAfter(delay time.Duration) Stamp {
	if due := AddTime(c.elapsed, delay); due != Never {
		return stampAt(due)
	}
	return forever
}

func (r *run) setTimer(t *transition, delay time.Duration) {
	r.Stamps[t.Stamp] = r.Core.timerAfter(delay)
	if r.observed() {
		r.note(Note{Kind: TimerSet, State: t.state.id, Transition: &t.Transition, Delay: delay, Event: r.Core.Trigger()})
	}
}

// clearTimer unsets a timer, and returns the event that it kept, if any.
func (r *run) clearTimer(t *transition) *Event {
	r.Stamps[t.Stamp] = 0
	if t.On != OnEvent {
		return nil
	}
	return r.Core.peekLedger().releaseKept(t.Stamp)
}

// anyDue says whether a timer of the given state, or of one above it, is due.
func (r *run) anyDue(from *state) bool {
	for s := from; s != nil && s.upTo&needsTimers != 0; s = s.parent {
		for _, t := range s.timers {
			if r.Core.Due(r.Stamps[t.Stamp]) {
				return true
			}
		}
	}
	return false
}

// scanTimers tries the due timers of one priority, earliest first.
func (r *run) scanTimers(sc *scan) bool {
	for t := r.earliestDue(sc); t != nil; t = r.earliestDue(sc) {
		kept := r.clearTimer(t)
		if kept != nil {
			r.Core.ledger().trigger = kept
		}
		if !r.isThere(t) && (t.On != OnTimeout || r.conditionsHold(t)) && r.wins(t, byTimer) {
			return true
		}
		if kept != nil {
			r.Core.ledger().trigger = nil
		}
	}
	return false
}

func (r *run) earliestDue(sc *scan) (earliest *transition) {
	for s := sc.from; s != nil && s.upTo&needsTimers != 0; s = s.parent {
		for _, t := range s.timers {
			timer := r.Stamps[t.Stamp]
			if t.Priority == sc.priority && r.Core.Due(timer) && (earliest == nil || timer < r.Stamps[earliest.Stamp]) {
				earliest = t
			}
		}
	}
	return earliest
}
