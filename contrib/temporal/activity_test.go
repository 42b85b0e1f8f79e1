package sttemporal_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
	"github.com/stgen/stgen/runtime"
)

func TestAnActivitysResultIsTheTasksValue(t *testing.T) {
	b := newBench(t, "Desk")
	b.takes("a", time.Minute)
	b.signal(time.Second, event(testtrees.Work{Name: "a"}))
	equal(t, "notes", b.result().Notes, "echo a", "idle at 1h1m1s")
}

func TestAnActivitysErrorIsTheCause(t *testing.T) {
	b := newBench(t, "Desk")
	b.signal(time.Second, event(testtrees.Work{Name: "bad"}))
	var cause *temporal.ApplicationError
	if err := b.run(); !errors.As(err, &cause) || cause.Type() != "BadWord" {
		t.Errorf("the workflow ended with %v", err)
	}
}

func TestAResultOfAnotherTypeFailsTheTask(t *testing.T) {
	b := newBench(t, "Parent")
	b.RegisterWorkflowWithOptions(func(workflow.Context) (int, error) { return 1, nil }, workflow.RegisterOptions{Name: "Child"})
	b.failsWith("cannot unmarshal number")
}

func TestChildWorkflowsAndLocalActivities(t *testing.T) {
	b := newBench(t, "Parent")
	b.RegisterWorkflowWithOptions(func(workflow.Context) (string, error) { return "grown", nil }, workflow.RegisterOptions{Name: "Child"})
	equal(t, "notes", b.result().Notes, "grown")
}

func (b *bench) cancellations() *[]time.Duration {
	var times []time.Duration
	b.SetOnActivityCanceledListener(func(*activity.Info) { times = append(times, b.Now().Sub(epoch)) })
	return &times
}

// ownFuture is a Future that the SDK did not make, and that a Selector refuses.
type ownFuture struct{ workflow.Future }

func TestStartMayReturnAFutureOfItsOwn(t *testing.T) {
	b := newBench(t, "Desk")
	b.SetWorkerOptions(worker.Options{DeadlockDetectionTimeout: patience, Interceptors: []interceptor.WorkerInterceptor{&wrapper{}}})
	b.takes("a", time.Minute)
	b.signal(time.Second, event(testtrees.Work{Name: "a"}))
	equal(t, "notes", b.result().Notes, "echo a", "idle at 1h1m1s")
}

// wrapper has ExecuteActivity return an ownFuture.
type wrapper struct {
	interceptor.WorkerInterceptorBase
	interceptor.WorkflowInboundInterceptorBase
}

func (w *wrapper) InterceptWorkflow(_ workflow.Context, next interceptor.WorkflowInboundInterceptor) interceptor.WorkflowInboundInterceptor {
	w.Next = next
	return w
}

func (w *wrapper) Init(next interceptor.WorkflowOutboundInterceptor) error {
	return w.Next.Init(&outboundWrapper{interceptor.WorkflowOutboundInterceptorBase{Next: next}})
}

type outboundWrapper struct {
	interceptor.WorkflowOutboundInterceptorBase
}

func (w *outboundWrapper) ExecuteActivity(ctx workflow.Context, name string, args ...any) workflow.Future {
	return ownFuture{w.Next.ExecuteActivity(ctx, name, args...)}
}

func TestExitCancelsTheActivity(t *testing.T) {
	b := newBench(t, "Desk")
	cancelled := b.cancellations()
	b.takes("a", time.Minute)
	b.takes("b", time.Minute)
	b.signal(time.Second, event(testtrees.Work{Name: "a"}))
	b.signal(2*time.Second, tag("drop"), event(testtrees.Work{Name: "b"}))
	equal(t, "notes", b.result().Notes, "echo b", "idle at 1h1m2s")
	equal(t, "cancellations", *cancelled, 2*time.Second)
}

func TestCancellingTheWorkflowStopsTheTree(t *testing.T) {
	b := newBench(t, "Desk")
	cancelled := b.cancellations()
	b.takes("a", time.Minute)
	b.signal(time.Second, event(testtrees.Work{Name: "a"}))
	b.RegisterDelayedCallback(b.CancelWorkflow, 2*time.Second)
	if err := b.run(); !temporal.IsCanceledError(err) {
		t.Errorf("the workflow ended with %v", err)
	}
	equal(t, "cancellations", *cancelled, 2*time.Second)
	if s := b.state(); s != (sttemporal.State{Status: "Stopped"}) {
		t.Errorf("the state is %+v", s)
	}
}

func TestAnActivityOutsideAWorkflowFails(t *testing.T) {
	tree := testtrees.NewParent(&testtrees.Diary{})
	if tree.Start() != runtime.Failed || !strings.Contains(tree.Err().Error(), "only in a tree that sttemporal.Run runs") {
		t.Errorf("the tree is %v, with %v", tree.Status(), tree.Err())
	}
}
