// Package def reads tree and subtree functions into definitions, as written, with their syntax.
package def

import (
	"go/ast"
	"go/types"

	"github.com/stgen/stgen/internal/compile/access"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
)

// Definition is one tree or subtree function. Its expressions are typed by Package.Info.
type Definition struct {
	load.Directive
	Package *load.Package
	Func    *types.Func
	Params  []*types.Var // a tree's are its context, then its parameters
	Globals []Step       // of a tree
	Root    *State

	Nodes      map[*types.Var]*Node     // by the name that := gave them
	Variables  map[*types.Var]*Variable // payloads of EnterOn too
	Constants  map[*types.Const]*Constant
	Probes     map[*ast.CallExpr]*Node  // each call of Test and Score
	Targets    map[*ast.CallExpr]*State // each call of Target, In and TimeInState
	TagQueries map[*ast.CallExpr]string // each call of InTag

	States      []*State       // in preorder
	Uses        []*Node        // every node, probes too, in the order written
	Links       []*Link        // in the order written
	Expressions []ast.Expr     // all that are carried into generated code, those in probes' literals too
	Defaults    []*node.Field  // the fields of a tree's parameters that have defaults
	Frozen      []Frozen       // the constants whose values go into generated code
	ParamWrites []access.Write // to a tree's context and parameters, which rule out linking it
	Unlinked    []*types.Func  // the functions that it would link to, were their directives not at fault
	Diagnostics diag.List

	Origin  *Definition // itself, unless it was read again with subtrees passed to it
	StandIn bool        // it stands for whatever a parameter will be passed, and has no syntax

	passed   []*Definition // for each of Params, a subtree or nil
	variants []*Definition
	demands  map[*types.Var]Demand
}

// Selection mirrors annotations.Selection.
type Selection uint8

// The selections.
const (
	InOrder Selection = iota
	AtRandom
	HighestUtility
	WeightedRandom
	Self
	FollowTransitions
	Unselectable
)

// State is a state as written. An expression that was not given is nil.
type State struct {
	Name   string        // "Root" for the function's body
	Call   *ast.CallExpr // nil for the root
	Body   *ast.BlockStmt
	Parent *State
	Group  bool
	Region bool

	Select                           Selection
	SkipChecks, WaitForAll, Disabled bool
	EnterIfs                         []ast.Expr
	Conditions                       []*Node // the structs that EnterIfs test, in order, without those that Forced ignores
	EnterOn                          *Payload
	Weight, Score                    ast.Expr
	Cooldown, TickEvery              ast.Expr
	Tags                             []string
	WayOut                           *State // the child that LeaveVia names
	ReadsTime                        bool   // TimeInState stands in its body

	Steps       []Step
	Listeners   []*Listener
	Transitions []*Transition // its own, and then those that name it in From
	Lent        []*Transition // written in its body with From, and so declared in other states
	Children    []*State
	Link        *Link

	At           diag.Span       // its name in the call, or the function's
	Sibling      *State          // the next one
	EnterIfCalls []*ast.CallExpr // one for each of EnterIfs
	UtilityCall  *ast.CallExpr
	LeaveViaCall *ast.CallExpr
	needs        needs // of its EnterIfs
	Partial      bool  // a statement of its body was at fault, so it may lack what its author meant
	Misnamed     bool  // its name has been reported
}

// Step is a *Node or an *Assignment: something that happens in order as a state is entered or a tree starts.
type Step interface{ step() }

func (*Node) step()       {}
func (*Assignment) step() {}

// Node is one use of a node type.
type Node struct {
	Type    *node.Type
	Written types.Type // the literal's type, which may be an alias
	Call    *ast.CallExpr
	Literal *ast.CompositeLit
	Var     *types.Var // nil if it has no name
	State   *State     // the root for a global
	Global  bool
	Set     map[*node.Field]ast.Expr
	Options Options
	Partial bool // its literal or options were at fault, so it may lack what its author meant
}

// Options are a task's options.
type Options struct {
	Background, KeepOnReselect, RestartOnChildChange, NoTick, OnlyOnEvents bool
}

// Counted says whether the node's finishing completes its state or ends its tree.
func (n *Node) Counted() bool { return n.Type.Returns != 0 && !n.Options.Background }

// Assignment sets variables from one expression: a, b := x, y makes two, and a, b := f() one.
type Assignment struct {
	Variables []*Variable // nil for _
	Value     ast.Expr    // nil for var x T
}

// Variable is a global, a variable of a state, or a named payload.
type Variable struct {
	Var    *types.Var
	State  *State // the root for a global
	Global bool
	SetBy  *Assignment // nil for a payload
	Keep   bool        // it is declared with Keep, whose argument is the Value of SetBy

	// Escapes says that its address is taken, or that a function literal which outlives its state may reach it.
	Escapes bool
}

// Payload is a call of EnterOn.
type Payload struct {
	Call     *ast.CallExpr
	Type     types.Type
	Variable *Variable // nil if it has no name
}

// Constant is a constant declared in a body, with implicit repetition undone.
type Constant struct {
	Type, Value ast.Expr
	Iota        int
}

// Delegate is a delegate output of a task or evaluator.
type Delegate struct {
	Node  *Node
	Field *node.Field
}

// Listener is a call of Listen.
type Listener struct {
	Call   *ast.CallExpr
	To     Delegate
	Task   *Node
	Method string
	Func   *types.Func // the method
}

// Link is a call of a subtree or of another tree.
type Link struct {
	Call *ast.CallExpr
	To   *Definition
	Args []ast.Expr // one for each of To.Params

	Passed []*Definition // for each of Args, the subtree or tree that it names, or nil

	// Omitted are the fields with defaults that a linked tree's parameter literal leaves out.
	Omitted []*node.Field

	State *State // the linking state

	needs []needs // of each argument
}

// Trigger is what starts a transition.
type Trigger uint8

// The triggers.
const (
	OnCompleted Trigger = iota + 1
	OnSucceeded
	OnFailed
	OnTick
	OnTimeout
	OnEvent
	OnTag
	OnDelegate
	OnTime
	OnEvery
)

// Destination is how a transition ends.
type Destination uint8

// The destinations.
const (
	Goto Destination = iota + 1
	Next
	NextSelectable
	Back
	SucceedTree
	FailTree
	Stay
	GotoHistory
	GotoShallowHistory
	BackAndResume
	Defer
)

// Transition is one chain of calls from a trigger to a destination.
type Transition struct {
	Call     *ast.CallExpr // the whole chain
	State    *State        // that declares it
	Trigger  Trigger
	Event    types.Type // of OnEvent
	Tag      string
	Delegate Delegate
	Priority int8
	Share    bool

	Conditions                      []Condition // each If and Where, in order
	Timeout, After, Jitter, For, Do ast.Expr
	Time, Period                    ast.Expr // of OnTime, and of OnEvery

	Destination Destination
	Target      *State     // of Goto, Next and the two histories; for NextSelectable, the next sibling
	TargetParam *types.Var // in place of Target, for a Goto that is written as GotoTarget
	Cause       ast.Expr   // of a FailTree that is written as FailTreeWith

	End diag.Span // the call that gives the destination, from its name on
}

// Condition is an If, or the expression that a Where returns.
type Condition struct {
	Value ast.Expr
	Event *types.Var // a Where's parameter, if it has a name
}
