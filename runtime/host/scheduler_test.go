package host_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
	"github.com/stgen/stgen/runtime/host/internal/testtrees"
)

func TestEmptyScheduler(t *testing.T) {
	var s host.Scheduler
	s.Advance(second)
	s.Remove(newPuppet(0))
	s.CatchUp(newPuppet(0))
	wantEqual(t, "Next", s.Next(), runtime.Never)
	wantEqual(t, "Len", s.Len(), 0)
}

func TestSchedulerTicksWhatIsDueWithAllItsTime(t *testing.T) {
	var s host.Scheduler
	busy, slow, asleep := newPuppet(0), newPuppet(3*second), newPuppet(runtime.Never)
	for _, p := range []*testtrees.Puppet{busy, slow, asleep, busy} {
		s.Add(p)
	}
	s.Advance(2 * second)
	s.Advance(-second)
	s.Advance(2 * second)
	s.Remove(busy)
	wantEqual(t, "Next", s.Next(), 3*second)
	wantError(t, runtime.Send(asleep, 1), nil)
	wantEqual(t, "Next after an event", s.Next(), 0)
	s.Advance(10 * second)

	wantDeltas(t, busy, 2*second, 0, 2*second)
	wantDeltas(t, slow, 4*second, 10*second)
	wantDeltas(t, asleep, 14*second)
	wantEqual(t, "the removed tree's status", busy.Status(), runtime.Running)
	wantEqual(t, "Len", s.Len(), 2)
}

func TestSchedulerListsItsTreesInTheOrderOfAFrame(t *testing.T) {
	var s host.Scheduler
	p := addPuppets(&s, 4, runtime.Never)
	s.Remove(p[2])
	s.Remove(p[0])
	late := addPuppets(&s, 1, runtime.Never)[0]
	if got := slices.Collect(s.All()); !slices.Equal(got, []runtime.Machine{late, p[1], p[3]}) {
		t.Errorf("All yields %v", got)
	}
	for m := range s.All() {
		if m == p[3] {
			break
		}
		s.Remove(m)
	}
	wantEqual(t, "Len", s.Len(), 1)
}

func TestSchedulerDoesNotCallASleepingTree(t *testing.T) {
	var s host.Scheduler
	p := addPuppets(&s, 1, time.Hour)[0]
	s.Advance(0)
	p.Context.OnNextTick = func() { t.Error("NextTick was called") }
	for range 100 {
		s.Advance(second)
	}
	wantDeltas(t, p)
}

func TestSchedulerLeavesOutPausedTime(t *testing.T) {
	var s host.Scheduler
	pauser, p := addPuppets(&s, 1, runtime.Never)[0], addPuppets(&s, 1, 10*second)[0]
	s.Advance(4 * second)
	p.Pause()
	s.Advance(time.Hour)
	wantEqual(t, "Next", s.Next(), runtime.Never)
	p.Resume()
	s.Advance(5 * second)
	wantEqual(t, "Next", s.Next(), second)

	// It is paused in the very frame in which it is due.
	pauser.Context.OnTick = p.Pause
	wantError(t, runtime.Send(pauser, 1), nil)
	s.Advance(second)
	s.Advance(time.Hour)
	p.Resume()
	s.Advance(second)
	wantDeltas(t, p, 11*second)
}

func TestARestartedTreeIsNotGivenTheTimeOfItsLastRun(t *testing.T) {
	s := host.Scheduler{OnEnd: func(runtime.Machine) { t.Error("OnEnd was called") }}
	p := addPuppets(&s, 1, 10*second)[0]
	s.Advance(9 * second)
	p.Restart()
	s.Advance(9 * second)
	s.Advance(second)
	wantDeltas(t, p, 10*second)
}

func TestCatchUpGivesASleeperItsTime(t *testing.T) {
	var s host.Scheduler
	p := addPuppets(&s, 1, 10*second)[0]
	s.Advance(4 * second)
	s.CatchUp(p)
	wantEqual(t, "Next", s.Next(), 10*second)
	s.Advance(10 * second)
	wantDeltas(t, p, 4*second, 10*second)
}

