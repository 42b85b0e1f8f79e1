package trace

import (
	"fmt"
	"strconv"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime/internal/tuning"
)

func (o *observer) enlist(in engine.Instance) {
	o.witness = new(tuning.Witness(o.recordTuning))
	tuning.Enlist(in.Core, o.witness)
}

// recordTuning records a change that a debugger made between two ticks, as the end of the earlier one.
func (o *observer) recordTuning(in engine.Instance, change tuning.Change) {
	if o.detached.Load() {
		return
	}
	defer o.containPanic()
	r := Record{Kind: Tuned, State: in.Tree.PathOf(change.State), Priority: int(change.Priority)}
	for _, p := range change.Params {
		field := Field{Name: p.Name}
		if o.values.detail != none {
			field.Value = o.values.render(p.Value)
		}
		r.Fields = append(r.Fields, field)
	}
	if change.Tag != "" {
		r.Event = &Event{Tag: change.Tag, Origin: tuning.Origin}
	}
	if change.Err != nil {
		r.Error = errorText(change.Err)
	}
	o.tick--
	o.send(in, r)
	if in.Core.Status() == engine.Running {
		o.showStep(in, engine.Root, 0)
	}
	o.tick++
}

func (r Record) tuningText() string {
	switch {
	case r.Event != nil:
		return "sent the tag " + strconv.Quote(r.Event.Tag)
	case r.State != "":
		return fmt.Sprintf("requested %s, with priority %d", r.State, r.Priority)
	default:
		return "set " + r.fieldsText()
	}
}
