// Package host ticks trees for a program.
//
// [Run] hosts one tree in real time, as a service would. A [Scheduler] hosts a crowd from a game loop, and ticks only
// the trees that are due. From other goroutines, [Send] waits for room in a tree's queue, [Ask] for what comes of
// an event, and [WaitFor] for a state.
package host

import "github.com/stgen/stgen/runtime/internal/panics"

// PanicError is the cause with which a host aborts a tree whose node has panicked, and with which a nodes.Async fails
// if its function panics. Its field Value is what was given to panic, and its field Stack, a []byte, shows where.
// If Value is an error, a PanicError wraps it.
type PanicError = panics.Error
