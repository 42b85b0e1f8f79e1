package engine

import (
	"errors"
	"math"
	"time"
)

// Status is how a task, a state or a tree stands.
type Status uint8

// The statuses. Those from Succeeded on are final.
const (
	Unset Status = iota
	Running
	Succeeded
	Failed
	Stopped
)

func (s Status) final() bool { return Succeeded <= s && s <= Stopped }

// Change says whether a state came or went, or was selected again.
type Change uint8

// The changes.
const (
	Changed Change = iota + 1
	Sustained
)

// StateID is a state's place in preorder, counted from 1.
type StateID uint16

// Root is the root of every tree.
const Root StateID = 1

// Never is the longest duration. Times saturate at it.
const Never time.Duration = math.MaxInt64

// The errors that the runtime itself gives.
var (
	ErrQueueFull    = errors.New("event queue is full")
	ErrNotRunning   = errors.New("tree is not running")
	ErrExited       = errors.New("task has exited")
	ErrNoState      = errors.New("no state can be selected")
	ErrNoValue      = errors.New("a required input has no value")
	ErrFailed       = errors.New("failed")
	ErrUnhandled    = errors.New("no transition took the event")
	ErrUnknownState = errors.New("unknown state")
)

// AddTime adds b, which is not negative, to a, and saturates at Never.
func AddTime(a, b time.Duration) time.Duration {
	if a > Never-b {
		return Never
	}
	return a + b
}
