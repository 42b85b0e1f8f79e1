package sttest

import (
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/tracetrim"
	"github.com/stgen/stgen/runtime/trace"
)

const (
	kept  = 4096 // records, at the least
	shown = 30   // in a failure
)

// history is the tracer of a run.
type history struct {
	tracetrim.History
	leaves  []string // entered since the last ExpectSequence
	deepest string   // of the entry under way
	onEnter func(path string)
}

func (h *history) Trace(r trace.Record) {
	switch r.Kind {
	case trace.Entered:
		if slices.Contains(r.Leaves, h.deepest) { // the entry has gone on to the next region
			h.leaves = append(h.leaves, h.deepest)
		}
		h.deepest = r.State
		if h.onEnter != nil {
			h.onEnter(r.State)
		}
	case trace.Taken, trace.Exited, trace.Settled, trace.Ended:
		if h.deepest != "" {
			h.leaves, h.deepest = append(h.leaves, h.deepest), ""
		}
	default:
	}
	h.Add(r)
}

func (h *history) all() []trace.Record { return slices.Clone(h.Records()) }

// recent prints the last records. Data that changes at every tick would crowd out the rest, so a step's data is
// shown only as it last stood before something else happened.
func (h *history) recent() string {
	var picked []trace.Record
	newer := map[int]bool{}
	for _, r := range slices.Backward(h.Records()) {
		if len(picked) == shown {
			break
		}
		switch {
		case r.Kind != trace.Data:
			clear(newer)
		case newer[r.Step]:
			continue
		default:
			newer[r.Step] = true
		}
		picked = append(picked, r)
	}
	var text strings.Builder
	text.WriteString("The recent trace:\n")
	printer := trace.NewPrinter(&text)
	for _, r := range slices.Backward(picked) {
		printer.Trace(r)
	}
	return text.String()
}
