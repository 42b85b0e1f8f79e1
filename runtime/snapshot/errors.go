package snapshot

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/engine"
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

// knownErrors adds the errors that a definition mentions to those that were given, or came from the tree around it.
func knownErrors(twin engine.Twin, given map[string]error) map[string]error {
	lister, ok := twin.(engine.ErrorLister)
	if !ok {
		return given
	}
	known := map[string]error{}
	maps.Copy(known, given)
	maps.Copy(known, lister.Errors())
	return known
}

// keptError is an error that has been through a snapshot.
type keptError struct {
	text    string
	wraps   error
	partial bool // the original was, or wrapped, an error that this does not
}

func (e *keptError) Error() string { return e.text }

func (e *keptError) Unwrap() error { return e.wraps }

// wrappers are the types of the standard errors that only add text to others.
var wrappers = []reflect.Type{
	reflect.TypeOf(fmt.Errorf("%w", runtime.ErrFailed)),
	reflect.TypeOf(fmt.Errorf("%w%w", runtime.ErrFailed, runtime.ErrExited)),
	reflect.TypeOf(errors.Join(runtime.ErrFailed, runtime.ErrExited)),
}

// isMadeOf says whether nothing can be told from an error but its text, and that it wraps some of the given ones.
func isMadeOf(err error, parts []error) bool {
	if slices.ContainsFunc(parts, func(part error) bool { return identical(err, part) }) {
		return true
	}
	isWrapper := slices.Contains(wrappers, reflect.TypeOf(err))
	switch err := err.(type) { //nolint:errorlint // this walks the chain itself
	case *keptError:
		return !err.partial
	case interface{ Unwrap() error }:
		return isWrapper && isMadeOf(err.Unwrap(), parts)
	case interface{ Unwrap() []error }:
		return isWrapper && !slices.ContainsFunc(err.Unwrap(), func(inner error) bool { return !isMadeOf(inner, parts) })
	}
	return false
}

func identical(a, b error) bool {
	return reflect.ValueOf(a).Comparable() && a == b //nolint:errorlint // the very same
}

func isSet(err error) bool { return err != nil && !isNilPointer(err) }

func (e *encoder) error(err error) any {
	if isNilPointer(err) {
		return object{"$error": e.text(fmt.Sprint(err))} // which survives a method that panics on nil
	}
	saved := object{"$error": e.text(err.Error())}
	var parts []error
	var names []any
	for _, s := range sentinels {
		switch {
		case !errors.Is(err, s.err):
			continue
		case parts == nil:
			saved["is"] = s.name
		default:
			names = append(names, sentinelPrefix+s.name)
		}
		parts = append(parts, s.err)
	}
	for _, name := range slices.Sorted(maps.Keys(e.Errors)) {
		known := e.Errors[name]
		if !isSet(known) || !errors.Is(err, known) {
			continue
		}
		if identical(err, known) {
			e.version = 2
			return object{"$error": saved["$error"], "$same": name}
		}
		parts, names = append(parts, known), append(names, name)
	}
	if names != nil {
		saved["$wraps"], e.version = names, 2
	}
	if parts != nil && !isMadeOf(err, parts) { // one with no parts is known to be partial without this
		saved["$partial"], e.version = true, 2
	}
	return saved
}

// sentinelPrefix keeps the names of sentinels apart from those of a program's own errors.
const sentinelPrefix = "stgen:"

// error returns the error that was saved, or nil if it was something else.
func (d *decoder) error(saved any) error {
	members, _ := saved.(object)
	text, ok := decodeText(members["$error"])
	if !ok {
		return nil
	}
	names, _ := members["$wraps"].([]any)
	if name, ok := members["is"].(string); ok {
		names = append([]any{sentinelPrefix + name}, names...)
	}
	if members["$same"] != nil {
		names = []any{members["$same"]}
	}
	kept := &keptError{text: text, partial: len(names) == 0 || members["$partial"] != nil}
	var parts []error
	for _, name := range names {
		if part := d.errorCalled(name); isSet(part) {
			parts = append(parts, part)
		}
	}
	switch kept.partial = kept.partial || len(parts) < len(names); {
	case kept.partial:
		d.report.doubt("%s is the error %.100q, which lost its identity or that of one that it wraps", d.owner, text)
	case members["$same"] != nil && parts[0].Error() != text:
		d.report.doubt("%s is the error %.100s, whose text was %.100q", d.owner, members["$same"], text)
		return parts[0]
	case members["$same"] != nil, members["$wraps"] == nil && parts[0].Error() == text:
		return parts[0]
	}
	if kept.wraps = errors.Join(parts...); len(parts) == 1 {
		kept.wraps = parts[0]
	}
	return kept
}

func (d *decoder) errorCalled(saved any) error {
	name, _ := saved.(string)
	if short, ok := strings.CutPrefix(name, sentinelPrefix); ok {
		for _, s := range sentinels {
			if s.name == short {
				return s.err
			}
		}
	}
	return d.Errors[name]
}
