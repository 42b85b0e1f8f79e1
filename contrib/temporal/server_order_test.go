package sttemporal_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
	"github.com/stgen/stgen/runtime"
)

// sagaByHand is the part of a Saga that the test below uses, written with a Selector.
func sagaByHand(ctx workflow.Context, in input) (d testtrees.Diary, err error) {
	ctx = workflow.WithStartToCloseTimeout(ctx, time.Hour)
	signals, selector, over := workflow.GetSignalChannel(ctx, sttemporal.EventSignal), workflow.NewSelector(ctx), false
	end := func(note string) { d.Notes, over = append(d.Notes, note), true }
	selector.AddReceive(signals, func(workflow.ReceiveChannel, bool) {
		var e struct{ Tag string }
		signals.Receive(ctx, &e)
		switch {
		case e.Tag == "accept":
			end("accepted")
		case e.Tag == "cancel" && len(d.Notes) == 0:
			end("refunded")
		case e.Tag == "end":
			over = true
		}
	})
	selector.AddReceive(ctx.Done(), func(workflow.ReceiveChannel, bool) { err, over = ctx.Err(), true })
	if signals.ReceiveAsync(nil) { // of Work
		selector.AddFuture(testtrees.Call("")(ctx), func(workflow.Future) { d.Note("charged") })
	}
	selector.AddFuture(workflow.NewTimer(ctx, in.Data.Timeout), func(timer workflow.Future) {
		if err = timer.Get(ctx, nil); err != nil {
			over = true
		} else if len(d.Notes) == 0 {
			end("expired")
		}
	})
	for !over {
		selector.Select(ctx)
	}
	return d, err
}

func TestServerTakesWhatAnOutageHeldUpAsASelectorDoes(t *testing.T) {
	t.Parallel()
	for steps, want := range map[string]string{
		"timer accept":      "expired",
		"accept timer":      "accepted",
		"add accept timer":  "accepted",
		"cancel result":     "refunded",
		"add cancel result": "refunded",
		"result cancel end": "charged",
		"timer result":      "expired",
		"result timer end":  "charged",
		"accept stop":       "accepted",
		"timer stop":        "expired",
		"stop accept":       "cancelled",
		"add stop timer":    "cancelled",
	} {
		for name, function := range map[string]sagaFunction{"tree": sagaWorkflow, "by hand": sagaByHand} {
			t.Run(steps+", "+name, func(t *testing.T) {
				t.Parallel()
				s := connect(t).outage(function, strings.Contains(steps, "result"), strings.Fields(steps)...)
				var d testtrees.Diary
				if err := s.run.Get(s.ctx, &d); temporal.IsCanceledError(err) {
					d.Note("cancelled")
				} else {
					s.check(err)
				}
				equal(t, "notes", d.Notes, want)
				s.replays()
				if *record != "" && name == "tree" {
					s.record(filepath.Join(*record, "saga"), strings.ReplaceAll(steps, " ", "-"), s.run.GetID(), s.firstRun)
				}
			})
		}
	}
}

func TestServerStopsATreeAfterTheSignalsThatCameFirst(t *testing.T) {
	t.Parallel()
	var count atomic.Int64
	s := connect(t).outage(func(ctx workflow.Context, in input) (testtrees.Diary, error) {
		d, err := sagaWorkflow(ctx, in)
		if temporal.IsCanceledError(err) {
			count.Store(int64(d.Count))
		}
		return d, err
	}, true, "add", "add", "stop")
	if err := s.run.Get(s.ctx, nil); !temporal.IsCanceledError(err) || count.Load() != 3 {
		t.Errorf("the workflow took %d of 3 signals, and ended with %v", count.Load(), err)
	}
	if state := s.state(); state != (sttemporal.State{Status: "Stopped"}) {
		t.Errorf("the state is %+v", state)
	}
}

func TestServerShowsAnEventThatNoStateTakes(t *testing.T) {
	t.Parallel()
	s := connect(t).startSaga("early", testtrees.Diary{})
	s.signal(sttemporal.Event{Tag: "shipped", Origin: "depot", Payload: time.Second}) // refused, for its type
	s.signal(sttemporal.Event{Tag: "shipped", Origin: "depot"}, tag("later"), event(testtrees.Add{}))
	s.hurry()
	s.startWork().until(enums.EVENT_TYPE_WORKFLOW_EXECUTION_CONTINUED_AS_NEW)
	const want = `an event tagged "shipped" from "depot": no transition took it in Offer`
	if state := s.state(); state.Dropped != 1 || state.LastDropped != want {
		t.Errorf("the state is %+v", state)
	}
	mentions(t, "the log", s.log.String(), "An event was dropped", "shipped", "no transition took it in Offer")
}

func TestServerShowsSignalsThatComeAfterTheEnd(t *testing.T) {
	t.Parallel()
	s := connect(t).startSaga("late", testtrees.Diary{})
	s.signal(tag("end"), event(testtrees.Add{}), event(testtrees.Add{}))
	s.startWork().result()
	if state := s.state(); state.Dropped != 2 || state.LastDropped != "a signal: the tree had ended" {
		t.Errorf("the state is %+v", state)
	}
	mentions(t, "the log", s.log.String(), "because the tree had ended", "Count=2", "Workflow has unhandled signals")
}

// The tree goes by the time that has passed, and not by which timer has fired.
func TestServerReplaysALongerTimeoutOnlyBehindGetVersion(t *testing.T) {
	t.Parallel()
	s := connect(t).startSaga("edit", testtrees.Diary{Timeout: time.Second}).startWork()
	equal(t, "notes", s.result().Notes, "expired")
	longer := func(ctx workflow.Context, in input) (testtrees.Diary, error) {
		in.Data.Timeout = time.Hour
		return sagaWorkflow(ctx, in)
	}
	err := newReplayer(t, longer).ReplayWorkflowHistory(quiet, s.runs()[0])
	mentions(t, "the careless replay's error", fmt.Sprint(err), "TMPRL1100")

	replaysToItsEnd(t, s.runs()[0], func(ctx workflow.Context, in input) (testtrees.Diary, error) {
		if workflow.GetVersion(ctx, "longer", workflow.DefaultVersion, 1) == 1 {
			return longer(ctx, in)
		}
		return sagaWorkflow(ctx, in)
	})
}

func TestServerRefusesASendFromALocalActivity(t *testing.T) {
	t.Parallel()
	s := connect(t).startSaga("local", testtrees.Diary{})
	s.function = func(ctx workflow.Context, in input) (testtrees.Diary, error) {
		tree := testtrees.NewSaga(&in.Data)
		workflow.Go(ctx, func(ctx workflow.Context) {
			ctx = workflow.WithLocalActivityOptions(ctx, workflow.LocalActivityOptions{StartToCloseTimeout: time.Minute})
			workflow.ExecuteLocalActivity(ctx, func() error { return runtime.Send(tree, testtrees.Add{}) })
		})
		err := sttemporal.Run(ctx, tree, &in, sttemporal.Options{})
		return in.Data, err
	}
	failure := s.startWork().until(enums.EVENT_TYPE_WORKFLOW_TASK_FAILED).GetWorkflowTaskFailedEventAttributes().GetFailure()
	mentions(t, "the task's failure", failure.GetMessage(), "which a replay cannot repeat")
}
