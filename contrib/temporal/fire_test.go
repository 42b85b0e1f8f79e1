package sttemporal_test

import (
	"fmt"
	"testing"
	"time"

	"go.temporal.io/sdk/workflow"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
	"github.com/stgen/stgen/runtime"
)

// beside has a function run beside the tree, from before it starts.
func beside(f func(workflow.Context, runtime.Machine)) func(workflow.Context, runtime.Machine) workflow.Context {
	return func(ctx workflow.Context, tree runtime.Machine) workflow.Context {
		workflow.Go(ctx, func(ctx workflow.Context) { f(ctx, tree) })
		return ctx
	}
}

func newSaga(t *testing.T) *bench {
	b := newBench(t, "Saga")
	b.input.Data.Timeout = time.Hour
	return b
}

func TestFireSaysWhatCameOfItsEvent(t *testing.T) {
	for name, version := range map[string]workflow.Version{"in a new run": 2, "in a run of the first release": workflow.DefaultVersion} {
		t.Run(name, func(t *testing.T) {
			b := newSaga(t)
			b.OnGetVersion("stgen.rules", workflow.DefaultVersion, 2).Return(version)
			var answers []error
			b.prepare = beside(func(ctx workflow.Context, tree runtime.Machine) {
				fire := func(tag string) { answers = append(answers, sttemporal.FireTag(ctx, tree, tag)) }
				answers = append(answers, sttemporal.Fire(ctx, tree, testtrees.Add{}))
				fire("shipped")
				fire("later")
				fire("later") // its timer is set already
				tree.Pause()
				fire("accept")
				tree.Resume()
				fire("accept")
				fire("accept")
			})
			equal(t, "notes", b.result().Notes, "accepted")
			unhandled := runtime.ErrUnhandled
			equal(t, "answers", answers, nil, unhandled, nil, unhandled, unhandled, nil, runtime.ErrNotRunning)
			if dropped := b.state().Dropped; dropped != 2 {
				t.Errorf("%d events were dropped, want 2", dropped)
			}
		})
	}
}

func TestFireMeetsTheTreeAtTheWorkflowsTime(t *testing.T) {
	b := newBench(t, "Desk")
	b.takes("a", 24*time.Minute)
	b.signal(time.Second, event(testtrees.Work{Name: "a"}))
	b.prepare = beside(func(ctx workflow.Context, tree runtime.Machine) {
		_ = workflow.Sleep(ctx, 10*time.Minute)
		_ = sttemporal.FireTag(ctx, tree, "drop")
	})
	equal(t, "notes", b.result().Notes, "idle at 1h10m0s")
}

func TestFireComesAfterADeadlineThatHasPassed(t *testing.T) {
	first := newSaga(t)
	first.hurry(time.Minute)
	second := first.continued(2 * time.Hour)
	var answer error
	second.prepare = beside(func(ctx workflow.Context, tree runtime.Machine) { answer = sttemporal.FireTag(ctx, tree, "accept") })
	equal(t, "notes", second.result().Notes, "expired")
	equal(t, "answer", []error{answer}, runtime.ErrNotRunning)
}

func TestEachHandlerSeesTheTreeAsItsOwnEventLeftIt(t *testing.T) {
	b := newSaga(t)
	var seen []string
	b.prepare = func(ctx workflow.Context, tree runtime.Machine) workflow.Context {
		for _, e := range []runtime.Event[any]{{Payload: testtrees.Add{}}, {Payload: testtrees.Work{}}, {Tag: "cancel"}} {
			workflow.Go(ctx, func(ctx workflow.Context) {
				err := sttemporal.FireEvent(ctx, tree, e)
				seen = append(seen, fmt.Sprint(runtime.Path(tree), " ", err))
			})
		}
		return ctx
	}
	b.result()
	equal(t, "paths", seen, "Offer <nil>", "Charge <nil>", " <nil>")
}

func TestFireIsRefusedOnceTheTreeIsSavedForTheNextRun(t *testing.T) {
	b := newSaga(t)
	var answer error
	b.RegisterWorkflowWithOptions(func(ctx workflow.Context, in input) error {
		tree := testtrees.NewSaga(&in.Data)
		err := sttemporal.Run(ctx, tree, &in, sttemporal.Options{})
		answer = sttemporal.FireTag(ctx, tree, "accept")
		return err
	}, workflow.RegisterOptions{Name: "Tree", DisableAlreadyRegisteredCheck: true})
	b.hurry(time.Minute)
	b.continued(0)
	equal(t, "answer", []error{answer}, runtime.ErrNotRunning)
}
