package sttemporal_test

import (
	"errors"
	"slices"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/workflow"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
	"github.com/stgen/stgen/runtime"
)

type sagaFunction = func(workflow.Context, input) (testtrees.Diary, error)

// sagaWorkflow runs a Saga, and offers updates that reach it in each way.
func sagaWorkflow(ctx workflow.Context, in input) (testtrees.Diary, error) {
	tree := testtrees.NewSaga(&in.Data)
	err := errors.Join(
		workflow.SetUpdateHandler(ctx, "fire", func(ctx workflow.Context) error { return sttemporal.Fire(ctx, tree, testtrees.Add{}) }),
		workflow.SetUpdateHandler(ctx, "tag", func(ctx workflow.Context, tag string) error { return sttemporal.FireTag(ctx, tree, tag) }),
		workflow.SetUpdateHandler(ctx, "send", func(workflow.Context) error { return runtime.Send(tree, testtrees.Add{}) }),
		workflow.SetUpdateHandler(ctx, "count", func(workflow.Context) error { in.Data.Count++; return nil }),
		workflow.SetUpdateHandler(ctx, "pause", func(workflow.Context) error { tree.Pause(); return nil }),
		workflow.SetUpdateHandler(ctx, "resume", func(workflow.Context) error { tree.Resume(); return nil }),
		workflow.SetUpdateHandler(ctx, "hang", func(ctx workflow.Context) error {
			return workflow.Await(ctx, func() bool { return false })
		}),
	)
	if err == nil {
		ctx = workflow.WithStartToCloseTimeout(ctx, time.Hour)
		err = sttemporal.Run(ctx, tree, &in, sttemporal.Options{ContinueAfter: in.Data.ContinueAfter})
	}
	return in.Data, err
}

// saga is a workflow on a server. No worker takes its activities: the test completes them.
type saga struct {
	*server
	run      client.WorkflowRun
	firstRun string
	function sagaFunction
	stopWork func()
}

// startSaga starts the workflow, and no worker.
func (s *server) startSaga(id string, d testtrees.Diary) *saga {
	if d.Timeout == 0 {
		d.Timeout = time.Hour
	}
	run := s.start(id, "Saga", input{Data: d})
	return &saga{server: s, run: run, firstRun: run.GetRunID(), function: sagaWorkflow}
}

func (s *saga) startWork() *saga {
	s.stopWork = s.work(map[string]any{"Saga": s.function}, nil)
	return s
}

func (s *saga) signal(events ...any) { s.send(s.run, events...) }

func (s *saga) hurry() {
	s.check(s.SignalWorkflow(s.ctx, s.run.GetID(), "", sttemporal.ContinueSignal, nil))
}

func (s *saga) cancel() { s.check(s.CancelWorkflow(s.ctx, s.run.GetID(), "")) }

func (s *saga) update(name string, args ...any) error {
	update, err := s.UpdateWorkflow(s.ctx, client.UpdateWorkflowOptions{
		WorkflowID: s.run.GetID(), UpdateName: name, Args: args, WaitForStage: client.WorkflowUpdateStageCompleted,
	})
	if err != nil {
		return err
	}
	return update.Get(s.ctx, nil)
}

func (s *saga) runs() []*history.History { return s.histories(s.run.GetID(), s.firstRun) }

// until waits for an event of a kind in the first run.
func (s *saga) until(kind enums.EventType) *history.HistoryEvent {
	for ; ; time.Sleep(50 * time.Millisecond) {
		events := s.runs()[0].Events
		if i := slices.IndexFunc(events, func(e *history.HistoryEvent) bool { return e.GetEventType() == kind }); i >= 0 {
			return events[i]
		}
	}
}

// result also checks that every run replays.
func (s *saga) result() (d testtrees.Diary) {
	s.t.Helper()
	s.check(s.run.Get(s.ctx, &d))
	s.replays()
	return d
}

func (s *saga) replays() {
	s.t.Helper()
	for _, h := range s.runs() {
		replaysToItsEnd(s.t, h, s.function)
	}
}

func (s *saga) state() sttemporal.State {
	return s.ask(s.run, func(sttemporal.State) bool { return true })
}

// outage has the steps happen in order while no worker runs, so that one workflow task brings them all.
// A step is "timer", "result", "stop" for the workflow's cancellation, "add" for an Add, or a signal's tag.
// The saga is in Offer, or if it is charging in Charge.
func (s *server) outage(function sagaFunction, charging bool, steps ...string) *saga {
	timeout := time.Hour
	if slices.Contains(steps, "timer") {
		timeout = 2 * time.Second
	}
	// On a busy machine, the timer may fire before its turn. Then the outage is staged again, more slowly.
	for ; ; timeout *= 2 {
		g := s.startSaga(timeout.String(), testtrees.Diary{Timeout: timeout})
		g.function = function
		if charging {
			g.signal(event(testtrees.Work{}))
		}
		g.startWork().until(enums.EVENT_TYPE_TIMER_STARTED)
		g.stopWork()
		if g.stage(steps) {
			return g.startWork()
		}
	}
}

// stage says whether the steps came in their order.
func (s *saga) stage(steps []string) bool {
	var err error
	var want, got []enums.EventType
	for _, step := range steps {
		kind := enums.EVENT_TYPE_WORKFLOW_EXECUTION_SIGNALED
		switch step {
		case "timer":
			kind = s.until(enums.EVENT_TYPE_TIMER_FIRED).GetEventType()
		case "result":
			kind = enums.EVENT_TYPE_ACTIVITY_TASK_COMPLETED
			id := s.until(enums.EVENT_TYPE_ACTIVITY_TASK_SCHEDULED).GetActivityTaskScheduledEventAttributes().GetActivityId()
			err = s.CompleteActivityByID(s.ctx, client.DefaultNamespace, s.run.GetID(), "", id, struct{}{}, nil)
		case "stop":
			kind, err = enums.EVENT_TYPE_WORKFLOW_EXECUTION_CANCEL_REQUESTED, s.CancelWorkflow(s.ctx, s.run.GetID(), "")
		case "add":
			err = s.SignalWorkflow(s.ctx, s.run.GetID(), "", sttemporal.EventSignal, event(testtrees.Add{}))
		default:
			err = s.SignalWorkflow(s.ctx, s.run.GetID(), "", sttemporal.EventSignal, tag(step))
		}
		if _, ended := errors.AsType[*serviceerror.NotFound](err); ended {
			return false
		}
		s.check(err)
		want = append(want, kind)
	}
	for _, e := range s.runs()[0].Events {
		if kind := e.GetEventType(); kind == enums.EVENT_TYPE_WORKFLOW_TASK_COMPLETED {
			got = nil
		} else if slices.Contains(want, kind) {
			got = append(got, kind)
		}
	}
	return slices.Equal(got, want)
}
