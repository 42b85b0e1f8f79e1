package sttest

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// treeAround returns the tables of a tree whose root has one node. A task's end is the tree's.
func treeAround(name string, kind engine.StepKind, has engine.Abilities) *engine.Tree {
	steps := []engine.Step{{ID: 1, Kind: kind, Key: name, Has: has}}
	// The condition holds only once, so that no request can enter the node again.
	root := engine.State{Path: "Root", Completion: 1, EnterIf: []engine.Condition{{ID: 1, Text: "the node has not run yet"}}}
	if kind == engine.Evaluator {
		root.Globals = steps
	} else {
		steps[0].Has |= engine.Counted
		root.Steps = steps
		root.Transitions = []engine.Transition{
			{ID: 1, On: engine.OnSucceeded, To: engine.SucceedTree},
			{ID: 2, On: engine.OnFailed, To: engine.FailTree},
			{ID: 3, On: engine.OnCompleted, To: engine.Stay, With: engine.Do},
		}
	}
	return &engine.Tree{Name: name, Sleep: engine.SleepAllowed, States: []engine.State{root}}
}

// alone does for one node what generated code does for a tree.
type alone struct {
	core     engine.Core
	tree     *engine.Tree
	progress [2]engine.Progress
	node     any
	calls    nodeCalls
}

func (a *alone) context() *runtime.Context { return (*runtime.Context)(&a.core) }

func (a *alone) Instance() engine.Instance {
	return engine.Instance{Core: &a.core, Tree: a.tree, Twin: a, Progress: a.progress[:]}
}

func (a *alone) Prepare(int) bool           { return true }
func (a *alone) Test(int) bool              { return a.core.Leaf() == 0 }
func (a *alone) Enter(int) engine.Status    { return engine.Status(a.calls.enter(a.context())) }
func (a *alone) Tick(int) engine.Status     { return engine.Status(a.calls.tick(a.context())) }
func (a *alone) Exit(int)                   { a.calls.exit(a.context()) }
func (a *alone) TriggerTransitions(int)     { a.calls.triggers(a.context()) }
func (a *alone) NextTick(int) time.Duration { return a.calls.nextTick() }
func (a *alone) Do(int)                     { engine.Stop(a) }

func (a *alone) Completed(_ int, status engine.Status) {
	a.calls.completed(a.context(), runtime.Status(status))
}

func (a *alone) Fields(step int) []engine.Field {
	if step == 0 {
		return nil
	}
	return []engine.Field{{Name: "node", Pointer: a.node}}
}

// aloneMachine is its runtime.Machine.
type aloneMachine struct{ *alone }

func (m aloneMachine) Stgen() runtime.Ref { return runtime.Ref(m.core.Ref(m.alone)) }
func (m aloneMachine) Start() runtime.Status {
	return runtime.Status(engine.Start(m.alone, engine.Root))
}
func (m aloneMachine) Restart() runtime.Status { return runtime.Status(engine.Restart(m.alone)) }
func (m aloneMachine) Stop()                   { engine.Stop(m.alone) }
func (m aloneMachine) Pause()                  { m.core.Pause(true) }
func (m aloneMachine) Resume()                 { m.core.Pause(false) }
func (m aloneMachine) Status() runtime.Status  { return runtime.Status(m.core.Status()) }
func (m aloneMachine) IsRunning() bool         { return m.Status() == runtime.Running }
func (m aloneMachine) IsPaused() bool          { return m.core.IsPaused() }
func (m aloneMachine) Err() error              { return m.core.Err() }
func (m aloneMachine) NextTick() time.Duration { return engine.NextTick(m.alone) }
func (m aloneMachine) SetWake(wake func())     { m.core.SetWake(wake) }
func (m aloneMachine) Seed(seed uint64)        { m.core.Seed(seed) }

func (m aloneMachine) Tick(dt time.Duration) runtime.Status {
	return runtime.Status(engine.Tick(m.alone, dt))
}
