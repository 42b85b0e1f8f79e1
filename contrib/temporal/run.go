package sttemporal

import (
	"encoding/json"
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot"
)

// The names by which clients reach a workflow that calls [Run].
const (
	// EventSignal takes an [Event]. All events share one name, because Temporal keeps no order between names.
	EventSignal = "stgen.event"
	// ContinueSignal takes nothing, and has the workflow continue as new as soon as it can.
	ContinueSignal = "stgen.continue"
	// StateQuery takes nothing, and gives a [State].
	StateQuery = "stgen.state"
)

// Input is the only argument of a workflow that calls [Run].
type Input[T any] struct {
	// Data is the caller's own. It goes on to the next run as it then stands, so it is the place for whatever the tree
	// changes in its context, which no snapshot holds. It is encoded like any argument of a workflow, so its
	// unexported fields are zero in the next run.
	Data T `json:"data"`
	// Checkpoint is set by Run for the next run. Leave it empty to start the tree.
	Checkpoint json.RawMessage `json:"checkpoint,omitempty"`
}

// Options may be zero. A running workflow's replay depends on them as it does on the tree.
type Options struct {
	// MinTimer is the shortest durable timer, and so the frame time of a tree that wants every frame.
	// If it is not positive, it is a second.
	MinTimer time.Duration
	// ContinueAfter, if positive, has a run continue as new once its history has this many events, even if the server
	// has not suggested it. With 1 it continues whenever it can, which tests that the tree can be saved.
	ContinueAfter int
	// Snapshot is used to save and restore the tree. Signals may carry its Events, beside the types that the
	// definition names.
	Snapshot snapshot.Options
}

// Run starts a new tree, or restores it from in.Checkpoint, and ticks it by the workflow's clock until it ends.
// A workflow calls it once, with its own argument, and returns its error, which is:
//
//   - the tree's Err, which is nil unless it failed;
//   - ctx's error, if the workflow was cancelled and the tree therefore stopped;
//   - one that continues the workflow as new: see [workflow.IsContinueAsNewError].
//
// Run panics for what only a change of code can mend, such as a tree that needs a goroutine or cannot be saved or
// restored. By default Temporal then keeps the workflow as it is, and tries again until a worker can go on.
func Run[T any](ctx workflow.Context, tree runtime.Machine, in *Input[T], o Options) error {
	if tree == nil || in == nil {
		panic("sttemporal: Run needs a tree and the workflow's Input, and was given nil")
	}
	h := newHost(ctx, tree, o)
	defer tree.SetWake(nil)
	if err := workflow.SetQueryHandler(ctx, StateQuery, h.state); err != nil {
		return err
	}
	rules := h.chooseRules()
	if len(in.Checkpoint) == 0 || string(in.Checkpoint) == "null" {
		h.start()
	} else {
		h.restore(in.Checkpoint)
	}
	if !h.loop(rules) {
		return h.end()
	}
	next := Input[T]{Checkpoint: h.save()}
	next.Data = in.Data // after the save, since a Persist may write to it
	return workflow.NewContinueAsNewError(withOwnOptions(ctx), workflow.GetInfo(ctx).WorkflowType.Name, next)
}

// withOwnOptions undoes the options for child workflows, which the SDK would apply to the next run too.
func withOwnOptions(ctx workflow.Context) workflow.Context {
	info := workflow.GetInfo(ctx)
	ctx = workflow.WithWorkflowTaskQueue(ctx, info.TaskQueueName)
	ctx = workflow.WithWorkflowRunTimeout(ctx, info.WorkflowRunTimeout)
	return workflow.WithWorkflowTaskTimeout(ctx, info.WorkflowTaskTimeout)
}
