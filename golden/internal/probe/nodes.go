// Package probe makes a run visible: its nodes print the calls that they get, and its functions where a tree stands.
// The archives import a copy of it as example.com/m/probe.
//
// The generated files in compat are never written again, so a node here may not gain or lose a field or a method.
package probe

import (
	"fmt"

	"github.com/stgen/stgen/runtime"
)

// Mark is a task that only comes and goes. It returns no status, so it is not counted.
type Mark struct {
	Name string `st:"parameter"`
}

// Enter prints the call.
func (m *Mark) Enter(c *runtime.Context) { printChange("enter", m.Name, c) }

// Exit prints the call.
func (m *Mark) Exit(c *runtime.Context) { printChange("exit", m.Name, c) }

// Instant is a task that is finished as soon as it has entered.
type Instant struct {
	Name   string         `st:"parameter"`
	Result runtime.Status `st:"parameter" default:"runtime.Succeeded"`
}

// Enter prints the call, and returns Result.
func (i *Instant) Enter(c *runtime.Context) runtime.Status {
	printChange("enter", i.Name, c)
	return i.Result
}

// Exit prints the call.
func (i *Instant) Exit(c *runtime.Context) { printChange("exit", i.Name, c) }

// Work is a task that takes a number of ticks.
type Work struct {
	Name   string         `st:"parameter"`
	Ticks  int            `st:"parameter"` // 0 is for ever
	Result runtime.Status `st:"parameter" default:"runtime.Succeeded"`
	Count  int            `st:"output"` // the ticks so far
}

// Enter prints the call.
func (w *Work) Enter(c *runtime.Context) { printChange("enter", w.Name, c) }

// Tick prints the count, and returns Result when that reaches Ticks.
func (w *Work) Tick(*runtime.Context) runtime.Status {
	w.Count++
	fmt.Printf("tick %s %d\n", w.Name, w.Count)
	if w.Count != w.Ticks {
		return runtime.Running
	}
	return w.Result
}

// Completed prints the status.
func (w *Work) Completed(_ *runtime.Context, status runtime.Status) {
	fmt.Printf("completed %s %v\n", w.Name, status)
}

// Exit prints the call.
func (w *Work) Exit(c *runtime.Context) { printChange("exit", w.Name, c) }

// Eval is an evaluator that counts its ticks.
type Eval struct {
	Name  string `st:"parameter"`
	Count int    `st:"output"`
}

// Start prints the call.
func (e *Eval) Start(*runtime.Context) { fmt.Printf("start %s\n", e.Name) }

// Tick prints the delta.
func (e *Eval) Tick(c *runtime.Context) {
	e.Count++
	fmt.Printf("eval %s %v\n", e.Name, c.Delta())
}

// Stop prints the call.
func (e *Eval) Stop(*runtime.Context) { fmt.Printf("stop %s\n", e.Name) }

// Check is a condition with a given result.
type Check struct {
	Name string `st:"parameter"`
	Is   bool   `st:"input"`
}

// Test prints the result, and returns it.
func (c *Check) Test(*runtime.Context) bool {
	fmt.Printf("test %s %t\n", c.Name, c.Is)
	return c.Is
}

func printChange(call, name string, c *runtime.Context) {
	suffix := ""
	if c.Change() == runtime.Sustained {
		suffix = " sustained"
	}
	fmt.Printf("%s %s%s\n", call, name, suffix)
}
