package sttest

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

// UntilEnd advances until the tree ends, and returns how long that took. The test fails unless it ends within the
// given time, and with the wanted status.
func (d *Driver) UntilEnd(want runtime.Status, within time.Duration) time.Duration {
	d.t.Helper()
	from := d.Elapsed()
	if !d.runFor(within, d.hasEnded) {
		d.fail("", "did not end within %v; %s", within, d.standing())
	}
	d.ExpectStatus(want)
	return d.Elapsed() - from
}

// AwaitEnd waits in real time, with the tree's own time held still, for work on other goroutines to end the tree.
// The test fails unless it ends with the wanted status.
func (d *Driver) AwaitEnd(want runtime.Status) {
	d.t.Helper()
	if !d.await(d.hasEnded) {
		d.fail("", "did not end within %v of real time; %s", d.settings.patience, d.standing())
	}
	d.ExpectStatus(want)
}

func (d *Driver) hasEnded() bool { return !d.machine.IsRunning() }

// ExpectStatus fails the test unless the tree has this status.
func (d *Driver) ExpectStatus(want runtime.Status) {
	d.t.Helper()
	if d.machine.Status() != want {
		d.fail("", "want the status %v; %s", want, d.standing())
	}
}

// ExpectErr fails the test unless the tree has ended Failed with a cause that is, or wraps, the wanted one.
func (d *Driver) ExpectErr(want error) {
	d.t.Helper()
	if !errors.Is(d.Err(), want) {
		d.fail("", "want the cause %q; %s", want, d.standing())
	}
}

// Err is the cause with which the tree, or the node, ended Failed.
func (d *Driver) Err() error { return d.machine.Err() }

func (d *Driver) standing() string {
	switch m := d.machine; {
	case m.Status() == runtime.Unset:
		return "it has not been started"
	case m.Err() != nil:
		return fmt.Sprintf("it has ended Failed: %v", m.Err())
	case !m.IsRunning():
		return "it has ended " + m.Status().String()
	case m.IsPaused():
		return "it is paused in " + runtime.Path(m)
	case m.NextTick() == runtime.Never:
		return "it is asleep in " + runtime.Path(m) + " until an event or a handle wakes it"
	default:
		return "it is running in " + runtime.Path(m)
	}
}

// fail ends the test with the message, why the wanted state is not active if there is one, and the recent trace.
func (d *Driver) fail(wanted, format string, args ...any) {
	d.t.Helper()
	d.machine.NextTick() // the trace hears of events that found the queue full
	parts := []string{fmt.Sprintf("%s at %v: ", d.instance.Tree.Name, d.Elapsed()) + fmt.Sprintf(format, args...)}
	if why, err := trace.Explain(d.history.all(), wanted); wanted != "" && err == nil {
		parts = append(parts, why)
	}
	parts = append(parts, d.history.recent())
	for i, part := range parts {
		parts[i] = strings.TrimRight(part, "\n")
	}
	d.t.Fatal(strings.Join(parts, "\n\n"))
}
