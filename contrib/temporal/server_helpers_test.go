package sttemporal_test

import (
	"context"
	"flag"
	"sync"
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	sdklog "go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
)

var address = flag.String("server", "", "the `host:port` of a Temporal server for the tests that need one; .ci/temporal sets it")

// server is a client with a task queue of its own.
type server struct {
	client.Client
	t     testing.TB
	ctx   context.Context
	queue string
	log   *logbook // of its workers
}

func dial(logger sdklog.Logger) (client.Client, error) {
	return client.Dial(client.Options{HostPort: *address, Logger: logger, Identity: "test"})
}

func connect(t testing.TB) *server {
	if *address == "" {
		t.Skip("this needs a server: run .ci/temporal")
	}
	log := new(logbook)
	c, err := dial(log.logger())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	return &server{Client: c, t: t, ctx: ctx, log: log, queue: t.Name() + time.Now().Format("-150405.000000")}
}

func (s *server) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func newWorker(c client.Client, queue string, workflows, activities map[string]any) worker.Worker {
	w := worker.New(c, queue, worker.Options{
		LocalActivityWorkerOnly:      len(activities) == 0,
		DeadlockDetectionTimeout:     patience,
		StickyScheduleToStartTimeout: 2 * time.Second,
		MaxHeartbeatThrottleInterval: 200 * time.Millisecond,
	})
	for name, function := range workflows {
		w.RegisterWorkflowWithOptions(function, workflow.RegisterOptions{Name: name})
	}
	for name, function := range activities {
		w.RegisterActivityWithOptions(function, activity.RegisterOptions{Name: name})
	}
	return w
}

// work starts a worker in this process.
func (s *server) work(workflows, activities map[string]any) (stop func()) {
	w := newWorker(s.Client, s.queue, workflows, activities)
	s.check(w.Start())
	stop = sync.OnceFunc(w.Stop)
	s.t.Cleanup(stop)
	return stop
}

func (s *server) start(id, name string, input any) client.WorkflowRun {
	s.t.Helper()
	run, err := s.ExecuteWorkflow(s.ctx, client.StartWorkflowOptions{ID: s.queue + "/" + id, TaskQueue: s.queue}, name, input)
	s.check(err)
	return run
}

func (s *server) send(run client.WorkflowRun, events ...any) {
	s.t.Helper()
	for _, e := range events {
		s.check(s.SignalWorkflow(s.ctx, run.GetID(), "", sttemporal.EventSignal, e))
	}
}

// await asks until the tree is in a state.
func (s *server) await(run client.WorkflowRun, path string) {
	s.t.Helper()
	s.ask(run, func(state sttemporal.State) bool { return state.Path == path })
}

// ask repeats the query until the answer will do. A query may time out while its worker changes.
func (s *server) ask(run client.WorkflowRun, willDo func(sttemporal.State) bool) sttemporal.State {
	s.t.Helper()
	for {
		var state sttemporal.State
		answer, err := s.QueryWorkflow(s.ctx, run.GetID(), "", sttemporal.StateQuery)
		if err == nil && answer.Get(&state) == nil && willDo(state) {
			return state
		}
		if s.ctx.Err() != nil {
			s.t.Fatalf("%s stays at %+v, %v", run.GetID(), state, err)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// histories returns those of a workflow's runs, from the given one on.
func (s *server) histories(id, runID string) (runs []*history.History) {
	for runID != "" {
		h := new(history.History)
		for events := s.GetWorkflowHistory(s.ctx, id, runID, false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
			e, err := events.Next()
			s.check(err)
			h.Events = append(h.Events, e)
			runID = e.GetWorkflowExecutionContinuedAsNewEventAttributes().GetNewExecutionRunId()
		}
		runs = append(runs, h)
	}
	return runs
}
