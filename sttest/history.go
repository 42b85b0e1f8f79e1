package sttest

import (
	"slices"
	"strings"

	"github.com/stgen/stgen/runtime/trace"
)

const (
	kept  = 4096 // records, at the least
	shown = 30   // in a failure
)

// history is the tracer of a run.
type history struct {
	records []trace.Record
	leaves  []string // entered since the last ExpectSequence
	deepest string   // of the entry under way
	onEnter func(path string)
}

func (h *history) Trace(r trace.Record) {
	switch r.Kind {
	case trace.Entered:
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
	if len(h.records) >= 4*kept {
		h.shorten()
	}
	h.records = append(h.records, r)
}

// shorten forgets old records, but for what a failure has to explain: the latest changes of path, and the last
// refusals, whose repeats were left out.
func (h *history) shorten() {
	old, recent := h.records[:len(h.records)-kept], h.records[len(h.records)-kept:]
	old = slices.DeleteFunc(old, func(r trace.Record) bool { return r.Kind == trace.Data })
	needed := map[int64]bool{}
	for i, r := range old {
		if _, moves := r.Leaf(); moves || i == len(old)-1 {
			needed[r.Tick] = true
		}
	}
	old = slices.DeleteFunc(old, func(r trace.Record) bool { return !needed[r.Tick] })
	h.records = append(append(h.records[:0], old[max(len(old)-kept, 0):]...), recent...)
}

func (h *history) all() []trace.Record { return slices.Clone(h.records) }

// recent prints the last records. Data that changes at every tick would crowd out the rest, so a step's data is
// shown only as it last stood before something else happened.
func (h *history) recent() string {
	var picked []trace.Record
	newer := map[int]bool{}
	for _, r := range slices.Backward(h.records) {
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
