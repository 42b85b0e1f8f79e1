package sttemporal_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"go.temporal.io/api/temporalproto"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/workflow"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees/edited"
)

var record = flag.String("record", "", "write histories for testdata to this new `directory`")

var squares = map[string]any{"Square": square}

func TestServerLosesNoSignalToContinueAsNew(t *testing.T) {
	t.Parallel()
	s := connect(t)
	run := s.start("flood", "Batch", sttemporal.Input[testtrees.Tally]{})
	var want []int
	flood := func(n int) {
		for range n {
			s.send(run, item(len(want)))
			want = append(want, len(want))
		}
	}
	flood(80) // more than the queue holds, in one workflow task
	s.work(map[string]any{"Batch": testtrees.BatchWorkflow}, squares)
	s.await(run, "Open")
	flood(40) // these race with the ends of runs
	s.send(run, tag("close"))
	var got testtrees.Tally
	s.check(run.Get(s.ctx, &got))
	equal(t, "items", got.Items, want...)
}

func TestServerWaitsForACancelledActivity(t *testing.T) {
	t.Parallel()
	s := connect(t)
	begun, cleaned := make(chan bool, 1), atomic.Bool{}
	s.work(map[string]any{"Desk": func(ctx workflow.Context, in input) error {
		ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{StartToCloseTimeout: time.Hour, WaitForCancellation: true})
		return sttemporal.Run(ctx, testtrees.NewDesk(&in.Data), &in, sttemporal.Options{})
	}}, map[string]any{"Echo": func(ctx context.Context, _ string) error {
		for begun <- true; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
			activity.RecordHeartbeat(ctx)
		}
		cleaned.Store(true)
		return ctx.Err()
	}})
	run := s.start("desk", "Desk", input{})
	s.send(run, event(testtrees.Work{}))
	select {
	case <-begun:
	case <-s.ctx.Done():
		t.Fatal("the activity did not begin")
	}
	s.send(run, tag("end"))
	s.check(run.Get(s.ctx, nil))
	if !cleaned.Load() {
		t.Error("the workflow ended before its activity")
	}
}

func TestServerMovesAWorkflowToAnEditedTree(t *testing.T) {
	t.Parallel()
	s := connect(t)
	stop := s.work(map[string]any{"Batch": testtrees.BatchWorkflow}, squares)
	run := s.start("edited", "Batch", sttemporal.Input[testtrees.Tally]{})
	s.send(run, item(1))
	s.await(run, "Open")
	stop()

	s.work(map[string]any{"Batch": edited.Workflow}, squares)
	s.check(s.SignalWorkflow(s.ctx, run.GetID(), "", sttemporal.ContinueSignal, nil))
	s.await(run, "Waiting")
	s.send(run, item(2), tag("close"))
	var got testtrees.Tally
	s.check(run.Get(s.ctx, &got))
	if got.Total != -2 {
		t.Errorf("the result is %+v", got)
	}
}

func TestServerRecordsHistories(t *testing.T) {
	if *record == "" {
		t.Skip("this needs -record")
	}
	s := connect(t)
	s.work(map[string]any{"Batch": testtrees.BatchWorkflow}, squares)
	run := s.start("recorded", "Batch", sttemporal.Input[testtrees.Tally]{Data: testtrees.Tally{Number: 7}})
	first := run.GetRunID()
	s.await(run, "Draw")
	s.send(run, item(1))
	s.await(run, "Open")
	s.send(run, item(2), tag("close"))
	s.check(run.Get(s.ctx, nil))
	s.record(*record, "run", run.GetID(), first)
}

// record writes the histories of a workflow's runs to numbered files.
func (s *server) record(directory, name, id, firstRun string) {
	s.check(os.MkdirAll(directory, 0o755))
	for i, h := range s.histories(id, firstRun) {
		for _, e := range h.Events {
			if task := e.GetWorkflowTaskScheduledEventAttributes(); task != nil {
				task.TaskQueue = nil // a sticky queue has the machine's name
			}
		}
		data, err := temporalproto.CustomJSONMarshalOptions{}.Marshal(h)
		s.check(err)
		s.check(os.WriteFile(filepath.Join(directory, fmt.Sprintf("%s%d.json", name, i+1)), append(data, '\n'), 0o644))
	}
}
