package engine

import "sync"

// The exported names in this file and in twin.go are the contract with generated files, which users commit.
// They may gain fields and constants whose zero means the old behaviour, and may change in no other way.

// MaxDepth is how deep states can nest, the root being 1.
const MaxDepth = 64

// Tree is the static description of a generated tree.
type Tree struct {
	Name      string
	Sleep     SleepPolicy
	States    []State        // in preorder: the state with id n is States[n-1]
	Delegates []DelegateSite // the delegate with id n is Delegates[n-1]
	Events    []EventType    // the payload types that an Inbox has places for, from the kind FirstKind on
	Assumes   []Assumption

	verdict verdict
	once    sync.Once
	index   index
}

// SleepPolicy says whether NextTick may be more than zero.
type SleepPolicy uint8

// The sleep policies.
const (
	SleepDefault SleepPolicy = iota
	SleepAllowed
	SleepDenied
)

// State describes one state.
//
// Its progress is kept in slots of Instance.Progress and Instance.Stamps. Slots are numbered along the path, so that
// states that exclude each other share them, except for those that outlive an exit.
type State struct {
	Path        string
	Parent      StateID
	Select      Selection
	Is          Traits
	Tags        []string
	EnterOn     EventType
	EnterIf     []Condition
	Globals     []Step // of the root of a tree or of a linked tree
	Steps       []Step // in order of entry: condition structs, the payload, then variables and tasks
	Listeners   []Listener
	Transitions []Transition

	Completion int // progress slot, if it has counted tasks or a link
	Entered    int // stamp slot, with KeepsTime
	Exited     int // stamp slot, with HasCooldown
	Before     int // stamp slot, if a transition goes Back
	Last       int // stamp slot, with Remembers
	Replaced   int // stamp slot, for a WayOut
	Finished   int // progress slot, for a WayOut
	Join       int // progress slot, if its children are regions
}

// Selection says how a state picks what becomes active.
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

// Traits are the options of a state.
type Traits uint32

// The traits.
const (
	Group        Traits = 1 << iota
	SubtreeRoot         // its parent links to it
	LinkedRoot          // the root of a linked tree
	WaitsForAll         // it completes when all its counted tasks have finished
	SkipsChecks         // on direct entry
	Disabled            // it and everything below it
	KeepsTime           // something reads its TimeInState
	HasCooldown         // the twin is a Cooler
	HasUtility          // the twin is a Scorer
	HasTickEvery        // the twin is a Pacer
	HasExternals        // the twin is a Provider
	Region              // as are all its siblings
	WayOut              // its parent's LeaveVia names it
	Remembers           // a GotoHistory or GotoShallowHistory names it
)

// Condition is one EnterIf, If or Where.
type Condition struct {
	ID   int
	Text string
}

// Step is something that happens as a state is entered or a tree starts.
type Step struct {
	ID   int // unique in the tree, from 1
	Kind StepKind
	Key  string // a node's type, with "#2" and so on if its state repeats it; else the variables' names
	Slot int    // progress slot of a node; they rise along the path
	Has  Abilities

	Digest  string // of a task's or evaluator's name, or else of its literal; it tells nodes of one type apart
	Literal string // the digest of its literal, if Digest is of its name
	Exact   string // a digest of its literal that minds commas and strings, if that differs
}

// StepKind says what a step is.
type StepKind uint8

// The kinds of step.
const (
	Task StepKind = iota
	Evaluator
	EnterCondition // a condition struct with Enter, Exit or Completed
	Variables
	Payload
)

// Abilities are a node's methods and options.
type Abilities uint32

// The abilities.
const (
	Enters Abilities = 1 << iota // Enter or Start
	Ticks                        // absent with NoTick
	Exits                        // Exit or Stop
	HearsCompleted
	Triggers
	Sleeps // NextTick
	Persists
	Counted
	KeepOnReselect
	RestartOnChildChange
	OnlyOnEvents
	Lasts // of variables or a payload: a state that resumes a visit finds them as they were
)

// DelegateSite is a delegate output of a node.
type DelegateSite struct {
	Step  int
	Field string
}

// Listener is a task's method that a delegate calls.
type Listener struct {
	ID       int
	Delegate int
	Step     int
}

// Transition describes one transition.
type Transition struct {
	ID       int // unique in the tree, from 1
	On       Trigger
	Event    EventType // nil for OnTag
	Tag      string
	Delegate int
	If       []Condition
	Priority int8
	With     Modifiers
	To       Destination
	Target   StateID // of Goto, Next and the histories; for NextSelectable, the first to try

	Stamp  int // stamp slot of its timer or its For count
	Period int // stamp slot, for OnEvery
	Mark   int // progress slot, for OnDelegate

	Digest string // of its source, if a snapshot can mention it; it tells transitions that are alike apart
	Exact  string // as for a Step
}

// Trigger is what starts a transition.
type Trigger uint8

// The triggers. OnEvent covers tags too.
const (
	OnTick Trigger = iota
	OnCompleted
	OnSucceeded
	OnFailed
	OnTimeout
	OnEvent
	OnDelegate
	OnTime  // the twin is a Scheduler
	OnEvery // the twin is a Delayer
)

// Modifiers are the optional parts of a transition.
type Modifiers uint32

// The modifiers.
const (
	Do    Modifiers = 1 << iota // the twin is a Doer
	After                       // the twin is a Delayer, as it is for For and OnTimeout
	For
	Share
	Cause // of a FailTree; the twin is a Causer
)

// Destination is how a transition ends.
type Destination uint8

// The destinations.
const (
	Goto Destination = iota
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
