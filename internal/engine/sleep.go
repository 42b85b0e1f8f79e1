package engine

import (
	"sync/atomic"
	"time"
)

var sleepDeniedByDefault atomic.Bool

// SetDefaultSleep says whether trees whose schema leaves it open may sleep.
func SetDefaultSleep(allowed bool) { sleepDeniedByDefault.Store(!allowed) }

// IsRestless says, more quickly than NextTick can, that the active path wants every frame.
func (c *Core) IsRestless(t *Tree) bool {
	return c.self == c && c.flags&paused == 0 && c.mail.Load().signal.Load()&(observersChanged|follower) == 0 &&
		t.index.states[c.leaf].upTo&(needsFrames|needsPacing) == needsFrames
}

// NextTick says how long the host may wait before the next Tick.
func NextTick(twin Twin) time.Duration {
	r := run{Instance: twin.Instance()}
	c := r.Core
	c.checkPlace()
	if !c.has(busy) {
		// A host asks this when it is woken, so an observer of a sleeping tree need not wait for a tick.
		r.syncObservers()
	}
	if !r.running() || c.has(paused) {
		return Never
	}
	if !r.Tree.maySleep() || r.workWaits() {
		return 0
	}
	return r.askLanes().least
}

// NextDeadline is the least wait, other than 0, that a timer or a node of a running tree asks for.
func NextDeadline(in Instance) time.Duration {
	r := run{Instance: in}
	return r.askLanes().deadline
}

func (r *run) askLanes() wait {
	w := wait{least: Never, deadline: Never}
	r.askLane(&w, 0)
	return w
}

func (r *run) askLane(w *wait, lane int) {
	w.everyFrame = false
	for _, s := range r.pathOf(lane) {
		r.askNodes(w, s.globals)
		r.askNodes(w, s.tasks)
		r.askTransitions(w, s)
	}
	leaf := r.leafOf(lane)
	if w.everyFrame {
		w.least = min(w.least, max(r.frameRate(leaf), 0))
	}
	for _, region := range r.regionsOf(leaf) {
		r.askLane(w, region.lane)
	}
}

type wait struct {
	least      time.Duration
	deadline   time.Duration
	everyFrame bool
	moments    bool // see NextMoment
}

func (w *wait) lower(d time.Duration) {
	if w.least = min(w.least, max(d, 0)); d > 0 {
		w.deadline = min(w.deadline, d)
	}
}

func (t *Tree) maySleep() bool {
	return t.Sleep == SleepAllowed || t.Sleep == SleepDefault && !sleepDeniedByDefault.Load()
}

func (r *run) workWaits() bool {
	c := r.Core
	m := c.mail.Load()
	return c.completing != 0 || len(r.Lanes) > 0 && c.has(completed) || c.has(requested|marked|batched) ||
		m.hand != 0 || m.signal.Load()&(anyEvents|handleCalled|finishesAsked) != 0
}

func (r *run) askNodes(w *wait, steps []*step) {
	for _, n := range steps {
		if !n.isNode() || !r.Progress[n.Slot].IsRunning() {
			continue
		}
		switch {
		case !n.ticksEveryFrame():
		case r.Progress[n.Slot]&passedOver != 0:
			w.lower(0)
		case n.Has&Sleeps != 0:
			r.askSleeper(w, n)
		default:
			w.everyFrame = true
		}
		w.everyFrame = w.everyFrame || n.Has&Triggers != 0
	}
}

func (r *run) askTransitions(w *wait, s *state) {
	if r.Core.isFollower() {
		return
	}
	w.everyFrame = w.everyFrame || s.own&needsFrames != 0
	for _, op := range s.order.Timers {
		t := r.Tree.index.transitions[op.ID]
		switch timer := r.timerOf(t); {
		case !timer.IsSet():
			w.everyFrame = w.everyFrame || t.On == OnTick
		case timer != forever:
			w.lower(timer.time() - r.Core.elapsed)
		}
	}
}

func (r *run) frameRate(leaf *state) time.Duration {
	for s := leaf; s != nil; s = s.parent {
		if s.Is&HasTickEvery != 0 {
			return r.Twin.(Pacer).TickEvery(s.id)
		}
	}
	return 0
}
