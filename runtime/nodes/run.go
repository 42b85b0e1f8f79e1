package nodes

import (
	"errors"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// Run runs another tree beside this one, chosen at run time, and finishes as that tree ends, with its cause.
// It passes on ticks, events (in the same tick), wakes, a seed, the clock time and snapshots. It stops the tree when it exits,
// and aborts it when its own tree is aborted.
type Run struct {
	// Tree must have no other host. If it is running already, it goes on as it is. Nil fails with ErrNoValue.
	Tree runtime.Machine `st:"input,once"`

	ticked time.Duration // the outer tree's time at the inner one's last tick
	wake   func()        // nil unless the task holds Tree
}

// Enter seeds the tree from this one's stream, and starts it.
func (r *Run) Enter(c *runtime.Context) runtime.Status {
	if isNil(r.Tree) {
		return c.Fail(runtime.ErrNoValue)
	}
	r.seed(c)
	r.ticked = c.Elapsed()
	r.shareHost(c)
	r.shareClock(c, 0)
	r.shareCalls(c)
	r.setHooks(c)
	r.Tree.Start()
	r.shareWakes(c)
	if r.Tree.NextTick() == 0 {
		r.wake() // as it started, it may have been sent an event, which must not wait for a frame
	}
	return r.status(c)
}

// Tick gives the tree this tick's new events, and all the time since its last tick.
func (r *Run) Tick(c *runtime.Context) runtime.Status {
	if r.wake == nil {
		return c.Fail(runtime.ErrNoValue)
	}
	if (*engine.Core)(c).HasNewEvents() {
		r.forward(c)
	}
	r.tickTree(c)
	return r.status(c)
}

// Exit stops the tree.
func (r *Run) Exit(*runtime.Context) {
	if r.wake == nil {
		return
	}
	r.wake = nil
	r.Tree.SetWake(nil)
	// The task's handle is stale by now, so an abort of the outer tree would no longer reach this one.
	stopped := false
	defer func() {
		if !stopped {
			runtime.Abort(r.Tree, errStopPanicked)
		}
	}()
	r.Tree.Stop()
	r.setCallHolder(nil)
	stopped = true
}

var errStopPanicked = errors.New("a node panicked as the tree was being stopped")

// NextTick is the tree's own, or 0 if the task has yet to notice that it has ended.
func (r *Run) NextTick() time.Duration {
	if r.wake == nil || !r.Tree.IsRunning() {
		return 0
	}
	return r.Tree.NextTick()
}

// Persist keeps the tree inside the snapshot of this one.
func (r *Run) Persist(c *runtime.Context, a *runtime.Archive) {
	// A restore refuses a tree that is running, which must then be left to the host that it has.
	free := c.Restored() && !isNil(r.Tree) && !r.Tree.IsRunning()
	if free {
		r.shareHost(c)
		r.shareCalls(c)
		r.setHooks(c)
	}
	a.Field("ticked", &r.ticked)
	a.Field("tree", &r.Tree)
	if free && r.Tree.Status() != runtime.Unset {
		r.shareWakes(c)
	}
}

func (r *Run) seed(c *runtime.Context) {
	var seed uint64
	if (*engine.Core)(c).Chooser() == nil { // whoever has set one takes a draw for a choice that it was not asked about
		seed = c.Rand().Uint64()
	}
	if !r.Tree.IsRunning() {
		r.Tree.Seed(seed)
	}
}

func (r *Run) shareHost(c *runtime.Context) {
	if choose := (*engine.Core)(c).Chooser(); choose != nil {
		engine.Steer(engine.Ref(r.Tree.Stgen()).Instance(), choose)
	}
	if host := (*engine.Core)(c).DurableHost(); host != nil {
		engine.Ref(r.Tree.Stgen()).Instance().Core.SetDurableHost(host)
	}
}

// shareClock keeps the tree's clock with this one's, given the time that the tree has yet to be ticked by.
func (r *Run) shareClock(c *runtime.Context, owed time.Duration) {
	if (*engine.Core)(c).Epoch().Source != 0 {
		engine.Ref(r.Tree.Stgen()).Instance().Core.SetClockTime(c.Now().Add(-owed))
	}
}

// shareCalls lets the outer tree's owner see the inner one's calls and timers, and hold the calls back.
func (r *Run) shareCalls(c *runtime.Context) {
	engine.Handle(c.Handle()).RunsTree(engine.Ref(r.Tree.Stgen()).Twin())
	r.setCallHolder((*engine.Core)(c).CallHolder())
}

func (r *Run) setCallHolder(holder any) {
	if inner := engine.Ref(r.Tree.Stgen()).Twin(); inner != nil {
		inner.Instance().Core.SetCallHolder(holder)
	}
}

// setHooks passes on what no method of a task hears of.
func (r *Run) setHooks(c *runtime.Context) {
	tree, h := r.Tree, engine.Handle(c.Handle())
	h.OnAbort(func(cause error) {
		tree.SetWake(nil)
		runtime.Abort(tree, cause)
	})
	h.OnMissedEvents(func(c *engine.Core) {
		if r.wake != nil {
			r.forward((*runtime.Context)(c))
			r.wake()
		}
	})
}

func (r *Run) shareWakes(c *runtime.Context) {
	h := c.Handle()
	r.wake = func() { h.Wake() }
	r.Tree.SetWake(r.wake)
}

func (r *Run) forward(c *runtime.Context) {
	// The tree is about to be ticked, so these events need not ask for another tick.
	r.Tree.SetWake(nil)
	to := engine.Ref(r.Tree.Stgen())
	for e := range (*engine.Core)(c).Batch {
		if e.IsNew() && errors.Is(engine.Forward(to, e), runtime.ErrQueueFull) {
			r.tickTree(c)
			_ = engine.Forward(to, e) // if a tick made no room, the tree's tracer is told of the loss
		}
	}
	r.Tree.SetWake(r.wake)
}

func (r *Run) tickTree(c *runtime.Context) {
	dt := c.Elapsed() - r.ticked
	r.ticked = c.Elapsed()
	r.shareClock(c, dt)
	r.Tree.Tick(dt)
}

func (r *Run) status(c *runtime.Context) runtime.Status {
	status := r.Tree.Status()
	if status == runtime.Failed {
		return c.Fail(r.Tree.Err())
	}
	return status
}
