package sttemporal_test

import (
	"testing"
	"time"

	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/workflow"

	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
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

func TestCodeThatAReplaySkipsMayNotSend(t *testing.T) {
	for name, call := range map[string]func(*bench, workflow.Context, func() error){
		"a side effect": func(_ *bench, ctx workflow.Context, send func() error) {
			workflow.SideEffect(ctx, func(workflow.Context) any { return send() })
		},
		"a query": func(b *bench, ctx workflow.Context, send func() error) {
			_ = workflow.SetQueryHandler(ctx, "send", func() (bool, error) { return true, send() })
			b.RegisterDelayedCallback(func() { _, _ = b.QueryWorkflow("send") }, time.Second)
		},
		"a validator": func(b *bench, ctx workflow.Context, send func() error) {
			options := workflow.UpdateHandlerOptions{Validator: send}
			_ = workflow.SetUpdateHandlerWithOptions(ctx, "send", func(workflow.Context) error { return nil }, options)
			b.RegisterDelayedCallback(func() { b.UpdateWorkflow("send", "1", &testsuite.TestUpdateCallback{}) }, time.Second)
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, "Vigil")
			b.prepare = beside(func(ctx workflow.Context, tree runtime.Machine) {
				call(b, ctx, func() error { return runtime.SendTag(tree, "end") })
			})
			b.failsWith("which a replay cannot repeat")
		})
	}
}

func TestACallbackOfTheTestEnvironmentMaySend(t *testing.T) {
	b := newBench(t, "Vigil")
	b.prepare = func(ctx workflow.Context, tree runtime.Machine) workflow.Context {
		b.RegisterDelayedCallback(func() { _ = runtime.Send(tree, testtrees.Add{}) }, time.Second)
		return ctx
	}
	b.signal(time.Minute, tag("end"))
	if count := b.result().Count; count != 1 {
		t.Errorf("the count is %d", count)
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
