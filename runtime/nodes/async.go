package nodes

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/internal/panics"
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
	a.job = new(job[T])
	h := c.Handle()
	// The context is asked for on this goroutine, so that a host that allows no other can refuse.
	go a.job.work(h.Context(), h, a.Run, a.Discard)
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
func (a *Async[T]) NextTick() time.Duration {
	if a.job.isDone() {
		return 0
	}
	return runtime.Never
}

// job is all that the goroutine shares with the task, whose own memory may be reused once it exits.
type job[T any] struct {
	done atomic.Bool // the fields below are the goroutine's until this is set

	value   T
	err     error
	discard func()      // nil if there is nothing to discard
	keep    func() bool // calls off the discard
}

var errGoexit = errors.New("the goroutine of an Async task exited before Run returned")

func (j *job[T]) isDone() bool { return j != nil && j.done.Load() }

func (j *job[T]) work(ctx context.Context, h runtime.Handle, run func(context.Context) (T, error), discard func(T)) {
	defer func() {
		if value := recover(); value != nil {
			j.err = panics.New(value)
		}
		j.done.Store(true)
		h.Wake()
	}()
	j.err = errGoexit
	j.value, j.err = run(ctx)
	if j.err == nil && discard != nil {
		// Exit alone would miss a value that comes later, and an abort, which calls no node.
		j.discard = sync.OnceFunc(func() {
			defer logPanic()
			discard(j.value)
		})
		j.keep = context.AfterFunc(ctx, j.discard)
	}
}

// logPanic keeps a panic in Discard from ending the program. Its task has exited, so there is nothing left to fail.
func logPanic() {
	if value := recover(); value != nil {
		slog.Error("stgen: the Discard of an Async task panicked", "panic", panics.New(value))
	}
}
