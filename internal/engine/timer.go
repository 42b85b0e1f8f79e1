package engine

import "time"

// Due says whether a timer is set and its time has come.
func (c *Core) Due(timer Stamp) bool { return timer-1 <= Stamp(c.elapsed) }

// Now is a stamp of the present time.
func (c *Core) Now() Stamp { return stampAt(c.elapsed) }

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

// Timeout returns a timer that is due after the given delay.
func (c *Core) Timeout(delay time.Duration) Stamp {
	if delay <= 0 {
		c.flags |= overdue
		return stampAt(c.elapsed)
	}
	if c.elapsed >= Never-delay {
		return forever
	}
	return stampAt(c.elapsed + delay)
}

// overdue says that a timer is due. It borrows a flag that only ever makes the engine look for work.
const overdue = completed

func (r *run) setTimeout(t *transition) {
	r.Core.call = Call{}
	switch t.On {
	case OnTime:
		r.setDeadline(t)
	case OnEvery:
		r.setPeriod(t)
	default:
		r.setTimer(t, max(r.drawDelay(t), 0))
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
		r.Core.delayTrigger(t.Stamp)
	}
	return true
}

func (r *run) drawDelay(t *transition) time.Duration {
	delay, jitter := r.Twin.(Delayer).Delay(t.ID)
	if jitter <= 0 {
		return delay
	}
	if choose := r.Core.Chooser(); choose != nil {
		return choose.Between("Jitter", delay, AddTime(delay, jitter))
	}
	return AddTime(delay, time.Duration(r.Core.Rand().Below(uint64(jitter)+1)))
}

func (r *run) setTimer(t *transition, delay time.Duration) {
	r.Stamps[t.Stamp] = r.Core.Timeout(delay)
	if r.observed() {
		r.noteTimer(t, delay)
	}
}

func (r *run) noteTimer(t *transition, delay time.Duration) {
	r.note(Note{Kind: TimerSet, State: t.state.id, Transition: &t.Transition, Delay: delay, Event: r.Core.Trigger()})
}

// anyDue says whether a timer of the given state, or of one above it, is due.
func (r *run) anyDue(from *state) bool {
	for s := from; s != nil && s.upTo&needsTimers != 0; s = s.up {
		for _, op := range s.order.Timers {
			if t := r.Tree.index.transitions[op.ID]; r.Core.Due(r.Stamps[t.Stamp]) && r.Core.Due(r.timerOf(t)) {
				return true
			}
		}
	}
	return false
}

// scanTimers tries the due timers of one priority, earliest first.
func (r *run) scanTimers() bool {
	for op := r.earliestDue(); op != nil; op = r.earliestDue() {
		if !r.perform(*op) {
			return true
		}
	}
	return false
}

func (r *run) earliestDue() (earliest *Op) {
	least := forever
	for s := r.scan.from; s != nil && s.upTo&needsTimers != 0 && !r.timersWait; s = s.up {
		for i, op := range s.order.Timers {
			t := r.Tree.index.transitions[op.ID]
			if timer := r.timerOf(t); t.Priority == r.scan.priority && r.Core.Due(timer) && timer < least {
				earliest, least = &s.order.Timers[i], timer
			}
		}
	}
	return earliest
}

// tryTimer clears a timer that is due, and says whether its transition wins.
func (r *run) tryTimer(t *transition) bool {
	c := r.Core
	r.due = r.Stamps[t.Stamp]
	delayed := r.clearTimer(t, r.due)
	if delayed != nil {
		c.SetTrigger(r.pickUp(delayed))
	}
	wins := r.winsBy(t, t.order.Expire, ByTimer)
	if r.due = 0; !wins && delayed != nil {
		c.SetTrigger(0)
	}
	return wins
}

// clearTimer clears a timer that was due at the given time, or sets it again, and returns the event that it held.
func (r *run) clearTimer(t *transition, due Stamp) *Event {
	if r.Stamps[t.Stamp] = 0; t.On == OnEvery {
		r.repeatTimer(t, due)
	}
	if t.On == OnEvent {
		return r.Core.releaseDelayed(t.Stamp)
	}
	return nil
}
