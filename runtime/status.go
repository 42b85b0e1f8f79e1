package runtime

import (
	"strconv"
	"time"

	"github.com/stgen/stgen/internal/engine"
)

// Status is how a task, a state or a tree stands.
type Status uint8

// The statuses. Succeeded, Failed and Stopped are final: a task that returns one has finished.
const (
	Unset     Status = iota // the tree has not been started
	Running                 // it goes on
	Succeeded               // it did what it was for
	Failed                  // it did not, and there is a cause
	Stopped                 // it was ended with no verdict
)

// String returns the constant's name.
func (s Status) String() string {
	return nameOf("Status", uint8(s), "Unset", "Running", "Succeeded", "Failed", "Stopped")
}

// Change says why a node is entering or exiting.
type Change uint8

// The changes.
const (
	Changed   Change = iota + 1 // its state came onto the active path, or left it
	Sustained                   // its state stays on the path, and was selected again
)

// String returns the constant's name.
func (c Change) String() string { return nameOf("Change", uint8(c), "", "Changed", "Sustained") }

func nameOf(kind string, value uint8, names ...string) string {
	if int(value) < len(names) && names[value] != "" {
		return names[value]
	}
	return kind + "(" + strconv.Itoa(int(value)) + ")"
}

// Priority orders the transitions and requests that could be taken in the same tick. Any value may be used.
type Priority int8

// The named priorities.
const (
	Low      Priority = -10
	Normal   Priority = 0
	High     Priority = 10
	Critical Priority = 20
)

// StateID identifies a state within one generated tree, and converts to that tree's own state type. Zero is no state.
// The numbers shift when a tree is edited, so store paths instead.
type StateID uint16

// Never is the NextTick of a tree or node that needs a tick only when something wakes it.
const Never time.Duration = engine.Never

// SleepPolicy says whether a tree's NextTick may be more than zero. A schema sets it with ScheduledTick.
type SleepPolicy uint8

// The sleep policies.
const (
	SleepDefault SleepPolicy = iota // as SetDefaultSleep says
	SleepAllowed                    // NextTick says when the tree is due
	SleepDenied                     // NextTick is 0 while the tree runs and is not paused
)

// SetDefaultSleep says whether trees with SleepDefault may sleep. At first they may. It applies to the whole program.
func SetDefaultSleep(allowed bool) { engine.SetDefaultSleep(allowed) }

var (
	// ErrQueueFull is the result of a Send to a tree that already holds 64 events.
	ErrQueueFull = engine.ErrQueueFull
	// ErrNotRunning is the result of a Send to a tree that has not started, or has ended.
	ErrNotRunning = engine.ErrNotRunning
	// ErrExited is the result of a Send to a stale Handle.
	ErrExited = engine.ErrExited
	// ErrNoState is the cause with which a tree fails when it finds no state to be in.
	ErrNoState = engine.ErrNoState
	// ErrNoValue is the cause with which a task fails when a required input has no value as it enters,
	// and with which a tree fails when a required external is nil.
	ErrNoValue = engine.ErrNoValue
	// ErrFailed is the cause of a failure that was given no other.
	ErrFailed = engine.ErrFailed
	// ErrUnhandled says that the event of a Fire, or of a host.Ask, was dropped, and no transition had taken it.
	ErrUnhandled = engine.ErrUnhandled
	// ErrUnknownState is wrapped in the error for a path or a number that is no state of the tree.
	ErrUnknownState = engine.ErrUnknownState
)
