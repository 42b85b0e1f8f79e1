package durable

import (
	"reflect"
	"strings"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// Drop describes an event that a tree let go of, and that no transition had taken or set a timer for,
// or whose transition was overtaken while it waited for a way out.
type Drop struct {
	Type        reflect.Type // of its payload; nil if it has none
	Tag, Origin string
	Path        string // of the active leaves, with spaces between
	Ended       bool   // the tree ended before the event had its turn
}

// OnDrop has the tree's owner call f for each such event. One that found the queue full is left to its sender.
func OnDrop(m runtime.Machine, f func(Drop)) {
	instance(m).Core.Attach(&dropWatcher{report: f, timed: map[int64]bool{}})
}

type dropWatcher struct {
	report func(Drop)
	timed  map[int64]bool // the events that have set a timer, and that the tree still holds
}

func (w *dropWatcher) Observe(in engine.Instance, n engine.Note) {
	e := n.Event
	switch {
	case e == nil:
	case n.Kind == engine.TimerSet && n.Transition.On == engine.OnEvent:
		w.timed[e.Number()] = true
	case n.Kind == engine.EventHandled, n.Kind == engine.EventDropped && w.timed[e.Number()]:
		delete(w.timed, e.Number())
	case n.Kind == engine.EventDropped && n.Reason != engine.QueueFull:
		w.report(dropOf(in, e, n.Reason))
	case n.Kind == engine.GivenUp && n.Transition != nil && n.Transition.With&engine.After == 0: // a timer would be due again
		w.report(dropOf(in, e, n.Why))
	}
}

func dropOf(in engine.Instance, e *engine.Event, why engine.Reason) Drop {
	var paths []string
	for leaf := range in.Leaves {
		paths = append(paths, in.Tree.PathOf(leaf))
	}
	return Drop{Type: reflect.TypeOf(e.Payload()), Tag: e.Tag, Origin: e.Origin, Path: strings.Join(paths, " "), Ended: why == engine.TreeEnded}
}
