package engine

import "time"

// Epoch is the clock time at which an instance's own time is 0.
type Epoch struct {
	Time   time.Time
	Source EpochSource
}

// EpochSource says who has set an epoch.
type EpochSource uint8

// The sources. Zero is nobody.
const (
	FromHost EpochSource = iota + 1 // which keeps it in step with a clock
	FromUser
)

// Epoch returns the instance's epoch, which is zero if it has none.
func (c *Core) Epoch() Epoch {
	if x := c.peekExtras(); x != nil {
		return x.epoch
	}
	return Epoch{}
}

// SetEpoch gives the instance an epoch that no host will change.
func (c *Core) SetEpoch(t time.Time) {
	c.extras().epoch = Epoch{t, FromUser}
	c.wake()
}

// ClockTime is the epoch plus the time since Start.
func (c *Core) ClockTime() time.Time { return c.Epoch().Time.Add(c.elapsed) }

// SetClockTime is how a host says what the time is, as of the instance's last tick. It yields to the user's epoch.
func (c *Core) SetClockTime(now time.Time) {
	if e := &c.extras().epoch; e.Source != FromUser && (e.Source == 0 || !now.Equal(c.ClockTime())) {
		*e = Epoch{now.Add(-c.elapsed), FromHost}
	}
}

// resetTime sets the instance's own time back to 0. A host's clock goes on from where it was.
func (c *Core) resetTime() {
	if x := c.peekExtras(); x != nil && x.epoch.Source == FromHost {
		c.extras().epoch.Time = c.ClockTime()
	}
	c.elapsed, c.delta = 0, 0
}

// untried is the timer of an OnTime until it is tried. It is always due, so that generated code has the engine look.
const untried Stamp = 1

// timerOf returns when a transition's timer is due, as things stand.
func (r *run) timerOf(t *transition) Stamp {
	timer := r.Stamps[t.Stamp]
	if timer.stands() {
		return forever
	}
	if t.On != OnTime || !timer.IsSet() {
		return timer
	}
	deadline := r.Twin.(Scheduler).Time(t.ID)
	due := deadline.Sub(r.Core.Epoch().Time)
	if deadline.IsZero() || due == Never {
		return forever
	}
	return stampAt(max(due, 0))
}

// setDeadline starts to watch the time of an OnTime.
func (r *run) setDeadline(t *transition) {
	r.Stamps[t.Stamp] = untried
	r.Core.flags |= overdue
	if !r.observed() {
		return
	}
	if timer := r.timerOf(t); timer != forever {
		r.noteTimer(t, max(timer.time()-r.Core.elapsed, 0))
	}
}

// setPeriod evaluates the period of an OnEvery, and sets its timer for the first time.
func (r *run) setPeriod(t *transition) {
	period := max(r.drawDelay(t), 0)
	if r.Stamps[t.Period] = stampAt(period); period > 0 {
		r.setTimer(t, period)
	}
}

// repeatTimer sets the timer of an OnEvery that was due at the given time to the first multiple that is still to come.
func (r *run) repeatTimer(t *transition, due Stamp) {
	if period := r.Stamps[t.Period].time(); period > 0 {
		r.setTimer(t, period-r.Core.Since(due)%period)
	}
}
