package explore_test

import (
	"fmt"
	goruntime "runtime"
	"slices"
	"testing"

	"github.com/stgen/stgen/sttest/explore"
	"github.com/stgen/stgen/sttest/explore/internal/testtrees"
)

func twoPhaseCommit(n int) func(*explore.World) {
	return func(w *explore.World) {
		net := &testtrees.Net{Managers: n}
		coordinator := testtrees.NewCoordinator(net)
		w.Add("coordinator", coordinator)
		w.SendTag(coordinator, "commit")
		w.SendTag(coordinator, "abort")
		managers := make([]*testtrees.Manager, n)
		for i := range managers {
			managers[i] = testtrees.NewManager(net, testtrees.Seat{Number: i})
			w.Add("manager "+string(rune('1'+i)), managers[i])
			w.Send(coordinator, testtrees.Prepared{From: i})
			for _, tag := range []string{"prepare", "quit", "told.commit", "told.abort"} {
				w.SendTag(managers[i], tag)
			}
		}
		committed := func(m *testtrees.Manager) bool { return m.In(testtrees.ManagerStateCommitted) }
		aborted := func(m *testtrees.Manager) bool { return m.In(testtrees.ManagerStateAborted) }
		undecided := func(m *testtrees.Manager) bool { return !committed(m) && !aborted(m) }
		w.Always("they agree", func() bool {
			return !slices.ContainsFunc(managers, committed) || !slices.ContainsFunc(managers, aborted)
		})
		w.Sometimes("one commits", func() bool { return slices.ContainsFunc(managers, committed) })
		w.AlwaysReachable("all decide", func() bool { return !slices.ContainsFunc(managers, undecided) })
	}
}

func TestTwoPhaseCommitHasThePublishedNumberOfStates(t *testing.T) {
	if r := expectProved(t, 288, twoPhaseCommit(3)); len(r.Unreached) > 0 {
		t.Errorf("it never reached %v", r.Unreached)
	}
}

func BenchmarkTwoPhaseCommit(b *testing.B) {
	for _, size := range []struct{ managers, situations int }{{3, 288}, {4, 1568}, {5, 8832}} {
		b.Run(fmt.Sprint(size.managers), func(b *testing.B) {
			for b.Loop() {
				if r := explore.Search(twoPhaseCommit(size.managers)); !r.Complete || r.Situations != size.situations {
					b.Fatal(r.Report)
				}
			}
			b.ReportMetric(float64(b.N*size.situations)/b.Elapsed().Seconds(), "situations/s")
			b.ReportMetric(heldAtTheEnd(size.managers, size.situations)/float64(size.situations), "B/situation")
		})
	}
}

// heldAtTheEnd is how much more memory is in use as a search tries its last situation than as it begins.
func heldAtTheEnd(managers, situations int) (bytes float64) {
	inUse := func() float64 {
		var stats goruntime.MemStats
		goruntime.GC()
		goruntime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	tried := 0
	explore.Search(twoPhaseCommit(managers), explore.Progress(func(string, ...any) {
		switch tried++; tried {
		case 2:
			bytes -= inUse()
		case situations:
			bytes += inUse()
		}
	}))
	return bytes
}
