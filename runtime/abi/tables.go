package abi

import "github.com/stgen/stgen/internal/engine"

// The tables.
type (
	// Tree describes a generated tree.
	Tree = engine.Tree
	// State describes a state.
	State = engine.State
	// Condition is one EnterIf, If or Where.
	Condition = engine.Condition
	// Step is a node, some variables or a payload.
	Step = engine.Step
	// DelegateSite is a delegate output of a node.
	DelegateSite = engine.DelegateSite
	// Listener is a task's method that a delegate calls.
	Listener = engine.Listener
	// Transition describes a transition.
	Transition = engine.Transition
)

// TypeOf stands for a payload type in the tables.
type TypeOf[E any] = engine.TypeOf[E]

// What a generated value holds, and what its twin's methods take and give.
type (
	// Instance joins the parts of a generated value. It is opaque.
	Instance = engine.Instance
	// Progress is a slot that says how a node, a state or a mark stands.
	Progress = engine.Progress
	// Stamp is a slot that holds a time.
	Stamp = engine.Stamp
	// Status converts to and from a runtime.Status.
	Status = engine.Status
	// StateID is a state's place in the tables, from 1.
	StateID = engine.StateID
	// Field points to a piece of a step's data.
	Field = engine.Field
	// Archive converts to a runtime.Archive.
	Archive = engine.Archive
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
	Region       = engine.Region
	WayOut       = engine.WayOut
	Remembers    = engine.Remembers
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
	Lasts                = engine.Lasts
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
	OnTime      = engine.OnTime
	OnEvery     = engine.OnEvery
)

// The optional parts of a transition.
const (
	Do    = engine.Do
	After = engine.After
	For   = engine.For
	Share = engine.Share
	Cause = engine.Cause
)

// The destinations of a transition.
const (
	Goto               = engine.Goto
	Next               = engine.Next
	NextSelectable     = engine.NextSelectable
	Back               = engine.Back
	SucceedTree        = engine.SucceedTree
	FailTree           = engine.FailTree
	Stay               = engine.Stay
	GotoHistory        = engine.GotoHistory
	GotoShallowHistory = engine.GotoShallowHistory
	BackAndResume      = engine.BackAndResume
	Defer              = engine.Defer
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
