package sttest

import (
	"errors"
	"time"

	"github.com/stgen/stgen/runtime"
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
