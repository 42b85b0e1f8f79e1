package trace

import (
	"reflect"
	"slices"

	"github.com/stgen/stgen/internal/engine"
)

// showDataBefore records the data that has changed, where a note comes at a point at which it is whole.
// States share their nodes' memory, so a step is read only between its entry and its exit.
func (o *observer) showDataBefore(in engine.Instance, n engine.Note) {
	seen := o.dataSeen
	o.dataSeen = false
	switch n.Kind {
	case engine.Refused, engine.Scored, engine.Selected, engine.Followed, engine.Declined, engine.Requested, engine.Taken,
		engine.Remembered, engine.Held, engine.PutOff:
		if !seen && in.Leaf() != 0 {
			o.showActive(in, 0)
		} else if !seen {
			o.showGlobals(in, engine.Root)
		}
		o.dataSeen = n.Kind != engine.Taken
	case engine.Entered:
		o.showActive(in, n.State)
		o.showGlobals(in, n.State)
	case engine.Finished:
		o.showStep(in, n.State, n.Step.ID)
	case engine.Exited:
		state := &in.Tree.States[n.State-1]
		o.forget(state.Steps)
		if n.Change == engine.Changed {
			o.forget(state.Globals)
		}
	case engine.Started, engine.Ended:
		clear(o.shown)
	default:
	}
}

func (o *observer) forget(steps []engine.Step) {
	for _, n := range steps {
		delete(o.shown, n.ID)
	}
}

// showActive records the changed data of the active states, in the order of entry, but for one that is entering.
func (o *observer) showActive(in engine.Instance, entering engine.StateID) {
	if o.values.detail == none {
		return
	}
	for s := range in.ActiveStates {
		if s != entering {
			o.showGlobals(in, s)
			o.showSteps(in, s, in.Tree.States[s-1].Steps)
		}
	}
}

func (o *observer) showGlobals(in engine.Instance, s engine.StateID) {
	if s == engine.Root {
		o.showStep(in, s, 0)
	}
	o.showSteps(in, s, in.Tree.States[s-1].Globals)
}

func (o *observer) showSteps(in engine.Instance, s engine.StateID, steps []engine.Step) {
	for _, n := range steps {
		if n.Kind != engine.EnterCondition {
			o.showStep(in, s, n.ID)
		}
	}
}

func (o *observer) showStep(in engine.Instance, s engine.StateID, step int) {
	if o.values.detail == none {
		return
	}
	var fields []Field
	for _, f := range in.Twin.Fields(step) {
		fields = append(fields, Field{Name: f.Name, Value: o.values.render(reflect.ValueOf(f.Pointer).Elem())})
	}
	if !slices.Equal(fields, o.shown[step]) {
		o.shown[step] = fields
		o.send(in, Record{Kind: Data, State: in.Tree.PathOf(s), Step: step, Fields: fields})
	}
}
