// Package testtrees holds the trees on which sttest's clock and its waiting for calls are tested.
package testtrees

import (
	"context"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

//go:generate go tool stgen

// Backend is the context of a Caller.
type Backend struct{ Call func(context.Context) error }

//stgen:tree Caller
func caller(b *Backend) {
	st.State("Calling", func() {
		st.Task(nodes.Go{Run: b.Call})
		st.OnSucceeded().Goto("Done")
		st.OnFailed().Goto("Calling")
		st.OnTimeout(time.Minute).Goto("Late")
	})
	st.State("Done", nil)
	st.State("Late", nil)
}

// Job is the context of a Runner.
type Job struct{ Tree runtime.Machine }

//stgen:tree Runner
func runner(j *Job) {
	st.Task(nodes.Run{Tree: j.Tree})
	st.OnCompleted().Stay()
}

//stgen:tree Alarm
func alarm(rings time.Time) { st.OnTime(rings).SucceedTree() }
