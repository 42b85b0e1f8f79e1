package sttemporal

import (
	"slices"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/stgen/stgen/runtime"
)

// job is the work of one Activity task.
type job struct {
	begin  func(workflow.Context) workflow.Future
	finish func(workflow.Context, workflow.Future) // nil once the task has exited

	ctx    workflow.Context
	cancel workflow.CancelFunc
	future workflow.Future // nil until it has begun
}

func (j *job) abandon() {
	j.finish = nil
	if j.future != nil && !j.future.IsReady() {
		j.cancel()
	}
}

func (j *job) isQueued() bool { return j.future == nil && j.finish != nil }

func (j *job) isAwaited() bool { return j.future != nil && j.finish != nil }

func (j *job) isReady() bool { return j.isAwaited() && j.future.IsReady() }

// isRunning holds until the task has the result, or until a cancellation that is waited for has been confirmed.
func (j *job) isRunning() bool { return j.future != nil && (!j.future.IsReady() || j.finish != nil) }

// jobs holds them in the order in which their tasks entered.
type jobs []*job

func (js *jobs) add(begin func(workflow.Context) workflow.Future, finish func(workflow.Context, workflow.Future)) *job {
	j := &job{begin: begin, finish: finish}
	*js = append(slices.DeleteFunc(*js, func(j *job) bool { return !j.isQueued() && !j.isRunning() }), j)
	return j
}

func (js *jobs) anyQueued() bool  { return slices.ContainsFunc(*js, (*job).isQueued) }
func (js *jobs) anyReady() bool   { return slices.ContainsFunc(*js, (*job).isReady) }
func (js *jobs) anyRunning() bool { return slices.ContainsFunc(*js, (*job).isRunning) }

// start begins the jobs that are queued, and counts them.
func (js *jobs) start(ctx workflow.Context) (n int) {
	for _, j := range *js {
		if !j.isQueued() {
			continue
		}
		n++
		j.ctx, j.cancel = workflow.WithCancel(ctx)
		if j.future = j.begin(j.ctx); j.future == nil {
			future, result := workflow.NewFuture(ctx)
			result.SetError(runtime.ErrNoValue)
			j.future = future
		}
	}
	return n
}

// forgetCancelled keeps from their tasks the results that only report a cancellation.
func (js *jobs) forgetCancelled() {
	for _, j := range *js {
		if j.isReady() && temporal.IsCanceledError(j.future.Get(j.ctx, nil)) {
			j.abandon()
		}
	}
}

// deliver gives tasks the results that have come, and says whether there were any.
func (js *jobs) deliver() (some bool) {
	for _, j := range *js {
		if j.isReady() {
			j.finish(j.ctx, j.future)
			j.finish, some = nil, true
		}
	}
	return some
}
