package nodes_test

import (
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes/internal/fixture"
)

func TestTasksThatFinishAsTheyEnter(t *testing.T) {
	running := fixture.NewCounter(&fixture.Tally{})
	running.Start()
	for _, c := range []struct {
		state  fixture.ClerkState
		desk   fixture.Desk
		status runtime.Status
		cause  error
	}{
		{fixture.ClerkStateSucceed, fixture.Desk{}, runtime.Succeeded, nil},
		{fixture.ClerkStateFail, fixture.Desk{}, runtime.Failed, runtime.ErrFailed},
		{fixture.ClerkStateFail, fixture.Desk{Err: errTest}, runtime.Failed, errTest},
		{fixture.ClerkStateTry, fixture.Desk{}, runtime.Succeeded, nil},
		{fixture.ClerkStateTry, fixture.Desk{Err: errTest}, runtime.Failed, errTest},
		{fixture.ClerkStateSend, fixture.Desk{To: running}, runtime.Succeeded, nil},
		{fixture.ClerkStateSend, fixture.Desk{To: new(fixture.Counter)}, runtime.Failed, runtime.ErrNotRunning},
		{fixture.ClerkStateSend, fixture.Desk{To: (*fixture.Counter)(nil)}, runtime.Failed, runtime.ErrNoValue},
		{fixture.ClerkStateNothingToDo, fixture.Desk{}, runtime.Failed, runtime.ErrNoValue},
	} {
		t.Run(c.state.String(), func(t *testing.T) {
			clerk := fixture.NewClerk(&c.desk)
			clerk.StartAt(c.state)
			wantEnd(t, clerk, c.status, c.cause)
		})
	}
	if running.Tick(0); !slices.Equal(running.Context.Seen, []int{7}) {
		t.Errorf("the other tree saw %v, want [7]", running.Context.Seen)
	}
}

func TestEffectsHappenOnceEvenAcrossARestore(t *testing.T) {
	var log strings.Builder
	desk := &fixture.Desk{Logger: slog.New(slog.NewTextHandler(&log, nil)), Value: 4}
	saved, restored := fixture.NewClerk(desk), fixture.NewClerk(desk)
	saved.StartAt(fixture.ClerkStateEffects)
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
