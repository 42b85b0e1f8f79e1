package nodes_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes/internal/testtrees"
	"github.com/stgen/stgen/runtime/snapshot"
)

var errTest = errors.New("out of ink")

func newWaiter(wait testtrees.Wait) *testtrees.Waiter { return testtrees.NewWaiter(struct{}{}, wait) }

func wantEnd(t *testing.T, m runtime.Machine, status runtime.Status, cause error) {
	t.Helper()
	if m.Status() != status || !errors.Is(m.Err(), cause) {
		t.Errorf("the tree is %v with cause %v, want %v with %v", m.Status(), m.Err(), status, cause)
	}
}

func wantNextTick(t *testing.T, m runtime.Machine, want time.Duration) {
	t.Helper()
	if got := m.NextTick(); got != want {
		t.Errorf("NextTick is %v, want %v", got, want)
	}
}

func mustSend[E any](t *testing.T, to runtime.Receiver, payload E) {
	t.Helper()
	if err := runtime.Send(to, payload); err != nil {
		t.Fatal(err)
	}
}

// reload saves one tree and restores the other from it, and wants the given number of nodes to start afresh.
func reload(t *testing.T, from, into runtime.Machine, restarted int) {
	t.Helper()
	data, err := snapshot.Save(from, snapshot.Options{})
	if err != nil {
		t.Fatal(err)
	}
	report, err := snapshot.Restore(into, data, snapshot.Options{})
	if err != nil || len(report.Restarted) != restarted || len(report.Lost) != 0 {
		t.Fatalf("Restore gave %+v and %v, want %d restarted and none lost", report, err, restarted)
	}
}
