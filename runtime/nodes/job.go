package nodes

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stgen/stgen/internal/calls"
	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/internal/panics"
)

// job is all that a goroutine shares with its task, whose own memory may be reused once it exits.
type job[T any] struct {
	task      runtime.Handle
	run       func(context.Context) (T, error)
	onDiscard func(T)

	done atomic.Bool // the fields below are the goroutine's until this is set

	value   T
	err     error
	discard func()      // nil if there is nothing to discard
	keep    func() bool // calls off the discard
}

var errGoexit = errors.New("the goroutine of an Async task exited before Run returned")

func startJob[T any](c *runtime.Context, run func(context.Context) (T, error), discard func(T)) *job[T] {
	j := &job[T]{task: c.Handle(), run: run, onDiscard: discard}
	// The context is asked for on this goroutine, so that a host that allows no other can refuse.
	calls.Begin(j.task.Context(), (*engine.Core)(c), j)
	return j
}

func (j *job[T]) isDone() bool { return j != nil && j.done.Load() }

func (j *job[T]) nextTick() time.Duration {
	if j.isDone() {
		return 0
	}
	return runtime.Never
}

// Do implements calls.Work.
func (j *job[T]) Do(ctx context.Context) {
	defer func() {
		if value := recover(); value != nil {
			j.err = panics.New(value)
		}
		j.finish()
	}()
	j.err = errGoexit
	j.value, j.err = j.run(ctx)
	if j.err == nil && j.onDiscard != nil {
		// Exit alone would miss a value that comes later, and an abort, which calls no node.
		j.discard = sync.OnceFunc(func() {
			defer logPanic()
			j.onDiscard(j.value)
		})
		j.keep = context.AfterFunc(ctx, j.discard)
	}
}

// Adopt implements calls.Work.
func (j *job[T]) Adopt(done calls.Work) bool {
	other, ok := done.(*job[T])
	if ok {
		j.value, j.err, j.discard, j.keep = other.value, other.err, other.discard, other.keep
		j.finish()
	}
	return ok
}

// Err implements calls.Work.
func (j *job[T]) Err() error { return j.err }

func (j *job[T]) finish() {
	j.done.Store(true)
	j.task.Wake()
}

// logPanic keeps a panic in Discard from ending the program. Its task has exited, so there is nothing left to fail.
func logPanic() {
	if value := recover(); value != nil {
		panics.Log(panics.New(value), "stgen: the Discard of an Async task panicked")
	}
}
