package sttemporal_test

import (
	"testing"
	"time"

	"go.temporal.io/sdk/workflow"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
)

func parcelWorkflow(ctx workflow.Context, in input) (testtrees.Diary, error) {
	tree := testtrees.NewParcel(&in.Data)
	err := workflow.SetUpdateHandler(ctx, "add", func(ctx workflow.Context, n int) error {
		return sttemporal.Fire(ctx, tree, testtrees.Add{N: n})
	})
	if err == nil {
		err = sttemporal.Run(workflow.WithStartToCloseTimeout(ctx, time.Hour), tree, &in, sttemporal.Options{ContinueAfter: 1})
	}
	return in.Data, err
}

func TestServerCarriesRegionsAndWhatWaitsInThemToTheNextRun(t *testing.T) {
	t.Parallel()
	s := &saga{server: connect(t), function: parcelWorkflow}
	s.work(map[string]any{"Saga": parcelWorkflow}, map[string]any{"Echo": echo})
	s.run = s.start("parcel", "Saga", input{})
	s.firstRun = s.run.GetRunID()

	s.signal(event(testtrees.Add{N: 1}))
	s.ask(s.run, func(state sttemporal.State) bool { return state.Deferred == 1 })
	s.check(s.update("add", 2))
	s.signal(event(testtrees.Work{Name: "van"}), tag("unheard"))
	const leaves = "Items.Unpaid Depot.Lock.Ask"
	equal(t, "state", []sttemporal.State{s.ask(s.run, func(state sttemporal.State) bool { return state.Dropped > 0 })}, sttemporal.State{
		Path: "Root", Leaves: leaves, Status: "Running", Deferred: 2,
		Dropped: 1, LastDropped: `an event tagged "unheard": no transition took it in ` + leaves,
	})

	before := len(s.runs())
	for s.hurry(); len(s.runs()) == before; {
		time.Sleep(50 * time.Millisecond)
	}
	s.signal(tag("paid"), tag("key"))
	equal(t, "notes", s.result().Notes, "item 1", "item 2", "sent by van")
}
