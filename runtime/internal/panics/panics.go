// Package panics turns a recovered panic into an error, or a record in the log.
package panics

import (
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"
)

// Error is a panic that was recovered.
type Error struct {
	Value any    // what was given to panic
	Stack []byte // of the goroutine that panicked
}

// New must be called by the deferred function that recovered, while the stack still shows the panic.
func New(value any) *Error { return &Error{Value: value, Stack: debug.Stack()} }

// Error gives the value, without the stack.
func (e *Error) Error() string { return fmt.Sprint("panic: ", e.Value) }

// Unwrap returns the value if it is an error.
func (e *Error) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}

// Log reports a panic that has nothing to fail. It never panics itself, though the logger may be what did.
func Log(e *Error, message string, args ...any) {
	defer func() {
		if recover() != nil {
			fmt.Fprintf(os.Stderr, "%s: %v\n%s", message, e, e.Stack)
		}
	}()
	slog.Error(message, append(args, "panic", e, "stack", string(e.Stack))...)
}
