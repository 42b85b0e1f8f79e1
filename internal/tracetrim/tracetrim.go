// Package tracetrim keeps what trace.Explain needs of a trace of any length.
//
// An explanation finds the last record of some kind about a state or a transition, and quotes from the tick of that
// record. It also lists the events that are still deferred. So how much it can need depends on the size of the tree, and
// not on how long the tree has run.
package tracetrim

import (
	"slices"

	"github.com/stgen/stgen/runtime/trace"
)

const (
	// reach is how many records of its tick are kept on each side of a last record. A paused tree's tick has no end.
	reach = 1024

	// slack is the fewest records that are added between two trims.
	slack = 4096
)

// History holds the records of one instance, oldest first. The zero value is empty.
type History struct {
	Recent int // how many of the newest records are kept, needed or not

	records []trace.Record
	trimmed int // how many the last trim left
}

// Add appends a record, and now and then forgets those that no explanation needs.
func (h *History) Add(r trace.Record) {
	if len(h.records) >= 2*max(h.trimmed, h.Recent)+slack {
		old := len(h.records) - h.Recent
		h.records = append(Trim(h.records[:old]), h.records[old:]...)
		h.trimmed = len(h.records)
	}
	h.records = append(h.records, r)
}

// Records is valid until the next Add.
func (h *History) Records() []trace.Record { return h.records }

// subject is all that an explanation picks a record by.
type subject struct {
	kind        trace.Kind
	state       string
	transition  int
	reason      trace.Reason
	leaving, to string // of what has met a way out
	event       int64  // only of one that is deferred
}

func subjectOf(r trace.Record) subject {
	s := subject{kind: r.Kind, state: r.State, transition: r.Transition, reason: r.Reason}
	if r.Leaving != "" {
		s.leaving, s.to = r.Leaving, r.To
	}
	if r.Kind == trace.Deferred && r.Event != nil {
		s.event = r.Event.ID
	}
	return s
}

// withoutPastDeferrals removes the deferrals that have ended. They would seem to hold if only their ends were trimmed.
func withoutPastDeferrals(records []trace.Record) []trace.Record {
	holding := map[subject]bool{}
	for _, r := range trace.Outstanding(records) {
		holding[subjectOf(r)] = true
	}
	for i, r := range slices.Backward(records) {
		if r.Kind != trace.Deferred {
			continue
		}
		if !holding[subjectOf(r)] {
			records[i] = trace.Record{}
		}
		delete(holding, subjectOf(r))
	}
	return slices.DeleteFunc(records, func(r trace.Record) bool { return r.Kind == "" })
}

// Trim leaves, in place, the records that an explanation may need, whatever records follow them.
func Trim(records []trace.Record) []trace.Record {
	records = slices.DeleteFunc(records, func(r trace.Record) bool { return r.Kind == trace.Data })
	records = withoutPastDeferrals(records)
	last := map[subject]int{}
	for i, r := range records {
		last[subjectOf(r)] = i
	}
	needed := make([]bool, len(records))
	for _, at := range last {
		for _, step := range []int{-1, 1} {
			for i := at; max(0, at-reach) <= i && i < min(len(records), at+reach); i += step {
				needed[i] = true
				if records[i].Tick != records[at].Tick {
					break // this one keeps apart two ticks of the same number, which each new Attach brings
				}
			}
		}
	}
	kept := records[:0]
	for i, r := range records {
		if needed[i] {
			kept = append(kept, r)
		}
	}
	return kept
}
