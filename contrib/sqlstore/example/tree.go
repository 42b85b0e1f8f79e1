package main

import (
	"context"
	"errors"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

//go:generate go tool stgen

// Plan is what a client asks for. The store keeps it beside the tree.
type Plan struct {
	Version     string    `json:"version"`
	SoakSeconds uint32    `json:"soakSeconds"`                          // for which the canary runs alone
	Deadline    time.Time `json:"deadline,omitzero" explore:"deadline"` // by which the whole fleet must have the version
}

// Fleet gives a version to so many percent of the devices.
type Fleet func(ctx context.Context, version string, percent int) error

// Job is the tree's context.
type Job struct {
	*Plan
	Fleet Fleet
}

func (j *Job) push(percent int) func(context.Context) error {
	return func(ctx context.Context) error { return j.Fleet(ctx, j.Version, percent) }
}

var (
	errCancelled  = errors.New("cancelled")
	errExpired    = errors.New("not approved before the deadline")
	errRolledBack = errors.New("rolled back")
)

//stgen:tree Rollout
func rollout(job *Job) {
	st.State("Draft", func() {
		st.OnTag("approve").Goto("Live")
		st.OnTag("cancel").FailTreeWith(errCancelled)
		st.OnTime(job.Deadline).FailTreeWith(errExpired)
	})
	st.State("Live", func() {
		st.OnTag("abort").Goto("RollBack")
		st.OnTime(job.Deadline).Goto("RollBack")

		st.State("Canary", func() {
			retry(job.push(5))
			st.OnCompleted().Next()
		})
		st.State("Soak", func() {
			st.OnTag("promote").Next()
			st.OnTimeout(time.Duration(job.SoakSeconds) * time.Second).Next()
		})
		st.State("Everyone", func() {
			retry(job.push(100))
			st.OnCompleted().SucceedTree()
		})
	})
	st.State("RollBack", func() {
		retry(job.push(0))
		st.OnCompleted().FailTreeWith(errRolledBack)
	})
}

// retry makes a call until it works. It waits a second after the first failure, and twice as long after each, up to 32.
//
//stgen:subtree
func retry(call func(context.Context) error) {
	doublings := 0

	st.State("Call", func() {
		st.Task(nodes.Go{Run: call})
		st.OnSucceeded().SucceedTree()
		st.OnFailed().Next()
		st.OnTimeout(time.Minute).Next()
	})
	st.State("Wait", func() {
		st.OnTimeout(time.Second << doublings).Do(func(*runtime.Context) { doublings = min(doublings+1, 5) }).Goto("Call")
	})
}
