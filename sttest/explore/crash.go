package explore

import (
	"errors"
	"slices"
	"strconv"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot"
	"github.com/stgen/stgen/sttest/explore/internal/situation"
)

var errCrashed = errors.New("the process crashed")

// crash restores a tree where it stands, since the set-up's closures hold its address. That is as good as a new
// instance: an abort calls no node, and a restore gives every node fresh data.
func (w *World) crash(t *situation.Tree) {
	options := snapshot.Options{Refs: new(survivors)}
	for _, s := range w.declared {
		options.Events = append(options.Events, s.event.Payload)
	}
	data, err := snapshot.Save(t.Machine, options)
	if err != nil {
		w.abandon(failedSnapshot, err.Error())
	}
	runtime.Abort(t.Machine, errCrashed)
	report, err := snapshot.Restore(t.Machine, data, options)
	if err != nil {
		w.abandon(failedSnapshot, err.Error())
	}
	for _, node := range report.Restarted {
		w.remarks = append(w.remarks, "begins afresh: "+node)
	}
	w.remarks = slices.Concat(w.remarks, report.Lost, report.Inexact)
}

// survivors keeps what a tree points to, as the world outlives the crash.
type survivors []any

func (s *survivors) ID(value any) (string, error) {
	*s = append(*s, value)
	return strconv.Itoa(len(*s) - 1), nil
}

func (s *survivors) Value(id string) (any, error) {
	i, err := strconv.Atoi(id)
	return (*s)[i], err
}
