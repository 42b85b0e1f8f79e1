package sttemporal_test

import (
	"testing"
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/stgen/stgen/runtime"
)

func TestAsyncIsRefused(t *testing.T) {
	newBench(t, "Asyncer").failsWith("the tree Asyncer, in Fetch: nodes.Async and Handle.Context need goroutines")
}

func TestWhatCannotWorkSaysSo(t *testing.T) {
	for trigger, want := range map[string]string{
		"async":     "in Nested: nodes.Async and Handle.Context need goroutines",
		"context":   "in Keen: nodes.Async and Handle.Context need goroutines",
		"goroutine": "in Rogue: a goroutine has sent an event or used a handle",
		"pointer":   "in Hoard: cannot continue as new: snapshot: cannot save Unfit: Hoard: variable kept",
	} {
		t.Run(trigger, func(t *testing.T) {
			b := newBench(t, "Unfit")
			b.options.ContinueAfter = 1
			b.SetCurrentHistoryLength(1)
			b.signal(time.Second, tag(trigger))
			b.failsWith(want)
		})
	}
}

func TestARunningTreeIsRefused(t *testing.T) {
	b := newBench(t, "Desk")
	b.prepare = func(ctx workflow.Context, tree runtime.Machine) workflow.Context {
		tree.Start()
		return ctx
	}
	b.failsWith("Desk is running already")
}

func TestABadCheckpointIsRefused(t *testing.T) {
	for checkpoint, want := range map[string]string{
		`[]`:                         "Input.Checkpoint is damaged",
		`{"version": 2}`:             "has version 2, and this release reads 1",
		`{"version": 1, "tree": {}}`: "cannot restore Desk",
	} {
		b := newBench(t, "Desk")
		b.input.Checkpoint = []byte(checkpoint)
		b.failsWith(want)
	}
}
