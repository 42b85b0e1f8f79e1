package annotations

import "github.com/stgen/stgen/runtime"

// TaskOption changes when a task is called and whether it ends its state.
type TaskOption uint8

// The task options. A global task takes only Background, NoTick and OnlyOnEvents.
const (
	Background           TaskOption = iota + 1 // its finishing does not complete the state
	KeepOnReselect                             // it keeps running when its state is selected again
	RestartOnChildChange                       // it exits and enters on every transition below its state
	NoTick                                     // its Tick is never called
	OnlyOnEvents                               // its Tick is called only in a tick that brought events
)

// Task adds a task to the state. The node is a keyed struct literal, whose fields are its bindings. Name the result to
// read the task's tagged fields further down the body.
//
//	walk := st.Task(MoveTo{Goal: post, Speed: p.Speed})
func Task[T any](node T, opts ...TaskOption) T { return node }

// GlobalTask adds a task that runs for as long as the tree does. If it finishes, and is not Background, the tree ends.
// It stands at the top level of a tree, and reads only the context, the parameters and earlier globals.
func GlobalTask[T any](node T, opts ...TaskOption) T { return node }

// Evaluator adds a node that is ticked before any state's tasks, to work out values that they read.
// It stands at the top level of a tree, and reads only the context, the parameters and earlier globals.
//
//	see := st.Evaluator(Perceive{Range: p.Sight})
func Evaluator[T any](node T) T { return node }

// Listen calls a task's method whenever the delegate is broadcast while the state is active.
// Its arguments are exactly node.Field and task.Method.
//
//	st.Listen(bell.Rang, dog.Bark)
func Listen(to runtime.Delegate, method func(*runtime.Context)) {}
