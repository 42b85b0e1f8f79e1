package nodes_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/internal/allocs"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
	"github.com/stgen/stgen/runtime/nodes/internal/testtrees"
	"github.com/stgen/stgen/runtime/snapshot"
)

func newBoss(job runtime.Machine) *testtrees.Boss {
	return testtrees.NewBoss(&testtrees.Office{Job: job})
}

func startBoss(job runtime.Machine) *testtrees.Boss {
	b := newBoss(job)
	b.Start()
	return b
}

func TestRunSleepsAndFinishesWithItsTree(t *testing.T) {
	b := startBoss(newWaiter(testtrees.Wait{Duration: 5 * time.Second}))
	wantNextTick(t, b, 5*time.Second)
	b.Tick(2 * time.Second)
	wantNextTick(t, b, 3*time.Second)
	b.Tick(3 * time.Second)
	wantEnd(t, b, runtime.Succeeded, nil)
}

func TestRunFailsWithItsTreesCause(t *testing.T) {
	wantEnd(t, startBoss(testtrees.NewFetcher(&testtrees.Work{})), runtime.Failed, runtime.ErrNoValue)

	job := newWaiter(testtrees.Wait{Forever: true})
	b := startBoss(job)
	runtime.Abort(job, errTest)
	wantNextTick(t, b, 0)
	b.Tick(0)
	wantEnd(t, b, runtime.Failed, errTest)
}

func TestRunIsStoppedIfItsTreeIs(t *testing.T) {
	job := newWaiter(testtrees.Wait{Forever: true})
	b := startBoss(job)
	job.Stop()
	if b.Tick(0); b.State() != testtrees.BossStateJobStopped {
		t.Errorf("the boss is in %q", b.State())
	}
}

func TestRunWithNoTreeFails(t *testing.T) {
	wantEnd(t, startBoss(nil), runtime.Failed, runtime.ErrNoValue)
	wantEnd(t, startBoss((*testtrees.Waiter)(nil)), runtime.Failed, runtime.ErrNoValue)
}

func TestRunOfItsOwnTreeSaysWhatIsWrong(t *testing.T) {
	b := newBoss(nil)
	b.Context.Job = newBoss(b)
	if _, err := host.Run(t.Context(), b, 0); !strings.Contains(fmt.Sprint(err), "inside one of the tree's own nodes") {
		t.Errorf("the error is %v", err)
	}
}

func TestRunLeavesARunningTreeAsItIsAndStopsItOnExit(t *testing.T) {
	job := newWaiter(testtrees.Wait{Duration: 5 * time.Second})
	job.Start()
	job.Tick(time.Second)
	b := startBoss(job)
	wantNextTick(t, b, 4*time.Second)
	b.Stop()
	wantEnd(t, job, runtime.Stopped, nil)
}

func TestRunSeedsItsTreeFromTheOuterStream(t *testing.T) {
	wait := func(seed uint64) time.Duration {
		b := newBoss(newWaiter(testtrees.Wait{Duration: time.Hour, Deviation: time.Minute}))
		b.Seed(seed)
		b.Start()
		return b.NextTick()
	}
	if one, again, other := wait(1), wait(1), wait(2); one != again || one == other {
		t.Errorf("the seeds 1, 1 and 2 gave %v, %v and %v", one, again, other)
	}
}

func TestRunPassesOnEventsInTheSameTickEvenToAFullQueue(t *testing.T) {
	job := testtrees.NewCounter(&testtrees.Tally{})
	b := startBoss(job)
	var want []int
	for _, to := range []runtime.Machine{job, b} {
		for range 64 {
			mustSend(t, to, len(want))
			want = append(want, len(want))
		}
	}
	b.Tick(0)
	if !slices.Equal(job.Context.Seen, want) {
		t.Errorf("the inner tree saw %v", job.Context.Seen)
	}
	wantNextTick(t, b, runtime.Never)
}

func TestRunPassesOnWakes(t *testing.T) {
	job := testtrees.NewCounter(&testtrees.Tally{})
	b := startBoss(job)
	mustSend(t, b, 1)
	b.Tick(0)
	woken := false
	b.SetWake(func() { woken = true })
	if mustSend(t, job, 2); !woken {
		t.Error("an event for the inner tree did not wake the outer")
	}
	wantNextTick(t, b, 0)
}

func TestRunAllocatesNothingInATick(t *testing.T) {
	job := testtrees.NewCounter(&testtrees.Tally{})
	b := startBoss(job)
	allocs.None(t, 100, func() {
		job.Context.Seen = job.Context.Seen[:0]
		mustSend(t, b, 1000)
		b.Tick(time.Second)
	})
}

func TestAPanicInTheInnerTreeAbortsBothAndBothCanStartAgain(t *testing.T) {
	job := testtrees.NewCounter(&testtrees.Tally{})
	b := startBoss(job)
	if err := runtime.SendTag(b, "panic"); err != nil {
		t.Fatal(err)
	}
	_, err := host.Run(t.Context(), b, 0)
	wantEnd(t, job, runtime.Failed, err)
	b.Start()
	wantEnd(t, job, runtime.Running, nil)
}

func TestAnAbortCancelsTheInnerTreesWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		job := testtrees.NewFetcher(&testtrees.Work{Run: func(ctx context.Context) (int, error) {
			<-ctx.Done()
			return 0, ctx.Err()
		}})
		runtime.Abort(startBoss(job), errTest)
		wantEnd(t, job, runtime.Failed, errTest)
	})
}

func TestRunKeepsItsTreeInASnapshot(t *testing.T) {
	wait := testtrees.Wait{Duration: time.Minute, Deviation: 10 * time.Second}
	saved := startBoss(newBoss(newWaiter(wait)))
	saved.Tick(20 * time.Second)
	job := newWaiter(wait)
	restored := newBoss(newBoss(job))
	reload(t, saved, restored, 0)
	wantNextTick(t, restored, saved.NextTick())

	restored.Tick(time.Second)
	wantNextTick(t, restored, saved.NextTick()-time.Second)
	woken := false
	restored.SetWake(func() { woken = true })
	if mustSend(t, job, 1); !woken {
		t.Error("the restored inner tree did not wake the outer")
	}
	restored.Stop()
	wantEnd(t, job, runtime.Stopped, nil)
}

func TestRunKeepsInASnapshotThatItsTreeHasEnded(t *testing.T) {
	job := newWaiter(testtrees.Wait{Forever: true})
	saved, restored := startBoss(job), newBoss(newWaiter(job.Params))
	job.Stop()
	reload(t, saved, restored, 0)
	if restored.Tick(0); restored.State() != testtrees.BossStateJobStopped {
		t.Errorf("the boss is %v in %q", restored.Status(), restored.State())
	}
}

func TestRunLeavesAloneATreeThatARestoreRefuses(t *testing.T) {
	job := newWaiter(testtrees.Wait{Forever: true})
	saved := startBoss(job)
	data, err := snapshot.Save(saved, snapshot.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := snapshot.Restore(newBoss(job), data, snapshot.Options{}); err == nil {
		t.Error("the inner tree was restored while it ran")
	}
	woken := false
	saved.SetWake(func() { woken = true })
	if mustSend(t, job, 1); !woken {
		t.Error("the inner tree no longer wakes the outer")
	}
}
