package host_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/internal/testtrees/random"
	"github.com/stgen/stgen/internal/testtrees/random/script"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
)

func TestRandomTreesChangeStateOnTheSameFramesWhenScheduled(t *testing.T) {
	calls, callsWhenScheduled := 0, 0
	for _, tree := range random.Trees {
		if slices.ContainsFunc(tree.New(0).Instance().Tree.States, func(s engine.State) bool { return s.Is&engine.HasTickEvery != 0 }) {
			continue
		}
		for seed := range *seeds {
			ticked, scheduled := tree.New(seed), tree.New(seed)
			var s host.Scheduler
			scheduled.Advance = func(dt time.Duration) runtime.Status {
				if scheduled.IsRunning() {
					s.Add(scheduled)
				}
				s.Advance(dt)
				return scheduled.Status()
			}
			for _, run := range []*script.Run{ticked, scheduled} {
				// A node that exits in a Stop draws by the tree's time, which for a sleeping tree is that of its last tick.
				run.World.Temper &^= script.Draws
				run.Play(0, 100)
			}
			if diff := script.Diff(changes(ticked.Log), changes(scheduled.Log)); diff != "" {
				t.Fatalf("%s, seed %d: %s", tree.Name, seed, diff)
			}
			calls, callsWhenScheduled = calls+len(ticked.Log), callsWhenScheduled+len(scheduled.Log)
		}
	}
	if callsWhenScheduled >= calls {
		t.Errorf("no tree slept: %d calls when scheduled, and %d when ticked", callsWhenScheduled, calls)
	}
}

// changes keeps each frame's end, entry, exit and Do of a log, with how the tree stood.
func changes(log []script.Call) (kept []script.Call) {
	for _, c := range log {
		if slices.Contains([]string{"tick", "Enter", "Exit", "Do"}, c.Method) {
			kept = append(kept, script.Call{Method: c.Method, ID: c.ID, Change: c.Change, Status: c.Status, State: c.State, Err: c.Err})
		}
	}
	return kept
}
