// Package calls starts the goroutines of nodes.Async and nodes.Go, or holds their calls back, and knows which of
// them each instance waits for.
package calls

import (
	"context"
	"slices"
	"sync"

	"github.com/stgen/stgen/internal/engine"
)

// Call is a function that runs on a goroutine for a task.
type Call struct {
	task     context.Context // done once the task has exited
	returned chan struct{}
}

// Returned is closed once the call is over, and has woken its tree.
func (c *Call) Returned() <-chan struct{} { return c.returned }

var (
	mu      sync.Mutex
	running = map[*engine.Core][]*Call{}
)

// start does the work on a goroutine, for the task of an instance whose handle gave the context.
func start(task context.Context, instance *engine.Core, w Work) {
	c := &Call{task: task, returned: make(chan struct{})}
	mu.Lock()
	running[instance] = append(slices.DeleteFunc(running[instance], (*Call).isAbandoned), c)
	mu.Unlock()
	go func() {
		defer c.end(instance)
		w.Do(task)
	}()
}

func (c *Call) isAbandoned() bool { return c.task.Err() != nil }

func (c *Call) end(instance *engine.Core) {
	mu.Lock()
	defer mu.Unlock()
	running[instance] = slices.DeleteFunc(running[instance], func(other *Call) bool { return other == c })
	if len(running[instance]) == 0 {
		delete(running, instance)
	}
	close(c.returned)
}

// Awaited returns the calls that are under way for an instance's active tasks, oldest first.
func Awaited(instance *engine.Core) []*Call {
	mu.Lock()
	defer mu.Unlock()
	return slices.DeleteFunc(slices.Clone(running[instance]), (*Call).isAbandoned)
}