func TestSchedulerOutlastsAdvancesByNever(t *testing.T) {
	var s host.Scheduler
	asleep := addPuppets(&s, 1, runtime.Never)[0]
	for range 5 {
		s.Advance(s.Next())
	}
	p := addPuppets(&s, 1, 2*second)[0]
	s.Advance(second)
	wantEqual(t, "Next", s.Next(), second)
	wantError(t, runtime.Send(asleep, 1), nil)
	s.Advance(second)
	wantDeltas(t, p, 2*second)
	wantDeltas(t, asleep, runtime.Never)
}

func TestSchedulerTicksInTheOrderOfAdding(t *testing.T) {
	var s host.Scheduler
	var order []int
	all := addPuppets(&s, 100, runtime.Never)
	s.Advance(0)
	for i, p := range slices.Backward(all) {
		p.Context.OnTick = func() { order = append(order, i) }
		wantError(t, runtime.Send(p, 1), nil)
	}
	if s.Advance(second); len(order) != len(all) || !slices.IsSorted(order) {
		t.Errorf("the order was %v", order)
	}
}

func TestSchedulerDropsTreesHoweverTheyEnd(t *testing.T) {
	var ended []runtime.Machine
	s := host.Scheduler{OnEnd: func(m runtime.Machine) { ended = append(ended, m) }}
	all := addPuppets(&s, 3, runtime.Never)
	stillborn := newPuppet(0)
	stillborn.Context.OnEnter = stillborn.Stop
	s.Add(stillborn)
	wantError(t, runtime.SendTag(all[2], "succeed"), nil)
	all[0].Stop()
	s.Advance(0)
	s.Advance(0)
	if want := []runtime.Machine{all[0], all[2], stillborn}; !slices.Equal(ended, want) || s.Len() != 1 {
		t.Errorf("%d trees ended and %d are held, want 3, in order, and 1", len(ended), s.Len())
	}
}

func TestOnEndMayAddAndRemove(t *testing.T) {
	var s host.Scheduler
	all := addPuppets(&s, 3, 2*second)
	calls := 0
	s.OnEnd = func(m runtime.Machine) {
		calls++
		s.Remove(all[1])
		s.Add(m)
		s.Add(all[2])
		wantEqual(t, "Next", s.Next(), 2*second)
	}
	for _, p := range all {
		p.Stop()
	}
	s.Advance(second)
	s.Advance(2 * second)
	wantEqual(t, "the number of calls", calls, 1)
	wantDeltas(t, all[0], 2*second)
	wantDeltas(t, all[2], 2*second)
}

func TestAPanicInOnEndLosesNoTree(t *testing.T) {
	calls := 0
	s := host.Scheduler{OnEnd: func(runtime.Machine) {
		if calls++; calls == 1 {
			explode()
		}
	}}
	for _, p := range addPuppets(&s, 2, 0) {
		p.Stop()
	}
	wantPanic(t, errTest.Error(), func() { s.Advance(0) })
	s.Advance(0)
	wantEqual(t, "the number of calls", calls, 2)
}

func TestSchedulerRefusesMisuse(t *testing.T) {
	var s host.Scheduler
	p := addPuppets(&s, 1, 0)[0]
	p.Context.OnTick = func() { s.Advance(second) }
	if s.Advance(second); !strings.Contains(fmt.Sprint(p.Err()), "from one of its own trees") {
		t.Errorf("a nested Advance left the cause %v", p.Err())
	}
	copies := slices.Clone(func() []testtrees.Puppet {
		originals := []testtrees.Puppet{{Context: &testtrees.Script{}}}
		originals[0].Start()
		return originals
	}())
	wantPanic(t, "copied", func() { s.Add(&copies[0]) })
	wantEqual(t, "Len", s.Len(), 0)
}

func wantPanic(t *testing.T, text string, f func()) {
	t.Helper()
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, text) {
			t.Errorf("the panic was %q, want it to hold %q", got, text)
		}
	}()
	f()
}
