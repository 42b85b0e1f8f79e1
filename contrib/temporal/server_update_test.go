package sttemporal_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
)

func TestServerContinuesAWorkflowThatGetsOnlyUpdates(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		update        string
		continueAfter int
	}{{"fire", 1}, {"fire", 20}, {"send", 1}, {"send", 20}, {"count", 20}} {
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
	for _, update := range []string{"fire", "count"} {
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

func TestServerTakesAnUpdateInARunsFirstTask(t *testing.T) {
	t.Parallel()
	s := &saga{server: connect(t), function: sagaWorkflow}
	s.startWork()
	start := s.NewWithStartWorkflowOperation(client.StartWorkflowOptions{
		ID: s.queue, TaskQueue: s.queue, WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_FAIL,
	}, "Saga", input{Data: testtrees.Diary{Timeout: time.Hour}})
	update, err := s.UpdateWithStartWorkflow(s.ctx, client.UpdateWithStartWorkflowOptions{
		StartWorkflowOperation: start,
		UpdateOptions:          client.UpdateWorkflowOptions{UpdateName: "fire", WaitForStage: client.WorkflowUpdateStageCompleted},
	})
	s.check(err)
	s.check(update.Get(s.ctx, nil))
	s.run, err = start.Get(s.ctx)
	s.check(err)
	s.firstRun = s.run.GetRunID()

	// The server delays a run that follows another at once, so these reach the first task of each.
	for range 4 {
		s.hurry()
		s.check(s.update("fire"))
		s.check(s.update("fire"))
	}
	s.check(s.update("tag", "accept"))
	if d := s.result(); d.Count != 9 || len(s.runs()) < 3 {
		t.Errorf("%d runs gave %+v", len(s.runs()), d)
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
