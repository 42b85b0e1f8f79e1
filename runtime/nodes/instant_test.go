package nodes_test

import (
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes/internal/testtrees"
)

func TestTasksThatFinishAsTheyEnter(t *testing.T) {
	running := testtrees.NewCounter(&testtrees.Tally{})
	running.Start()
	for _, c := range []struct {
		state  testtrees.ClerkState
		desk   testtrees.Desk
		status runtime.Status
		cause  error
	}{
		{testtrees.ClerkStateSucceed, testtrees.Desk{}, runtime.Succeeded, nil},
		{testtrees.ClerkStateFail, testtrees.Desk{}, runtime.Failed, runtime.ErrFailed},
		{testtrees.ClerkStateFail, testtrees.Desk{Err: errTest}, runtime.Failed, errTest},
		{testtrees.ClerkStateTry, testtrees.Desk{}, runtime.Succeeded, nil},
		{testtrees.ClerkStateTry, testtrees.Desk{Err: errTest}, runtime.Failed, errTest},
		{testtrees.ClerkStateSend, testtrees.Desk{To: running}, runtime.Succeeded, nil},
		{testtrees.ClerkStateSend, testtrees.Desk{To: new(testtrees.Counter)}, runtime.Failed, runtime.ErrNotRunning},
		{testtrees.ClerkStateSend, testtrees.Desk{To: (*testtrees.Counter)(nil)}, runtime.Failed, runtime.ErrNoValue},
		{testtrees.ClerkStateNothingToDo, testtrees.Desk{}, runtime.Failed, runtime.ErrNoValue},
	} {
		t.Run(c.state.String(), func(t *testing.T) {
			clerk := testtrees.NewClerk(&c.desk)
			clerk.StartAt(c.state)
			wantEnd(t, clerk, c.status, c.cause)
		})
	}
	if running.Tick(0); !slices.Equal(running.Context.Seen, []int{7}) {
		t.Errorf("the other tree saw %v, want [7]", running.Context.Seen)
	}
}

func TestALogNamesItsTreeAsTheSource(t *testing.T) {
	for level, wanted := range map[slog.Level]bool{slog.LevelWarn: true, slog.LevelError: false} {
		var log strings.Builder
		logger := slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{AddSource: true, Level: level}))
		testtrees.NewClerk(&testtrees.Desk{Logger: logger}).StartAt(testtrees.ClerkStateEffects)
		if strings.Contains(log.String(), "testtrees/stgen_gen.go:") != wanted {
			t.Errorf("at the level %v, the log is %q", level, log.String())
		}
	}
}

func TestEffectsHappenOnceEvenAcrossARestore(t *testing.T) {
	var log strings.Builder
	desk := &testtrees.Desk{Logger: slog.New(slog.NewTextHandler(&log, nil)), Value: 4}
	saved, restored := testtrees.NewClerk(desk), testtrees.NewClerk(desk)
	saved.StartAt(testtrees.ClerkStateEffects)
	reload(t, saved, restored, 0)
	restored.Tick(0)
	restored.Tick(0)

	wantEnd(t, restored, runtime.Running, nil)
	wantNextTick(t, restored, runtime.Never)
	if desk.Value != 5 || desk.Calls != 2 || !slices.Equal(desk.Heard, []int{7}) {
		t.Errorf("the value is %d, with %d calls and the events %v; want 5, 2 and [7]", desk.Value, desk.Calls, desk.Heard)
	}
	if _, got, _ := strings.Cut(log.String(), " "); got != "level=WARN msg=filing value=4\n" {
		t.Errorf("the log is %q", log.String())
	}
}
