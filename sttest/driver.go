package sttest

import (
	"slices"
	"testing"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

// Driver is the host of one tree, or of one node alone, in virtual time. Like t.Fatal, its methods must be called from
// the test's own goroutine. When the test ends, the tree is stopped.
type Driver struct {
	t        testing.TB
	machine  runtime.Machine
	instance engine.Instance
	settings settings
	history  history
	calls    callWatch
	woken    chan struct{}
	instants int  // ticks in a row that left work waiting, or began a call
	ticking  bool // still set if a node panicked
}

// maxInstants is how many ticks in a row may take no time, so that time passes even for a tree that is always busy.
const maxInstants = 64

func newDriver(t testing.TB, m runtime.Machine, options []Option) *Driver {
	t.Helper()
	refuseIfStale(t, m)
	d := &Driver{
		t: t, machine: m, instance: engine.Ref(m.Stgen()).Instance(), settings: settingsOf(options),
		woken: make(chan struct{}, 1),
	}
	d.history.Recent = kept
	if d.settings.frame <= 0 {
		t.Fatalf("sttest.Frame needs more than 0, not %v", d.settings.frame)
	}
	if !m.IsRunning() {
		m.Seed(d.settings.seed)
	}
	if core := d.instance.Core; !m.IsRunning() || core.Epoch().Source == 0 {
		core.SetClockTime(time.Now())
	}
	m.SetWake(d.wake)
	name := trace.Name(d.instance.Tree.Name)
	detach := trace.Attach(m, &d.history, append([]trace.Option{name}, d.settings.trace...)...)
	if c := d.settings.coverage; c != nil {
		t.Cleanup(c.Watch(m))
	}
	m.NextTick() // the tracers hear how the tree stands
	t.Cleanup(func() {
		if d.ticking {
			t.Logf("a node did not return\n\n%s", d.history.recent())
		}
		detach()
		m.Stop()
	})
	return d
}

func (d *Driver) wake() {
	select {
	case d.woken <- struct{}{}:
	default:
	}
}

// call runs something that calls nodes.
func (d *Driver) call(f func() runtime.Status) runtime.Status {
	d.ticking = true
	status := f()
	d.ticking = false
	return status
}

// Elapsed is the tree's time since Start.
func (d *Driver) Elapsed() time.Duration { return d.instance.Core.Elapsed() }

// Tick ticks once, with the given delta.
func (d *Driver) Tick(dt time.Duration) runtime.Status {
	if core := d.instance.Core; core.IsPaused() { // the clock does not pause
		core.SetClockTime(core.ClockTime().Add(max(dt, 0)))
	}
	status := d.call(func() runtime.Status { return d.machine.Tick(dt) })
	// A call that is no longer under way has left work waiting, so the order matters.
	if d.instants++; !d.calls.anyFresh(awaitedCalls(d.instance)) && !engine.WorkWaits(d.instance) {
		d.instants = 0
	}
	return status
}

// Advance lets exactly that much time pass, and ticks whenever NextTick says. Events, requests and completions that
// wait are handled in ticks that take no time, so Advance(0) does only that. It returns early if the tree ends or is paused.
//
// The call of a nodes.Async or a nodes.Go takes no time either, unless it blocks.
func (d *Driver) Advance(span time.Duration) {
	d.t.Helper()
	d.runFor(span, never)
}

func never() bool { return false }

// runFor advances until done, which it reports, or until the span has passed.
func (d *Driver) runFor(span time.Duration, done func() bool) bool {
	d.t.Helper()
	if span < 0 {
		d.t.Fatalf("time cannot go back: got %v", span)
	}
	d.calls.spent = 0 // the test may have released a call
	for left := span; !d.workOff(done, d.calls.settle); {
		if left == 0 || !d.canTick() {
			return false
		}
		dt := d.machine.NextTick()
		if dt == 0 {
			dt = d.settings.frame
		}
		dt = min(dt, left)
		left -= dt
		d.Tick(dt)
	}
	return true
}

func (d *Driver) canTick() bool { return d.machine.IsRunning() && !d.machine.IsPaused() }

// workOff ticks with no delta until done, which it reports, or until no work waits. It calls wait before each look.
func (d *Driver) workOff(done func() bool, wait func(engine.Instance)) bool {
	for !done() {
		if !d.canTick() {
			return false
		}
		if wait(d.instance); !engine.WorkWaits(d.instance) || d.instants >= maxInstants {
			return false
		}
		d.Tick(0)
	}
	return true
}

func noWait(engine.Instance) {}

// await ticks with no delta whenever the tree is woken, until done, which it reports, or until patience runs out.
func (d *Driver) await(done func() bool) bool {
	d.t.Helper()
	timeout := time.NewTimer(d.settings.patience)
	defer timeout.Stop()
	for d.instants = 0; !d.workOff(done, noWait); d.instants = 0 {
		if !d.canTick() {
			return false
		}
		if d.movesOnAtOnce() {
			select {
			case <-timeout.C:
				return done()
			default:
				continue
			}
		}
		select {
		case <-d.woken:
		case <-timeout.C:
			return false
		}
	}
	return true
}

// movesOnAtOnce gives a tree that asks for a tick one with no delta, as a Delay of 0 needs, and says whether it changed state.
func (d *Driver) movesOnAtOnce() bool {
	leaves := slices.Collect(d.instance.Leaves)
	if d.machine.NextTick() == 0 {
		d.Tick(0)
	}
	return !slices.Equal(slices.Collect(d.instance.Leaves), leaves)
}

// Send sends an event, and lets the tree handle it at once. To send several for one tick, use runtime.Send and then Advance.
// It does not wait for a call that the event begins.
func (d *Driver) Send(payload any) {
	d.t.Helper()
	d.SendEvent(runtime.Event[any]{Payload: payload})
}

// SendTag is Send for an event that has a tag and no payload.
func (d *Driver) SendTag(tag string) {
	d.t.Helper()
	d.SendEvent(runtime.Event[any]{Tag: tag})
}

// SendEvent is Send for a whole event.
func (d *Driver) SendEvent(event runtime.Event[any]) {
	d.t.Helper()
	if err := runtime.SendEvent(d.machine, event); err != nil {
		d.fail("", "an event could not be sent: %v", err)
	}
	d.Tick(0)
	d.workOff(never, noWait)
}

// Stop stops the tree, so that its nodes exit.
func (d *Driver) Stop() {
	d.call(func() runtime.Status {
		d.machine.Stop()
		return d.machine.Status()
	})
}

// Records returns the run's trace: at least its last 4,096 records.
func (d *Driver) Records() []trace.Record { return d.history.all() }
