package sttemporal_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees/edited"
)

func newReplayer(t testing.TB, function any) worker.WorkflowReplayer {
	replayer, err := worker.NewWorkflowReplayerWithOptions(worker.WorkflowReplayerOptions{DisableDeadlockDetection: true})
	if err != nil {
		t.Fatal(err)
	}
	replayer.RegisterWorkflowWithOptions(function, workflow.RegisterOptions{Name: "Batch"})
	replayer.RegisterWorkflowWithOptions(function, workflow.RegisterOptions{Name: "Saga"})
	return replayer
}

// The files are the runs of one workflow on a real server. Users hold such histories, so they must always replay.
func TestRecordedHistoriesReplay(t *testing.T) {
	files, _ := filepath.Glob("testdata/version1/*.json")
	if len(files) < 2 {
		t.Fatalf("the histories are missing: %v", files)
	}
	for _, file := range files {
		for name, function := range map[string]any{"the same tree": testtrees.BatchWorkflow, "an edit behind GetVersion": edited.Workflow} {
			if err := newReplayer(t, function).ReplayWorkflowHistoryFromJSONFile(quiet, file); err != nil {
				t.Errorf("%s, with %s: %v", file, name, err)
			}
		}
	}
}

// The SDK compares commands, and not their arguments, so it would miss a change in the seed or in a payload.
func TestAReplayEndsWithTheRecordedData(t *testing.T) {
	for file, want := range map[string]testtrees.Tally{
		"run1.json": {Number: 7, Lot: 692, Square: 488601, Items: []int{1}, Total: 0},
		"run2.json": {Number: 7, Lot: 692, Square: 488601, Items: []int{1, 2}, Total: 4},
	} {
		var got testtrees.Tally
		replayer := newReplayer(t, func(ctx workflow.Context, in sttemporal.Input[testtrees.Tally]) (_ testtrees.Tally, err error) {
			got, err = testtrees.BatchWorkflow(ctx, in)
			return got, err
		})
		if err := replayer.ReplayWorkflowHistoryFromJSONFile(quiet, "testdata/version1/"+file); err != nil {
			t.Error(err)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s ends with %+v, want %+v", file, got, want)
		}
	}
}

// Each directory has the runs of one version of the host's rules. Version 1 accepted a late signal, for example.
func TestRunsReplayByTheRulesThatTheyBeganWith(t *testing.T) {
	files, _ := filepath.Glob("testdata/version*/saga/*.json")
	if len(files) < 22 {
		t.Fatalf("the histories are missing: %v", files)
	}
	for _, file := range files {
		t.Run(file, func(t *testing.T) { replaysToItsEnd(t, readHistory(t, file), sagaWorkflow) })
	}
}

func TestACheckpointOfTheFirstReleaseStartsANewRun(t *testing.T) {
	b := newBench(t, "Saga")
	start := readHistory(t, "testdata/version1/saga/backlog2.json").Events[0]
	decode(t, start.GetWorkflowExecutionStartedEventAttributes().GetInput(), &b.input)
	b.SetStartTime(start.GetEventTime().AsTime())
	if before, after := b.input.Data.Count, b.result().Count; before == after || after != 3 {
		t.Errorf("of 3 signals, the first run took %d and both took %d", before, after)
	}
}

func readHistory(t *testing.T, file string) *history.History {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	h, err := client.HistoryFromJSON(bytes.NewReader(data), client.HistoryJSONOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func decode(t testing.TB, payloads *common.Payloads, value any) {
	if err := converter.GetDefaultDataConverter().FromPayloads(payloads, value); err != nil {
		t.Fatal(err)
	}
}

// replaysToItsEnd checks that a closed run ends in the same way, and with the same data, which the SDK does not.
func replaysToItsEnd(t testing.TB, h *history.History, function sagaFunction) {
	t.Helper()
	var got testtrees.Diary
	end := errors.New("it did not end")
	replayer := newReplayer(t, func(ctx workflow.Context, in input) (testtrees.Diary, error) {
		got, end = function(ctx, in)
		return got, end
	})
	if err := replayer.ReplayWorkflowHistory(quiet, h); err != nil {
		t.Fatal(err)
	}
	last, want, sameEnd := h.Events[len(h.Events)-1], input{}, false
	switch last.GetEventType() {
	case enums.EVENT_TYPE_WORKFLOW_EXECUTION_COMPLETED:
		decode(t, last.GetWorkflowExecutionCompletedEventAttributes().GetResult(), &want.Data)
		sameEnd = end == nil
	case enums.EVENT_TYPE_WORKFLOW_EXECUTION_CONTINUED_AS_NEW:
		decode(t, last.GetWorkflowExecutionContinuedAsNewEventAttributes().GetInput(), &want)
		sameEnd = workflow.IsContinueAsNewError(end)
	case enums.EVENT_TYPE_WORKFLOW_EXECUTION_CANCELED:
		want.Data, sameEnd = got, temporal.IsCanceledError(end)
	}
	if !sameEnd || !reflect.DeepEqual(got, want.Data) {
		t.Errorf("the replay ends with %+v, %v; the history with %v, %+v", got, end, last.GetEventType(), want.Data)
	}
}

func TestAReplayFindsACarelessEdit(t *testing.T) {
	err := newReplayer(t, edited.Careless).ReplayWorkflowHistoryFromJSONFile(quiet, "testdata/version1/run1.json")
	if err == nil || !strings.Contains(err.Error(), "TMPRL1100") {
		t.Errorf("want the SDK's error for a replay that differs, got %v", err)
	}
}
