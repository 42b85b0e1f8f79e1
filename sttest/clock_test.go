package sttest_test

import (
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest"
	"github.com/stgen/stgen/sttest/internal/testtrees"
)

func TestClockTimeBeginsNowAndGoesOnThroughPausesAndRestarts(t *testing.T) {
	tree := testtrees.NewAlarm(time.Now().Add(50 * time.Minute))
	run := sttest.Start(t, tree)
	run.Advance(10 * time.Minute)
	tree.Restart()
	tree.Pause()
	run.Tick(20 * time.Minute)
	tree.Resume()
	if left := tree.NextTick(); left > 20*time.Minute || left < 19*time.Minute {
		t.Errorf("%v are left, want just under 20m", left)
	}
}

func TestAnEpochOfTheTestsOwnIsKept(t *testing.T) {
	nine := time.Date(2001, 2, 3, 9, 0, 0, 0, time.UTC)
	tree := testtrees.NewAlarm(nine.Add(time.Minute))
	runtime.SetEpoch(tree, nine)
	sttest.Start(t, tree)
	if left := tree.NextTick(); left != time.Minute {
		t.Errorf("%v are left, want 1m", left)
	}
}
