package sttemporal

import (
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/stgen/stgen/runtime"
)

// maxTimer is well within what the server takes. A tree that sleeps longer gets an early tick, which is harmless.
const maxTimer = 50 * 365 * 24 * time.Hour

// clock turns the workflow's time into a tree's deltas, and the tree's waits into one durable timer.
type clock struct {
	floor time.Duration

	seen   time.Time     // the workflow's time at the last look
	owed   time.Duration // unpaused time since the last tick
	paused bool          // at the last look

	timer  workflow.Future // nil if none is set
	due    time.Time
	cancel workflow.CancelFunc
}

// look catches up with the workflow's time, and says whether it has moved.
func (c *clock) look(ctx workflow.Context, paused bool) bool {
	// A new run may begin on a server whose clock is behind.
	passed := max(workflow.Now(ctx).Sub(c.seen), 0)
	if !c.paused {
		c.owed += passed
	}
	c.seen, c.paused = c.seen.Add(passed), paused
	return passed > 0
}

// spend returns the delta for a tick.
func (c *clock) spend() (dt time.Duration) {
	if !c.paused {
		dt, c.owed = c.owed, 0
	}
	return dt
}

// arm sets the timer for a tree's NextTick. It keeps one that will do, since a new one costs two history events.
func (c *clock) arm(ctx workflow.Context, next time.Duration) {
	if next == runtime.Never {
		c.disarm()
		return
	}
	left := min(next-c.owed, maxTimer)
	wait := max(left, c.floor)
	if set := c.due.Sub(c.seen); c.timer != nil && left <= set && set <= wait {
		return
	}
	c.disarm()
	ctx, c.cancel = workflow.WithCancel(ctx)
	c.timer, c.due = workflow.NewTimer(ctx, wait), c.seen.Add(wait)
}

func (c *clock) disarm() {
	if c.timer != nil {
		c.cancel()
		c.timer = nil
	}
}

func (c *clock) fired() bool { return c.timer != nil && c.timer.IsReady() }

// reaches says whether the timer is set, and will not fire until so much time is owed.
func (c *clock) reaches(deadline time.Duration) bool {
	return c.timer != nil && deadline-c.owed <= c.due.Sub(c.seen)
}

// takeFired forgets a timer that has ended, and says whether it fired rather than being cancelled with the workflow.
func (c *clock) takeFired(ctx workflow.Context) bool {
	if !c.fired() {
		return false
	}
	err := c.timer.Get(ctx, nil)
	c.disarm()
	return err == nil
}
