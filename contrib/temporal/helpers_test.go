package sttemporal_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/converter"
	sdklog "go.temporal.io/sdk/log"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/contrib/temporal/internal/testtrees"
	"github.com/stgen/stgen/runtime"
)

type input = sttemporal.Input[testtrees.Diary]

var (
	quiet = sdklog.NewStructuredLogger(slog.New(slog.DiscardHandler))
	epoch = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
)

// logbook keeps warnings and errors.
type logbook struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *logbook) logger() sdklog.Logger {
	return sdklog.NewStructuredLogger(slog.New(slog.NewTextHandler(l, &slog.HandlerOptions{Level: slog.LevelWarn})))
}

func (l *logbook) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *logbook) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// patience is how long workflow code may hold its thread, which a busy machine makes long.
const patience = time.Minute

// bench is one run of a workflow in the SDK's test environment.
type bench struct {
	*testsuite.TestWorkflowEnvironment
	t       *testing.T
	tree    string
	input   input
	options sttemporal.Options
	prepare func(workflow.Context, runtime.Machine) workflow.Context

	started []string // the inputs of Echo
	timers  []time.Duration
}

func newBench(t *testing.T, tree string) *bench {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(quiet)
	b := &bench{TestWorkflowEnvironment: suite.NewTestWorkflowEnvironment(), t: t, tree: tree}
	b.SetStartTime(epoch)
	b.SetTestTimeout(patience)
	b.SetWorkerOptions(worker.Options{DeadlockDetectionTimeout: patience})
	b.RegisterWorkflowWithOptions(b.workflow, workflow.RegisterOptions{Name: "Tree"})
	b.RegisterActivityWithOptions(echo, activity.RegisterOptions{Name: "Echo"})
	b.SetOnTimerScheduledListener(func(_ string, d time.Duration) { b.timers = append(b.timers, d) })
	b.SetOnActivityStartedListener(func(_ *activity.Info, _ context.Context, args converter.EncodedValues) {
		var word string
		_ = args.Get(&word)
		b.started = append(b.started, word)
	})
	return b
}

func echo(_ context.Context, word string) (string, error) {
	if word == "bad" {
		return "", temporal.NewNonRetryableApplicationError("no such word", "BadWord", nil)
	}
	return "echo " + word, nil
}

func (b *bench) workflow(ctx workflow.Context, in input) (testtrees.Diary, error) {
	ctx = workflow.WithStartToCloseTimeout(ctx, 24*time.Hour)
	tree := testtrees.NewMachine(b.tree, &in.Data)
	if b.prepare != nil {
		ctx = b.prepare(ctx, tree)
	}
	err := sttemporal.Run(ctx, tree, &in, b.options)
	return in.Data, err
}

// takes makes Echo take so long for a word.
func (b *bench) takes(word string, d time.Duration) {
	b.OnActivity("Echo", anything, word).After(d).Return(echo)
}

// anything matches any argument of a mock.
const anything = "mock.Anything"

// signal sends all the values at the given time, so that one workflow task sees them together.
func (b *bench) signal(at time.Duration, values ...any) {
	b.RegisterDelayedCallback(func() {
		last := len(values) - 1
		for _, value := range values[:last] {
			b.SignalWorkflowSkippingWorkflowTask(sttemporal.EventSignal, value)
		}
		b.SignalWorkflow(sttemporal.EventSignal, values[last])
	}, at)
}

func event(payload any) any { return sttemporal.Event{Payload: payload} }

func tag(name string) any { return sttemporal.Event{Tag: name} }

func (b *bench) state() (s sttemporal.State) {
	answer, err := b.QueryWorkflow(sttemporal.StateQuery)
	if err == nil {
		err = answer.Get(&s)
	}
	if err != nil {
		b.t.Errorf("query: %v", err)
	}
	return s
}

func (b *bench) run() error {
	b.ExecuteWorkflow("Tree", b.input)
	return b.GetWorkflowError()
}

func (b *bench) result() (d testtrees.Diary) {
	b.t.Helper()
	if err := b.run(); err != nil {
		b.t.Fatal(err)
	}
	if err := b.GetWorkflowResult(&d); err != nil {
		b.t.Fatal(err)
	}
	return d
}

// continued runs the workflow until it continues as new, and returns the next run, which starts after the gap.
func (b *bench) continued(gap time.Duration) *bench {
	b.t.Helper()
	var next *workflow.ContinueAsNewError
	if err := b.run(); !errors.As(err, &next) {
		b.t.Fatalf("the workflow did not continue as new: %v", err)
	}
	after := newBench(b.t, b.tree)
	after.SetStartTime(b.Now().Add(gap))
	if err := converter.GetDefaultDataConverter().FromPayloads(next.Input, &after.input); err != nil {
		b.t.Fatal(err)
	}
	return after
}

func (b *bench) failsWith(parts ...string) {
	b.t.Helper()
	mentions(b.t, "the error", fmt.Sprint(b.run()), parts...)
}

func mentions(t testing.TB, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q: %s", what, part, text)
		}
	}
}

func equal[T comparable](t testing.TB, what string, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}
