package host

import (
	"context"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/internal/panics"
)

// Run starts m unless it is running, and ticks it in real time until it ends or ctx is done. It sleeps as NextTick
// says, wakes on events, and leaves frame between ticks when the tree wants every frame. It keeps the tree's clock time
// real, unless [runtime.SetEpoch] has been called.
//
// The error is the tree's Err, ctx's error after stopping the tree, or a [*PanicError] after aborting it.
// Run takes over m's wake function, and clears it before it returns. Until then other goroutines may send to m and
// wait for it, and must not call its methods. To act between ticks, pass a type that embeds m and has its own Tick.
func Run(ctx context.Context, m runtime.Machine, frame time.Duration) (status runtime.Status, err error) {
	woken := make(chan struct{}, 1)
	m.SetWake(func() {
		select {
		case woken <- struct{}{}:
		default:
		}
	})
	defer m.SetWake(nil)
	defer func() {
		if value := recover(); value != nil {
			status, err = runtime.Failed, panics.New(value)
			runtime.Abort(m, err)
		}
	}()

	core := instanceOf(m).Core
	core.SetClockTime(time.Now())
	m.Start()
	p := pacer{machine: m, frame: frame, woken: woken, timer: time.NewTimer(runtime.Never), ticked: time.Now()}
	defer p.timer.Stop()
	// Events may have been sent before there was a wake function to hear of them.
	for urgent := true; m.IsRunning(); urgent = false {
		core.SetClockTime(p.ticked)
		if !p.waitUntilDue(ctx, urgent) {
			m.Stop()
			return m.Status(), ctx.Err()
		}
		p.tick()
	}
	return m.Status(), m.Err()
}

// pacer ticks one tree by the real clock.
type pacer struct {
	machine runtime.Machine
	frame   time.Duration
	woken   <-chan struct{}
	timer   *time.Timer
	ticked  time.Time
}

// waitUntilDue returns false if ctx is done first. A NextTick of 0 means at once if the tree has been woken since its
// last tick, and otherwise on the next frame.
func (p *pacer) waitUntilDue(ctx context.Context, urgent bool) bool {
	for ; ctx.Err() == nil; urgent = true {
		wait := p.machine.NextTick()
		if wait == 0 && !urgent {
			wait = max(p.frame, 0)
		}
		if wait -= time.Since(p.ticked); wait <= 0 {
			return true
		}
		p.timer.Reset(wait)
		select {
		case <-p.timer.C:
			return ctx.Err() == nil
		case <-p.woken:
		case <-ctx.Done():
		}
	}
	return false
}

func (p *pacer) tick() {
	select {
	case <-p.woken: // this tick answers it
	default:
	}
	before := p.ticked
	p.ticked = time.Now()
	p.machine.Tick(p.ticked.Sub(before))
}
