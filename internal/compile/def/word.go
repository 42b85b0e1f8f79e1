package def

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/stgen/stgen/internal/compile/load"
)

// Import paths of the packages whose names definitions use.
const (
	AnnotationsPath = load.AnnotationsPath
	RuntimePath     = load.RuntimePath
)

// Word returns the name of the function or method of annotations that call calls, or "".
func Word(info *types.Info, call *ast.CallExpr) string {
	return wordOf(typeutil.Callee(info, call))
}

// Qualifier returns what a call of a function of annotations has before its word: "st.", or "" with a dot import.
func Qualifier(call *ast.CallExpr) string {
	for n := range ast.Preorder(call.Fun) {
		if selector, ok := n.(*ast.SelectorExpr); ok && selector.Sel == calledName(call) {
			return types.ExprString(selector.X) + "."
		}
	}
	return ""
}

func wordOf(o types.Object) string {
	f, ok := o.(*types.Func)
	if !ok || f.Pkg() == nil || f.Pkg().Path() != AnnotationsPath {
		return ""
	}
	return f.Name()
}

// place is where a word of annotations may stand.
type place uint8

const (
	asStatement   place = iota + 1
	asDeclaration       // a statement, or the whole right side of :=
	asInitialiser       // the whole right side of :=
	asTrigger
	inChain
	inExpression
	inSchema
)

// wordUse says where a word may stand, and how many arguments it needs.
type wordUse struct {
	place place
	arity int
}

var words = map[string]wordUse{
	"State": {asStatement, 2}, "Group": {asStatement, 2}, "Region": {asStatement, 2}, "Select": {asStatement, 1}, "EnterIf": {asStatement, 1},
	"SkipChecksOnDirectEntry": {asStatement, 0}, "Utility": {asStatement, 2}, "WaitForAllTasks": {asStatement, 0},
	"TickEvery": {asStatement, 1}, "Cooldown": {asStatement, 1}, "Disabled": {asStatement, 0}, "Listen": {asStatement, 2},
	"LeaveVia": {asStatement, 1}, "Tag": {asStatement, 1},

	"Keep": {asInitialiser, 1},

	"Task": {asDeclaration, 1}, "GlobalTask": {asDeclaration, 1}, "Evaluator": {asDeclaration, 1}, "EnterOn": {asDeclaration, 0},

	"OnCompleted": {asTrigger, 0}, "OnSucceeded": {asTrigger, 0}, "OnFailed": {asTrigger, 0}, "OnTick": {asTrigger, 0},
	"OnTimeout": {asTrigger, 1}, "OnEvent": {asTrigger, 0}, "OnTag": {asTrigger, 1}, "OnDelegate": {asTrigger, 1},
	"OnTime": {asTrigger, 1}, "OnEvery": {asTrigger, 1},

	"If": {inChain, 1}, "Where": {inChain, 1}, "Tagged": {inChain, 1}, "Priority": {inChain, 1}, "After": {inChain, 1},
	"Jitter": {inChain, 1}, "For": {inChain, 1}, "Share": {inChain, 0}, "Do": {inChain, 1}, "From": {inChain, 0},
	"Goto": {inChain, 1}, "Next": {inChain, 0}, "NextSelectable": {inChain, 0}, "Back": {inChain, 0},
	"SucceedTree": {inChain, 0}, "FailTree": {inChain, 0}, FailTreeWith: {inChain, 1}, "Stay": {inChain, 0},
	GotoTarget: {inChain, 1}, "GotoHistory": {inChain, 1}, "GotoShallowHistory": {inChain, 1}, "BackAndResume": {inChain, 0},
	"Defer": {inChain, 0},

	"Test": {inExpression, 1}, "Score": {inExpression, 1}, "Forced": {inExpression, 2}, "Target": {inExpression, 1},
	"In": {inExpression, 1}, "Err": {inExpression, 0}, "TimeInState": {inExpression, 0}, "Elapsed": {inExpression, 0},
	"InTag": {inExpression, 1}, "Now": {inExpression, 0},

	"Forbid": {inSchema, 0}, "AllowNodes": {inSchema, 0}, "AllowExternal": {inSchema, 0}, "ScheduledTick": {inSchema, 1},
}

var (
	// onceInState are the statements that a state may have only one of.
	onceInState = []string{"Select", "Utility", "TickEvery", "Cooldown", "LeaveVia"}
	// notInRegion are the words, besides EnterIf, that could keep a region from being active with its parent.
	notInRegion = []string{"EnterOn", "Cooldown", "Utility", "Disabled"}
)

// placeRules says, for each place, where its words may stand.
var placeRules = map[place]string{
	asStatement:   "must be a statement of a state's body",
	asDeclaration: "must be a statement of a state's body, or the whole right side of :=",
	asInitialiser: "declares a variable, so it must be the whole right side of :=",
	asTrigger:     "must begin a transition, which is one statement from its trigger to its destination",
	inChain:       "must be part of a transition, which is one statement from its trigger to its destination",
	inExpression:  "gives a value, which must be used: in a condition, a node's field or a variable",
	inSchema:      "can stand only as a statement of a method marked //stgen:schema",
}

// Trigger and destination words, in the order of their constants.
var (
	triggerWords     = []string{"OnCompleted", "OnSucceeded", "OnFailed", "OnTick", "OnTimeout", "OnEvent", "OnTag", "OnDelegate", "OnTime", "OnEvery"}
	destinationWords = []string{
		"Goto", "Next", "NextSelectable", "Back", "SucceedTree", "FailTree", "Stay", "GotoHistory", "GotoShallowHistory", "BackAndResume", "Defer",
	}
)

// The words that are other ways to write a destination.
const (
	FailTreeWith = "FailTreeWith" // a FailTree that names its cause
	GotoTarget   = "GotoTarget"   // a Goto whose state is passed to its subtree
)

// DestinationNamed returns the destination that a word stands for, or 0.
func DestinationNamed(word string) Destination {
	switch word {
	case FailTreeWith:
		return FailTree
	case GotoTarget:
		return Goto
	}
	return Destination(slices.Index(destinationWords, word) + 1)
}

func (t Trigger) String() string     { return triggerWords[t-1] }
func (d Destination) String() string { return destinationWords[d-1] }

// IsCompletion says whether the trigger is a state's completion.
func (t Trigger) IsCompletion() bool { return t <= OnFailed }

// IsEvent says whether the trigger is an event.
func (t Trigger) IsEvent() bool { return t == OnEvent || t == OnTag }

// IsPlain says whether the destination selects a state that is known beforehand, or the first later sibling that it can.
func (d Destination) IsPlain() bool { return d == Goto || d == Next || d == NextSelectable }

// IsHistory says whether the destination returns to what was last active in a named state.
func (d Destination) IsHistory() bool { return d == GotoHistory || d == GotoShallowHistory }

// IsBack says whether the destination returns to what was active before the declaring state.
func (d Destination) IsBack() bool { return d == Back || d == BackAndResume }

// Resumes says whether the states that the destination returns to resume their last visit.
func (d Destination) Resumes() bool { return d.IsHistory() || d == BackAndResume }

// Selects says whether the destination selects a state.
func (d Destination) Selects() bool { return d.IsPlain() || d.IsHistory() || d.IsBack() }

// Stays says whether the destination leaves the active states as they are.
func (d Destination) Stays() bool { return d == Stay || d == Defer }
