package nodes

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// Delay succeeds after Duration, give or take RandomDeviation. That time is fixed on Enter; at 0 or less it succeeds
// on its first Tick.
type Delay struct {
	Duration        time.Duration `st:"parameter" default:"1s"`
	RandomDeviation time.Duration `st:"parameter"` // 0 or less is none
	RunForever      bool          `st:"parameter"` // while it is true, the task does not finish

	due  time.Duration `explore:"deadline"` // in the tree's time, because a task that a tick passes over misses that delta
	seen time.Duration `explore:"-"`        // the tree's time at the last call, because NextTick is given no context
}

// Enter fixes the time to wait.
func (d *Delay) Enter(c *runtime.Context) runtime.Status {
	wait := d.Duration
	if d.RandomDeviation > 0 {
		wait = deviate((*engine.Core)(c), wait, d.RandomDeviation)
	}
	d.seen = c.Elapsed()
	d.due = engine.AddTime(d.seen, max(wait, 0))
	return runtime.Running
}

// deviate draws evenly from middle-most to middle+most, saturating. Seeded runs depend on the way that it draws.
func deviate(c *engine.Core, middle, most time.Duration) time.Duration {
	if choose := c.Chooser(); choose != nil {
		return choose.Between("Delay", max(middle, most)-most, max(engine.AddTime(middle, most), 0))
	}
	offset := time.Duration(c.Rand().Below(2*uint64(most)+1) - uint64(most))
	if offset < 0 {
		return max(middle, 0) + offset // a wait below 0 is 0 anyway, and this cannot overflow
	}
	return engine.AddTime(middle, offset)
}

// Tick succeeds once the time has come.
func (d *Delay) Tick(c *runtime.Context) runtime.Status {
	d.seen = c.Elapsed()
	if d.seen < d.due || d.endless() {
		return runtime.Running
	}
	return runtime.Succeeded
}

// NextTick is the time left, or Never with RunForever.
func (d *Delay) NextTick() time.Duration {
	if d.endless() {
		return runtime.Never
	}
	return max(d.due-d.seen, 0)
}

// Persist keeps the time at which the task is due.
func (d *Delay) Persist(c *runtime.Context, a *runtime.Archive) {
	a.Field("due", &d.due)
	if c.Restored() {
		d.seen = c.Elapsed()
	}
}

func (d *Delay) endless() bool { return d.RunForever || d.due == runtime.Never }
