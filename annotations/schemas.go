package annotations

import "github.com/stgen/stgen/runtime"

// The functions in this file stand in a method with a //stgen:schema comment. They bind every tree whose context has
// the method's receiver type, or embeds it.

// Feature is something that a schema can forbid.
type Feature uint8

// The features.
const (
	Evaluators      Feature = iota + 1 // any Evaluator
	EnterConditions                    // any EnterIf
	MultipleTasks                      // more than one task in a state
)

// Forbid makes it an error to use any of the features.
func Forbid(features ...Feature) {}

// AllowNodes allows nodes that are T or implement it. Once it is used, a node must be allowed by
// one of the schemas of the tree's context.
func AllowNodes[T any]() {}

// AllowExternal allows externals that are T or implement it. Once a schema uses it, it forbids all that it does not
// allow.
func AllowExternal[T any]() {}

// ScheduledTick says whether the trees may sleep between ticks.
func ScheduledTick(policy runtime.SleepPolicy) {}
