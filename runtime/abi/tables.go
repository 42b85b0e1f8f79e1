package abi

import "github.com/stgen/stgen/internal/engine"

// Tree and the rest are the tables of a tree.
type (
	Tree         = engine.Tree
	State        = engine.State
	Condition    = engine.Condition
	Step         = engine.Step
	DelegateSite = engine.DelegateSite
	Listener     = engine.Listener
	Transition   = engine.Transition
)

// TypeOf stands for a payload type in the tables.
type TypeOf[E any] = engine.TypeOf[E]

// Instance and the rest are what a generated value holds, and what its twin's methods take and give.
type (
	Instance = engine.Instance
	Progress = engine.Progress
	Stamp    = engine.Stamp
	Status   = engine.Status
	StateID  = engine.StateID
	Field    = engine.Field
	Archive  = engine.Archive
)

// The sleep policies. Zero is the default.
const (
	SleepAllowed = engine.SleepAllowed
	SleepDenied  = engine.SleepDenied
)

// How a state selects. Zero is in order.
const (
	AtRandom          = engine.AtRandom
	HighestUtility    = engine.HighestUtility
	WeightedRandom    = engine.WeightedRandom
	Self              = engine.Self
	FollowTransitions = engine.FollowTransitions
	Unselectable      = engine.Unselectable
)

// The traits of a state.
const (
	Group        = engine.Group
	SubtreeRoot  = engine.SubtreeRoot
	LinkedRoot   = engine.LinkedRoot
	WaitsForAll  = engine.WaitsForAll
	SkipsChecks  = engine.SkipsChecks
	Disabled     = engine.Disabled
	KeepsTime    = engine.KeepsTime
	HasCooldown  = engine.HasCooldown
	HasUtility   = engine.HasUtility
	HasTickEvery = engine.HasTickEvery
	HasExternals = engine.HasExternals
)

// The kinds of step. Zero is a task.
const (
	Evaluator      = engine.Evaluator
	EnterCondition = engine.EnterCondition
	Variables      = engine.Variables
	Payload        = engine.Payload
)

// The methods and options of a node.
const (
	Enters               = engine.Enters
	Ticks                = engine.Ticks
	Exits                = engine.Exits
	HearsCompleted       = engine.HearsCompleted
	Triggers             = engine.Triggers
	Sleeps               = engine.Sleeps
	Persists             = engine.Persists
	Counted              = engine.Counted
	KeepOnReselect       = engine.KeepOnReselect
	RestartOnChildChange = engine.RestartOnChildChange
	OnlyOnEvents         = engine.OnlyOnEvents
)

// The triggers of a transition.
const (
	OnTick      = engine.OnTick
	OnCompleted = engine.OnCompleted
	OnSucceeded = engine.OnSucceeded
	OnFailed    = engine.OnFailed
	OnTimeout   = engine.OnTimeout
	OnEvent     = engine.OnEvent
	OnDelegate  = engine.OnDelegate
)

// The optional parts of a transition.
const (
	Do    = engine.Do
	After = engine.After
	For   = engine.For
	Share = engine.Share
)

// The destinations of a transition.
const (
	Goto           = engine.Goto
	Next           = engine.Next
	NextSelectable = engine.NextSelectable
	Back           = engine.Back
	SucceedTree    = engine.SucceedTree
	FailTree       = engine.FailTree
	Stay           = engine.Stay
)

// The roles of a field. Zero is a binding that can be computed again.
const (
	Sticky   = engine.Sticky
	Once     = engine.Once
	Output   = engine.Output
	Variable = engine.Variable
)

// Running is what a twin returns for a method that gives no status.
const Running = engine.Running
