package sttemporal_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
)

// nextInput waits for the first run to continue as new, and returns what it hands on.
func (s *saga) nextInput() (in input) {
	last := s.until(enums.EVENT_TYPE_WORKFLOW_EXECUTION_CONTINUED_AS_NEW)
	decode(s.t, last.GetWorkflowExecutionContinuedAsNewEventAttributes().GetInput(), &in)
	return in
}

// heavy are signals that together pass the server's limit for a payload, 2 MiB.
func heavy() []any {
	return slices.Repeat([]any{sttemporal.Event{Origin: strings.Repeat("x", 100_000), Payload: testtrees.Work{}}}, 25)
}

func TestServerHandlesABacklogBeforeItContinues(t *testing.T) {
	t.Parallel()
	s := connect(t).startSaga("backlog", testtrees.Diary{})
	s.signal(heavy()...)
	s.signal(event(testtrees.Work{}))
	s.hurry()
	if next := s.startWork().nextInput(); next.Data.Count != 26 || len(next.Checkpoint) > 2000 {
		t.Errorf("the run took %d of 26 signals, and its checkpoint has %d bytes", next.Data.Count, len(next.Checkpoint))
	}
	s.await(s.run, "Charge")
	s.signal(tag("cancel"))
	equal(t, "notes", s.result().Notes, "refunded")
}

func TestServerStartsFewActivitiesForALongBacklog(t *testing.T) {
	t.Parallel()
	s := connect(t).startSaga("burst", testtrees.Diary{})
	s.signal(slices.Repeat([]any{event(testtrees.Work{})}, 120)...)
	s.signal(event(testtrees.Work{Name: "last"}))
	s.startWork().await(s.run, "Charge")
	s.signal(tag("end"))
	count := s.result().Count
	scheduled := slices.DeleteFunc(s.runs()[0].Events, func(e *history.HistoryEvent) bool {
		return e.GetEventType() != enums.EVENT_TYPE_ACTIVITY_TASK_SCHEDULED
	})
	var last string
	decode(t, scheduled[len(scheduled)-1].GetActivityTaskScheduledEventAttributes().GetInput(), &last)
	if count != 121 || len(scheduled) != 101 || last != "last" {
		t.Errorf("%d signals started %d activities, the last for %q", count, len(scheduled), last)
	}
}

func TestServerKeepsAPausedTreesBacklogInItsRun(t *testing.T) {
	t.Parallel()
	s := connect(t).startSaga("paused", testtrees.Diary{}).startWork()
	s.await(s.run, "Offer")
	s.check(s.update("pause"))
	s.signal(heavy()...)
	s.hurry()
	s.ask(s.run, func(state sttemporal.State) bool { return strings.Contains(state.Waiting, "paused") })
	s.check(s.update("resume"))
	if count := s.nextInput().Data.Count; count != 25 {
		t.Errorf("the run took %d of 25 signals", count)
	}
}

func TestServerRefusesWaitingBytesThatAreNotJSON(t *testing.T) {
	t.Parallel()
	s := connect(t).startSaga("bytes", testtrees.Diary{}).startWork()
	s.await(s.run, "Offer")
	s.check(s.update("pause"))
	s.signal([]byte("{no"), []byte{}, []byte(`{"tag": "accept"}`))
	s.hurry()
	s.nextInput()
	mentions(t, "Refused", s.state().Refused, "not JSON")
	s.check(s.update("resume"))
	equal(t, "notes", s.result().Notes, "accepted")
}

func TestServerRetriesFromTheLastContinueWithExportedFieldsOnly(t *testing.T) {
	t.Parallel()
	type data struct {
		Diary  testtrees.Diary
		hidden int
	}
	s := connect(t)
	s.work(map[string]any{"Saga": func(ctx workflow.Context, in sttemporal.Input[data]) ([]int, error) {
		if workflow.GetInfo(ctx).Attempt > 1 {
			return []int{in.Data.Diary.Count, in.Data.hidden}, nil
		}
		in.Data.hidden++
		err := sttemporal.Run(ctx, testtrees.NewSaga(&in.Data.Diary), &in, sttemporal.Options{})
		if err == nil {
			err = errors.New("try again")
		}
		return nil, err
	}}, nil)
	options := client.StartWorkflowOptions{ID: s.queue, TaskQueue: s.queue, RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 2}}
	run, err := s.ExecuteWorkflow(s.ctx, options, "Saga", sttemporal.Input[data]{Data: data{Diary: testtrees.Diary{Timeout: time.Hour}}})
	s.check(err)
	g := &saga{server: s, run: run, firstRun: run.GetRunID()}
	g.signal(event(testtrees.Add{}))
	g.hurry()
	g.nextInput()
	g.signal(event(testtrees.Add{}), tag("end"))
	var got []int
	s.check(run.Get(s.ctx, &got))
	equal(t, "the count and the hidden field at the retry", got, 1, 0)
}
