package sttemporal

import (
	"errors"

	"go.temporal.io/sdk/workflow"

	"github.com/stgen/stgen/internal/durable"
	"github.com/stgen/stgen/runtime"
)

var errNoWorkflow = errors.New("sttemporal: an Activity task works only in a tree that sttemporal.Run runs")

// Activity is a task that runs an activity, a local activity or a child workflow, and finishes with its result: an
// error is the failure's cause. If the task exits first, that work is cancelled. Its tree sleeps meanwhile.
//
// T is the type of the result. Use struct{} if there is none.
type Activity[T any] struct {
	// Start begins the work, with a context derived from the one given to [Run], and must not block. It is called once,
	// after the tick that entered the task, and not at all if the task has exited by then.
	// If it is nil or returns nil, the task fails with runtime.ErrNoValue.
	Start func(workflow.Context) workflow.Future `st:"input,once"`
	Value T                                      `st:"output"`

	job  *job
	done bool // its handle has the result
}

// Enter asks for the work to be started.
func (a *Activity[T]) Enter(c *runtime.Context) runtime.Status {
	if err := a.queue(c); err != nil {
		return c.Fail(err)
	}
	return runtime.Running
}

// Exit cancels the work, unless it has finished.
func (a *Activity[T]) Exit(*runtime.Context) {
	if a.job != nil {
		a.job.abandon()
		a.job = nil
	}
}

// Persist has the next run start the work if this one has not. No run continues as new while work is under way.
func (a *Activity[T]) Persist(c *runtime.Context, archive *runtime.Archive) {
	archive.Field("done", &a.done)
	if c.Restored() && !a.done {
		if err := a.queue(c); err != nil {
			c.Handle().Fail(err)
		}
	}
}

func (a *Activity[T]) queue(c *runtime.Context) error {
	h, isReal := durable.HostOf(c).(*host)
	fake, isFake := durable.HostOf(c).(*fakeHost)
	if !isReal && !isFake {
		return errNoWorkflow
	}
	if a.Start == nil {
		return runtime.ErrNoValue
	}
	handle := c.Handle()
	if isFake {
		a.waitFor(fake, handle)
		return nil
	}
	// Until Exit abandons the job, the node's memory is its own.
	a.job = h.jobs.add(a.Start, func(ctx workflow.Context, result workflow.Future) {
		a.done = true
		var value T
		if err := result.Get(ctx, &value); err != nil {
			handle.Fail(err)
			return
		}
		a.Value = value
		handle.Finish(runtime.Succeeded)
	})
	return nil
}
