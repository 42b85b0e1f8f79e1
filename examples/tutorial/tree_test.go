package main

import (
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest"
)

func TestChargesFirstIfFlat(t *testing.T) {
	run := sttest.Start(t, NewCleaner(&Robot{Battery: 5, Dirt: 50}, DefaultCleanerParams()))
	run.UntilEnd(runtime.Succeeded, time.Minute)
	run.ExpectSequence(CleanerStateDock, CleanerStateClean)
}
