package engine

import "time"

// IsInert says whether the instance was restored only to be read. No other runs with its mailbox closed, which is also
// what turns senders and compiled ticks away.
func (c *Core) IsInert() bool { return c.status == Running && c.mail.Load().signal.Load()&closed != 0 }

// makeInert is for an instance that has just begun.
func (r *restorer) makeInert() {
	r.Core.extras().inertSleep = r.keeper.Sleep
	r.Core.mailbox().signal.Or(closed)
}

// restoreInert gives a node its data, and neither calls it nor leaves it owed a call.
func (r *restorer) restoreInert(n *step, saved NodeImage, known bool) {
	if !known {
		saved.Status = Running
	}
	if saved.Status == Unset {
		r.keeper.Zero(n.ID)
		return
	}
	if known && saved.Status == Running && !saved.Persisted && n.Kind != EnterCondition {
		r.keeper.Restarted(n.ID)
	}
	if r.Core.call = n.call; n.Kind != EnterCondition {
		r.bindIdle(n)
		r.keeper.Fill(n.ID)
	}
	r.Progress[n.Slot] = Progress(saved.Status) | noExit
	if saved.PassedOver {
		r.Progress[n.Slot] |= passedOver
	}
}

// Age lets time pass for an inert instance. Nothing comes of the timers that fall due.
func (c *Core) Age(d time.Duration) {
	if c.IsInert() && !c.has(paused) {
		c.elapsed = AddTime(c.elapsed, d)
	}
}
