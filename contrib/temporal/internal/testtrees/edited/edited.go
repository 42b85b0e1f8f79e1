// Package edited is a later release of the tree Batch.
package edited

import (
	"go.temporal.io/sdk/workflow"

	st "github.com/stgen/stgen/annotations"
	sttemporal "github.com/stgen/stgen/contrib/temporal"
	before "github.com/stgen/stgen/contrib/temporal/internal/testtrees"
	"github.com/stgen/stgen/runtime"
)

//go:generate go tool stgen

// Tally has not changed.
type Tally = before.Tally

// The first two states are gone, Open has become Waiting, and the total is negative.
//
//stgen:tree Batch
func batch(t *Tally) {
	st.GlobalTask(before.Collect{}, st.OnlyOnEvents)
	st.OnEvent[before.Item]().Stay()
	st.State("Waiting", func() {
		st.OnTag("close").Do(func(*runtime.Context) { t.Total = -len(t.Items) }).SucceedTree()
	})
}

// Workflow keeps the old tree for the runs that began with it.
func Workflow(ctx workflow.Context, in sttemporal.Input[Tally]) (Tally, error) {
	var tree runtime.Machine = before.NewBatch(&in.Data)
	options := before.BatchOptions
	if workflow.GetVersion(ctx, "waiting", workflow.DefaultVersion, 1) == 1 {
		tree = NewBatch(&in.Data)
		options.Snapshot.Rename = map[string]string{"Open": "Waiting"}
		options.Snapshot.Lenient = true
	}
	err := sttemporal.Run(before.WithTimeout(ctx), tree, &in, options)
	return in.Data, err
}

// Careless swaps the tree under the runs that are open.
func Careless(ctx workflow.Context, in sttemporal.Input[Tally]) (Tally, error) {
	err := sttemporal.Run(ctx, NewBatch(&in.Data), &in, before.BatchOptions)
	return in.Data, err
}
