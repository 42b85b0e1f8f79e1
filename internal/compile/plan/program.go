// Package plan turns a linked tree into a program: it gives ids to what the engine calls, decides where each piece of
// an instance's data is kept, and has the engine list the tree's operations.
package plan

import (
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/internal/engine"
)

// Program is a tree laid out for the engine. Each list is in the order of its ids, which start at 1.
type Program struct {
	Tree        *link.Tree
	States      []*State
	Steps       []*Step
	Transitions []*Transition
	Conditions  []*Condition
	Listeners   []*Listener
	Delegates   []Delegate

	Slots            []*Slot
	Progress, Stamps int          // how many of each an instance holds
	Lanes            int          // likewise: one for each region
	Places           []types.Type // the payloads that an instance has places for
	HasTags          bool         // it also has one for a tag

	Order          *engine.Order
	HasWayOuts     bool
	ScansAsItTicks bool // it has only OnTick transitions to scan, so one trip along the path can do both

	steps     map[scoped[*def.Node]]*Step
	variables map[scoped[*def.Variable]]*Slot
	delegates map[Delegate]int
}

// scoped is a part of a definition in one of its expansions.
type scoped[T comparable] struct {
	scope *link.Scope
	part  T
}

// State is a state with its steps, transitions and slots.
type State struct {
	*link.State
	Above *State
	Below []*State
	Last  int // the id of its last descendant, or its own

	LaneRoot *State // the innermost region that holds it, or else the root
	LaneSlot int    // of a region

	Globals, Steps []*Step
	EnterIf        []*Condition
	Listeners      []*Listener
	Transitions    []*Transition

	Order       *engine.StateOrder
	Completer   *Step       // the task whose finishing the generated tick follows up
	Timeout     *Transition // the timer that it tries itself
	RunsRegions bool        // the generated tick does the work of its regions
	polls       bool

	KeepsTime, Completes, GoesBack bool
	Remembers                      bool // a history names it
	Resumable                      bool // it may resume a visit
	Join, Finished                 int  // progress slots, for a parallel state and a way out
	LastLeaf, Replaced             int  // stamp slots, for Remembers and a way out
	Completion                     int  // progress slot, if it Completes
	Entered, Exited, Before        int  // stamp slots, for KeepsTime, a cooldown and GoesBack
}

// The kinds of step.
const (
	Task           = engine.Task
	Evaluator      = engine.Evaluator
	EnterCondition = engine.EnterCondition
	Variables      = engine.Variables
	Payload        = engine.Payload
)

// Step is something that happens as a state is entered or a tree starts.
type Step struct {
	ID        int
	Kind      engine.StepKind
	Key       string // names it in snapshots and traces
	State     *State
	Global    bool
	Lasts     bool // its variables outlive its state's exit
	Skippable bool // a failure on entry can leave it out

	Node     *def.Node // for the first three kinds
	Progress int       // a node's progress slot
	Slot     *Slot     // the data of a task or evaluator

	Assignment *def.Assignment
	Variables  []*def.Variable // of an assignment or a payload; without blanks
}

// Transition is a transition with its slots.
type Transition struct {
	*def.Transition
	ID          int
	From, To    *State
	If          []*Condition
	Delegate    int
	Stamp, Mark int
	PeriodStamp int
	Order       *engine.TransitionOrder
}

// Condition is one EnterIf, If or Where.
type Condition struct {
	def.Condition
	ID        int
	State     *State
	Selecting bool // it is tested while a path is being selected
}

// Listener is a call of Listen.
type Listener struct {
	*def.Listener
	ID, Delegate int
	Step         *Step
}

// Delegate is a delegate output of a step.
type Delegate struct {
	Step  *Step
	Field int // its place in the node's Fields
}

// Slot is a field of an instance. States that exclude each other share it.
type Slot struct {
	Type     types.Type
	Nodes    []*def.Node // that are kept in it; their types may differ, but convert to Type
	Variable string      // the name of the variables that are kept in it
}

// State returns what a state of the linked tree became.
func (p *Program) State(s *link.State) *State { return p.States[s.ID-1] }

// Step returns the step of a task or evaluator.
func (p *Program) Step(scope *link.Scope, n *def.Node) *Step {
	return p.steps[scoped[*def.Node]{scope, n}]
}

// Variable returns the slot of a variable or payload.
func (p *Program) Variable(scope *link.Scope, v *def.Variable) *Slot {
	return p.variables[scoped[*def.Variable]{scope, v}]
}

// DelegateID returns the id of a delegate output.
func (p *Program) DelegateID(d Delegate) int { return p.delegates[d] }

// Holds says whether other is s or lies below it.
func (s *State) Holds(other *State) bool { return s.ID <= other.ID && other.ID <= s.Last }

// HasTimer says whether the transition sets a timer.
func (t *Transition) HasTimer() bool { return t.After != nil || triggers[t.Trigger].IsTimer() }

// IsRoot says whether the state is the root of the tree, of a linked tree or of a subtree.
func (s *State) IsRoot() bool { return s.Scope.Root == s.State }

// IsWayOut says whether the LeaveVia of the state's parent names it.
func (s *State) IsWayOut() bool { return s.Above != nil && s.Above.WayOut() == s.State }

// Selectable lists the children that the state's own selection may pick.
func (s *State) Selectable() []*State {
	return slices.DeleteFunc(slices.Clone(s.Below), (*State).IsWayOut)
}

// HasExternals says whether the state is the root of a tree that has externals.
func (s *State) HasExternals() bool { return s.IsRoot() && len(s.Scope.Externals) > 0 }

// StepOf returns the step that an operation is about.
func (p *Program) StepOf(op engine.Op) *Step { return p.Steps[op.ID-1] }

// TransitionOf returns the transition that an operation is about.
func (p *Program) TransitionOf(op engine.Op) *Transition { return p.Transitions[op.ID-1] }

// ConditionOf returns the condition that an operation is about.
func (p *Program) ConditionOf(op engine.Op) *Condition { return p.Conditions[op.ID-1] }

// StateOf returns the state that an operation is about.
func (p *Program) StateOf(op engine.Op) *State { return p.States[op.ID-1] }
