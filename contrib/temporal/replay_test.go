package sttemporal_test

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees/edited"
)

func newReplayer(t *testing.T, function any) worker.WorkflowReplayer {
	replayer, err := worker.NewWorkflowReplayerWithOptions(worker.WorkflowReplayerOptions{DisableDeadlockDetection: true})
	if err != nil {
		t.Fatal(err)
	}
	replayer.RegisterWorkflowWithOptions(function, workflow.RegisterOptions{Name: "Batch"})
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

func TestAReplayFindsACarelessEdit(t *testing.T) {
	err := newReplayer(t, edited.Careless).ReplayWorkflowHistoryFromJSONFile(quiet, "testdata/version1/run1.json")
	if err == nil || !strings.Contains(err.Error(), "TMPRL1100") {
		t.Errorf("want the SDK's error for a replay that differs, got %v", err)
	}
}
