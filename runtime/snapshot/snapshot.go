// Package snapshot saves running trees as JSON, and restores them into new instances: after a restart, on another
// machine, or in a later release of the program whose tree has been edited.
//
// A finished task is not run again. A task or evaluator with a method
//
//	Persist(c *runtime.Context, a *runtime.Archive)
//
// goes on where it was, and any other starts afresh. Nothing is dropped in silence: what cannot be kept fails [Save],
// or is listed in the [Report]. If that is empty, the restored tree runs as the saved one would have.
package snapshot

import (
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/stgen/stgen/internal/calls"
	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// Options may be zero. Rename, Lenient, Downtime and Inert matter only to Restore.
type Options struct {
	// Refs keeps the pointers and interfaces that are not nil, other than errors, the context, and pointers to the
	// tree's own variables and fields.
	Refs Refs
	// Events holds an example of each waiting payload type that the definition does not name.
	Events []any
	// Rename maps old state paths to new ones. An entry covers the states below its own, and the longest that fits is used.
	Rename map[string]string
	// Lenient lets Restore go on when an active state is gone, by selecting below the deepest one that is left.
	Lenient bool
	// Errors holds more errors that errors.Is must still find after a restore, under names that should not change.
	// Those that the definition mentions need not be given.
	Errors map[string]error
	// Downtime is how long ago the tree was saved. If it is more than 0, Restore then passes it with [runtime.Advance].
	// A nodes.Async that was restored makes its call only after that, and only if it is still active.
	Downtime time.Duration
	// Inert restores a tree that can only be read: no task or evaluator is called, then or later. Tick, Stop and Pause
	// do nothing, Send and Fire return an error, and Save fails. It cannot be combined with Downtime.
	Inert bool
	// Ended lets Save keep the status and the cause of a tree that has ended, and Restore bring those back.
	// Without it, both refuse such a tree.
	Ended bool
}

// Refs turns pointers into the host's world into ids, and back.
type Refs interface {
	// ID names a value that is not nil.
	ID(value any) (string, error)
	// Value finds what an id stands for. It may return nil for something that no longer exists, which the report lists.
	Value(id string) (any, error)
}

// Report says where a restored tree differs from the saved one. Each entry begins with the path of a state.
type Report struct {
	Restarted []string // nodes that began afresh, such as "Pay: Hum"
	Lost      []string // what the tree no longer has a place for, such as "Work.Blast" or "Work: variable depth"
	Inexact   []string // what came back, but perhaps not as it was, and why
}

// IsEmpty says whether the report lists nothing, so that the restored tree runs as the saved one would have.
func (r Report) IsEmpty() bool { return len(r.Restarted)+len(r.Lost)+len(r.Inexact) == 0 }

// Save encodes a running tree, between ticks, on the goroutine that ticks it. The tree goes on as it would have.
func Save(m runtime.Machine, o Options) ([]byte, error) {
	if isNil(m) {
		return nil, errors.New("snapshot: cannot save a nil tree")
	}
	in := instanceOf(m)
	written := newTally(maxSize)
	var saved *treeRecord
	var err error
	if status := m.Status(); o.Ended && status != runtime.Unset && status != runtime.Running {
		saved, written.version = saveEnded(in, o, written), 2
	} else {
		saved, err = saveTree(in, o, written)
	}
	var data []byte
	if err == nil {
		data, err = write(saved, written.version)
	}
	if err != nil {
		return nil, fmt.Errorf("snapshot: cannot save %s: %w", in.Tree.Name, err)
	}
	return data, nil
}

// Restore resumes a tree that is not running. Its Context and Params are already set.
//
// If the data is damaged or does not fit the tree, Restore fails before it calls any node, and leaves the instance as it
// was. Only these are found later: a Persist field that does not fit, an external that fails, a linked tree that
// cannot do without a context that is now nil, and a Lenient selection or a new region that finds no state.
// Then the nodes that were restored exit, and the tree ends Failed.
func Restore(m runtime.Machine, data []byte, o Options) (Report, error) {
	if isNil(m) {
		return Report{}, errors.New("snapshot: cannot restore into a nil tree")
	}
	in := instanceOf(m)
	var report Report
	var held *calls.Holder
	if o.Downtime > 0 {
		held = calls.Hold(in.Core)
		defer held.Drop()
	}
	saved, err := read(data)
	if o.Inert && o.Downtime != 0 {
		err = errInertDowntime
	} else if err == nil && saved.Ended != nil && !o.Ended {
		err = errors.New("the snapshot is of a tree that has ended: set Options.Ended to restore it")
	}
	if err == nil {
		err = restoreTree(in, saved, o, reporter{Report: &report})
	}
	if err != nil {
		return Report{}, fmt.Errorf("snapshot: cannot restore %s: %w", in.Tree.Name, err)
	}
	if o.Downtime > 0 {
		runtime.Advance(m, o.Downtime)
		held.Release()
	}
	return report, nil
}

func instanceOf(m runtime.Machine) engine.Instance { return engine.Ref(m.Stgen()).Instance() }

func isNil(m runtime.Machine) bool { return m == nil || isNilPointer(m) }

func isNilPointer(value any) bool {
	v := reflect.ValueOf(value)
	return v.Kind() == reflect.Pointer && v.IsNil()
}
