package sttest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// Task enters one task alone, in a tree of its own that ends as the task finishes, with its status and cause.
// The test sets the node's fields, and reads its outputs: there are no bindings, and default tags do not apply.
func Task[N any](t testing.TB, node *N, options ...Option) *Driver {
	t.Helper()
	calls := taskCalls(node)
	if node == nil || calls.abilities()&^engine.Sleeps == 0 {
		t.Fatalf("sttest.Task needs a pointer to a task, but %T is nil, or has none of Enter, Tick, Exit, Completed and TriggerTransitions", node)
	}
	return startAlone(t, node, engine.Task, calls, options)
}

// Evaluator starts one evaluator alone, as [Task] does a task. It runs until it is stopped.
func Evaluator[N any](t testing.TB, node *N, options ...Option) *Driver {
	t.Helper()
	calls := evaluatorCalls(node)
	if node == nil || calls.abilities()&^engine.Sleeps == 0 {
		t.Fatalf("sttest.Evaluator needs a pointer to an evaluator, but %T is nil, or has none of Start, Tick and Stop", node)
	}
	return startAlone(t, node, engine.Evaluator, calls, options)
}

// Context returns the context of an empty running tree, with which a test can call a condition's Test or a
// consideration's Score.
func Context(t testing.TB, options ...Option) *runtime.Context {
	t.Helper()
	return (*runtime.Context)(startAlone(t, new(struct{}), engine.Evaluator, nodeCalls{}, options).instance.Core)
}

func startAlone(t testing.TB, node any, kind engine.StepKind, calls nodeCalls, options []Option) *Driver {
	t.Helper()
	a := &alone{node: node, calls: calls}
	a.tree = treeAround(strings.TrimPrefix(fmt.Sprintf("%T", node), "*"), kind, calls.abilities())
	d := newDriver(t, aloneMachine{a}, options)
	d.call(d.machine.Start)
	return d
}

// nodeCalls are the methods that a node has.
type nodeCalls struct {
	enter, tick    func(*runtime.Context) runtime.Status
	exit, triggers func(*runtime.Context)
	completed      func(*runtime.Context, runtime.Status)
	nextTick       func() time.Duration
}

func (c nodeCalls) abilities() (has engine.Abilities) {
	for ability, so := range map[engine.Abilities]bool{
		engine.Enters: c.enter != nil, engine.Ticks: c.tick != nil, engine.Exits: c.exit != nil,
		engine.Triggers: c.triggers != nil, engine.HearsCompleted: c.completed != nil, engine.Sleeps: c.nextTick != nil,
	} {
		if so {
			has |= ability
		}
	}
	return has
}

func running(method func(*runtime.Context)) func(*runtime.Context) runtime.Status {
	return func(c *runtime.Context) runtime.Status {
		method(c)
		return runtime.Running
	}
}

// sharedCalls finds the methods that tasks and evaluators may both have.
func sharedCalls(node any) (c nodeCalls) {
	if n, ok := node.(interface{ Tick(*runtime.Context) }); ok {
		c.tick = running(n.Tick)
	}
	if n, ok := node.(interface{ NextTick() time.Duration }); ok {
		c.nextTick = n.NextTick
	}
	return c
}

func evaluatorCalls(node any) nodeCalls {
	c := sharedCalls(node)
	if n, ok := node.(interface{ Start(*runtime.Context) }); ok {
		c.enter = running(n.Start)
	}
	if n, ok := node.(interface{ Stop(*runtime.Context) }); ok {
		c.exit = n.Stop
	}
	return c
}

type (
	enterer interface {
		Enter(*runtime.Context) runtime.Status
	}
	ticker interface {
		Tick(*runtime.Context) runtime.Status
	}
	completer interface {
		Completed(*runtime.Context, runtime.Status)
	}
)

func taskCalls(node any) nodeCalls {
	c := sharedCalls(node)
	switch n := node.(type) {
	case enterer:
		c.enter = n.Enter
	case interface{ Enter(*runtime.Context) }:
		c.enter = running(n.Enter)
	}
	if n, ok := node.(ticker); ok {
		c.tick = n.Tick
	}
	if n, ok := node.(interface{ Exit(*runtime.Context) }); ok {
		c.exit = n.Exit
	}
	if n, ok := node.(completer); ok {
		c.completed = n.Completed
	}
	if n, ok := node.(interface{ TriggerTransitions(*runtime.Context) }); ok {
		c.triggers = n.TriggerTransitions
	}
	return c
}
