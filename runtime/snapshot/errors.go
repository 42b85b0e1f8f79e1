package snapshot

import (
	"context"
	"errors"
	"fmt"

	"github.com/stgen/stgen/runtime"
)

// sentinels are the errors that errors.Is still finds in a restored error. Their names are part of the format.
var sentinels = []struct {
	name string
	err  error
}{
	{"ErrFailed", runtime.ErrFailed},
	{"ErrNoValue", runtime.ErrNoValue},
	{"ErrNoState", runtime.ErrNoState},
	{"ErrQueueFull", runtime.ErrQueueFull},
	{"ErrNotRunning", runtime.ErrNotRunning},
	{"ErrExited", runtime.ErrExited},
	{"ErrUnknownState", runtime.ErrUnknownState},
	{"Canceled", context.Canceled},
	{"DeadlineExceeded", context.DeadlineExceeded},
}

// keptError is an error that has been through a snapshot.
type keptError struct {
	text  string
	wraps error
}

func (e *keptError) Error() string { return e.text }

func (e *keptError) Unwrap() error { return e.wraps }

func encodeError(err error) any {
	if isNilPointer(err) {
		return object{"$error": encodeText(fmt.Sprint(err))} // which survives a method that panics on nil
	}
	saved := object{"$error": encodeText(err.Error())}
	for _, s := range sentinels {
		if errors.Is(err, s.err) {
			saved["is"] = s.name
			break
		}
	}
	return saved
}

// decodeError returns the error that was saved, or nil if it was something else.
func decodeError(saved any) error {
	members, _ := saved.(object)
	text, ok := decodeText(members["$error"])
	if !ok {
		return nil
	}
	kept := &keptError{text: text}
	for _, s := range sentinels {
		if members["is"] != s.name {
			continue
		}
		if kept.wraps = s.err; text == s.err.Error() {
			return s.err
		}
	}
	return kept
}
