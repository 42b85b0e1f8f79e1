package sttemporal_test

import (
	"fmt"
	"sync"
	"testing"

	"go.temporal.io/sdk/client"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
)

func TestServerContinuesAWorkflowThatGetsOnlyUpdates(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		update        string
		continueAfter int
	}{{"send", 1}, {"send", 20}, {"count", 20}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			s := connect(t).startSaga("updates", testtrees.Diary{ContinueAfter: c.continueAfter}).startWork()
			s.await(s.run, "Offer")
			sent := 0
			for ; len(s.runs()) == 1 && sent < 10; sent++ {
				s.check(s.update(c.update))
			}
			if count := s.nextInput().Data.Count; sent == 10 || count != sent {
				t.Errorf("the first run counted %d of %d updates", count, sent)
			}
		})
	}
}

// .ci/temporal has the server allow 40 updates in a run.
func TestServerTakesMoreUpdatesThanARunMayHave(t *testing.T) {
	t.Parallel()
	for _, update := range []string{"count"} {
		t.Run(update, func(t *testing.T) {
			t.Parallel()
			s := connect(t).startSaga("limit", testtrees.Diary{}).startWork()
			var clients sync.WaitGroup
			for range 3 {
				clients.Go(func() {
					for range 30 {
						if err := s.update(update); err != nil {
							t.Error(err)
							return
						}
					}
				})
			}
			clients.Wait()
			s.signal(tag("end"))
			if count, runs := s.result().Count, len(s.runs()); count != 90 || runs < 3 {
				t.Errorf("%d runs counted %d of 90 updates", runs, count)
			}
		})
	}
}

func TestServerSaysThatAHandlerKeepsARunOpen(t *testing.T) {
	t.Parallel()
	s := connect(t).startSaga("hang", testtrees.Diary{}).startWork()
	_, err := s.UpdateWorkflow(s.ctx, client.UpdateWorkflowOptions{
		WorkflowID: s.run.GetID(), UpdateName: "hang", WaitForStage: client.WorkflowUpdateStageAccepted,
	})
	s.check(err)
	const waiting = "for an update handler to return"
	states := []sttemporal.State{s.state()}
	s.hurry()
	states = append(states, s.state())
	s.signal(tag("end"))
	equal(t, "states", append(states, s.state()),
		sttemporal.State{Path: "Offer", Status: "Running"},
		sttemporal.State{Path: "Offer", Status: "Running", Waiting: waiting},
		sttemporal.State{Status: "Succeeded", Waiting: waiting})
	s.cancel()
	s.result()
}
