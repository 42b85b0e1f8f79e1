package nodes_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes/internal/testtrees"
)

func TestDelaySucceedsWhenItsTimeHasCome(t *testing.T) {
	w := newWaiter(testtrees.Wait{Duration: 5 * time.Second})
	w.Start()
	wantNextTick(t, w, 5*time.Second)
	w.Params.Duration = time.Hour // too late to count
	w.Tick(5*time.Second - 1)
	wantNextTick(t, w, 1)
	w.Tick(1)
	wantEnd(t, w, runtime.Succeeded, nil)
}

func TestDelayOfNothingSucceedsOnItsFirstTick(t *testing.T) {
	for _, wait := range []testtrees.Wait{{}, {Duration: -time.Second}, {Duration: -runtime.Never, Deviation: time.Hour}} {
		for range 20 {
			w := newWaiter(wait)
			w.Start()
			wantEnd(t, w, runtime.Running, nil)
			wantNextTick(t, w, 0)
			w.Tick(0)
			wantEnd(t, w, runtime.Succeeded, nil)
		}
	}
}

func TestEndlessDelayNeverFinishes(t *testing.T) {
	for _, wait := range []testtrees.Wait{{Forever: true}, {Duration: runtime.Never}} {
		w := newWaiter(wait)
		w.Start()
		w.Tick(time.Hour)
		wantNextTick(t, w, runtime.Never)
		w.Tick(runtime.Never)
		wantEnd(t, w, runtime.Running, nil)
	}
}

func TestDelayDeviatesBothWays(t *testing.T) {
	draw := func(wait testtrees.Wait) (all []time.Duration) {
		w := newWaiter(wait)
		w.Seed(1)
		for range 200 {
			w.Restart()
			all = append(all, w.NextTick())
		}
		slices.Sort(all)
		return slices.Compact(all)
	}
	if got, want := draw(testtrees.Wait{Duration: 10, Deviation: 2}), []time.Duration{8, 9, 10, 11, 12}; !slices.Equal(got, want) {
		t.Errorf("10ns give or take 2ns gave %v, want %v", got, want)
	}
	if got := draw(testtrees.Wait{Duration: runtime.Never, Deviation: runtime.Never}); got[0] <= 0 || got[len(got)-1] != runtime.Never {
		t.Errorf("the longest delay and deviation gave %v to %v, want no overflow", got[0], got[len(got)-1])
	}
}

func TestDelayCountsTheTickThatPassedItOver(t *testing.T) {
	o := testtrees.NewOvertaker()
	o.Start()
	o.Tick(time.Second)
	wantNextTick(t, o, 0)
	o.Tick(time.Second)
	wantNextTick(t, o, time.Second)
}

func TestDelayGoesOnAfterARestore(t *testing.T) {
	wait := testtrees.Wait{Duration: time.Minute, Deviation: 10 * time.Second}
	saved, restored := newWaiter(wait), newWaiter(wait)
	saved.Start()
	saved.Tick(20 * time.Second)
	reload(t, saved, restored, 0)
	wantNextTick(t, restored, saved.NextTick())
	restored.Tick(saved.NextTick())
	wantEnd(t, restored, runtime.Succeeded, nil)
}
