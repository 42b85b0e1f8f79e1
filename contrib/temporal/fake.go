package sttemporal

import (
	"fmt"
	"slices"

	"github.com/stgen/stgen/internal/durable"
	"github.com/stgen/stgen/runtime"
)

// Fake stands in for the workflow in a test of a tree alone, such as one with sttest or sttest/explore. The tree's
// [Activity] tasks then start nothing, and wait until the test finishes them. It belongs to the tree's owner.
type Fake struct{ asked []fakeJob }

type fakeJob struct {
	task  runtime.Handle
	store func(value any)
}

// fakeHost keeps its method out of Fake's.
type fakeHost Fake

func (*fakeHost) Refusal() string {
	return "sttemporal: a node needs a goroutine, which a workflow cannot have: use an Activity in its place"
}

// NewFake becomes the host of a tree that has not started.
func NewFake(m runtime.Machine) *Fake {
	f := new(Fake)
	durable.Attach(m, (*fakeHost)(f))
	return f
}

// Waiting is how many Activity tasks are active and have no result yet.
func (f *Fake) Waiting() int {
	f.asked = slices.DeleteFunc(f.asked, func(j fakeJob) bool { return durable.IsStale(j.task) })
	return len(f.asked)
}

// Finish gives a result to one of the tasks that Waiting counts, numbered from 0 in the order in which they entered.
// The next tick takes it. Unless there is an error, the value must be of the task's type, or nil for its zero. Finish
// panics if it is not, or if there is no such task.
func (f *Fake) Finish(i int, value any, err error) {
	if n := f.Waiting(); i < 0 || i >= n {
		panic(fmt.Sprintf("sttemporal: Fake.Finish was given the index %d, and %d activities are waiting", i, n))
	}
	j := f.asked[i]
	f.asked = slices.Delete(f.asked, i, i+1)
	if err != nil {
		j.store(nil)
		j.task.Fail(err)
		return
	}
	j.store(value)
	j.task.Finish(runtime.Succeeded)
}

func (a *Activity[T]) waitFor(f *fakeHost, task runtime.Handle) {
	f.asked = append(f.asked, fakeJob{task, func(value any) {
		if a.done = true; value != nil {
			a.Value = value.(T)
		}
	}})
}
