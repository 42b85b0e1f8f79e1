package tracetrim

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stgen/stgen/internal/testtrees/ondemand"
	"github.com/stgen/stgen/internal/testtrees/random"
	"github.com/stgen/stgen/internal/testtrees/random/grow"
	"github.com/stgen/stgen/runtime/trace"
)

func TestMain(m *testing.M) { ondemand.Test(m, grow.Usual) }

func TestTrimmingChangesNoExplanation(t *testing.T) {
	forgotten := 0
	for _, tree := range random.Trees {
		var all, trimmed []trace.Record
		m := tree.New(1)
		trace.Attach(m, trace.Func(func(r trace.Record) {
			if r.Kind != trace.Data {
				all = append(all, r)
			}
			if trimmed = append(trimmed, r); len(all)%97 == 0 { // often in the middle of a tick
				trimmed = Trim(trimmed)
			}
		}))
		for step := 0; step < 200; step += 40 {
			m.Play(step, step+40)
			for _, state := range all[0].Instance.Shape.States {
				want, got := fmt.Sprint(trace.Explain(all, state.Path)), fmt.Sprint(trace.Explain(trimmed, state.Path))
				if diff := cmp.Diff(want, got); diff != "" {
					t.Fatalf("%s, %s, step %d (-whole +trimmed):\n%s", tree.Name, state.Path, step, diff)
				}
			}
		}
		forgotten += len(all) - len(Trim(trimmed))
	}
	if forgotten == 0 {
		t.Error("nothing was trimmed")
	}
}

func TestAHistoryStopsGrowing(t *testing.T) {
	for name, recordsInATick := range map[string]int64{"short ticks": 5, "one endless tick": 1 << 40} {
		h := History{Recent: 100}
		h.Add(trace.Record{Kind: trace.Entered, State: "Root"})
		var newest []trace.Record
		for i := range int64(20 * slack) {
			r := trace.Record{Kind: trace.Dropped, Tick: i / recordsInATick, Count: int(i)}
			h.Add(r)
			newest = append(newest[max(len(newest)-h.Recent+1, 0):], r)
			if kept := h.Records(); len(kept) > 3*slack || kept[len(kept)-len(newest)].Count != newest[0].Count {
				t.Fatalf("%s: after %d records it holds %d, which should end in the newest", name, i, len(kept))
			}
		}
		if !slices.ContainsFunc(h.Records(), func(r trace.Record) bool { return r.Kind == trace.Entered }) {
			t.Errorf("%s: the entry was forgotten", name)
		}
	}
}
