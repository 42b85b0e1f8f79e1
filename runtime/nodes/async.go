package nodes

import (
	"context"
	"time"

	"github.com/stgen/stgen/runtime"
)

// Async calls Run on a goroutine, and finishes with its result: an error or a panic is the failure's cause. Its tree
// sleeps meanwhile. The result is taken by a Tick, so do not give the task st.NoTick or st.OnlyOnEvents.
//
// A goroutine cannot be saved. After a restore, an unfinished Async calls Run again and is listed as restarted;
// a finished one keeps its Value.
type Async[T any] struct {
	// Run's context is cancelled when the task exits or its tree is aborted. A value that comes with an error is
	// ignored. A nil Run fails with ErrNoValue.
	Run func(context.Context) (T, error) `st:"input,once"`
	// Discard is given a value that never reaches Value, once, on any goroutine. A panic in it is logged.
	Discard func(T) `st:"parameter,once"`
	Value   T       `st:"output"`

	job *job[T]
}

// Enter starts the goroutine.
func (a *Async[T]) Enter(c *runtime.Context) runtime.Status {
	if a.Run == nil {
		return c.Fail(runtime.ErrNoValue)
	}
	a.job = startJob(c, a.Run, a.Discard)
	return runtime.Running
}

// Tick finishes the task if the result has come.
func (a *Async[T]) Tick(c *runtime.Context) runtime.Status {
	j := a.job
	if !j.isDone() {
		return runtime.Running
	}
	a.job = nil
	if j.err != nil {
		return c.Fail(j.err)
	}
	if j.keep != nil {
		j.keep()
	}
	a.Value = j.value
	return runtime.Succeeded
}

// Exit discards a value that has come and was not taken. It does not wait for Run to return.
func (a *Async[T]) Exit(*runtime.Context) {
	j := a.job
	a.job = nil
	if j.isDone() && j.discard != nil {
		j.discard()
	}
}

// NextTick is Never until the result has come, which wakes the tree.
func (a *Async[T]) NextTick() time.Duration { return a.job.nextTick() }

// Go is [Async] for a function that returns only an error.
type Go struct {
	// Run's context is cancelled when the task exits or its tree is aborted. A nil Run fails with ErrNoValue.
	Run func(context.Context) error `st:"input,once"`

	job *job[struct{}]
}

// Enter starts the goroutine.
func (g *Go) Enter(c *runtime.Context) runtime.Status {
	run := g.Run
	if run == nil {
		return c.Fail(runtime.ErrNoValue)
	}
	g.job = startJob(c, func(ctx context.Context) (struct{}, error) { return struct{}{}, run(ctx) }, nil)
	return runtime.Running
}

// Tick finishes the task if the function has returned.
func (g *Go) Tick(c *runtime.Context) runtime.Status {
	j := g.job
	if !j.isDone() {
		return runtime.Running
	}
	g.job = nil
	return statusOf(c, j.err)
}

// NextTick is Never until the function has returned, which wakes the tree.
func (g *Go) NextTick() time.Duration { return g.job.nextTick() }
