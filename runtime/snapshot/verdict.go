package snapshot

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

var statusWords = []string{
	engine.Unset: "unstarted", engine.Running: "running",
	engine.Succeeded: "succeeded", engine.Failed: "failed", engine.Stopped: "stopped",
}

func parseStatus(word string, least engine.Status) (engine.Status, error) {
	i := slices.Index(statusWords, word)
	if i < int(least) {
		return 0, damaged("%.60q is not a status that can stand there", word)
	}
	return engine.Status(i), nil
}

func saveVerdict(v engine.Verdict) *verdictRecord {
	if v.Status == engine.Unset {
		return nil
	}
	saved := &verdictRecord{Status: statusWords[v.Status]}
	if v.Cause != nil {
		saved.Cause = encodeError(v.Cause)
	}
	return saved
}

func parseVerdict(saved *verdictRecord) (v engine.Verdict, err error) {
	if saved == nil {
		return v, nil
	}
	if v.Status, err = parseStatus(saved.Status, engine.Succeeded); err != nil || saved.Cause == nil {
		return v, err
	}
	cause := decodeError(saved.Cause)
	if cause == nil {
		return v, damaged("a cause is not an error")
	}
	if v.Status == engine.Failed {
		v.Cause = cause
	}
	return v, nil
}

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
