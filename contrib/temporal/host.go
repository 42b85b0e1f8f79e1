package sttemporal

import (
	"hash/fnv"
	"sync/atomic"
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/stgen/stgen/internal/durable"
	"github.com/stgen/stgen/runtime"
)

// What the host does, and in which order, is in users' histories. To change it, add a version of the rules.
const (
	// rulesChange is the name under which workflow.GetVersion records the rules of a run.
	rulesChange  = "stgen.rules"
	rulesVersion = 2

	// maxStreak is how many ticks may follow each other with no time or signal between them. Then a timer must fire.
	maxStreak = 100
	// overdueBatch leaves half of the tree's queue for the events that its own nodes send.
	overdueBatch = 32
)

// rules say what a host does next. A run keeps those that it began with.
type rules interface {
	// step does one thing for a running tree, or says that the workflow is to continue as new.
	step() (continues bool)
}

// host runs one tree for one run of a workflow.
type host struct {
	ctx     workflow.Context
	tree    runtime.Machine
	options Options

	clock clock
	inbox inbox
	jobs  jobs
	asked []*question
	drops drops
	hurry workflow.ReceiveChannel // of ContinueSignal

	streak    int
	advanced  bool // something has reached this run from outside, so continuing as new cannot go round in circles
	rung      bool // the timer has fired since the last tick
	woken     bool
	cancelled bool
	retired   bool // the tree gets no more ticks in this run

	coroutine string      // the function in which the SDK's coroutines begin
	trespass  atomic.Bool // code that a replay does not run has woken the tree
}

func newHost(ctx workflow.Context, tree runtime.Machine, o Options) *host {
	if tree.IsRunning() {
		panic("sttemporal: the tree " + durable.Name(tree) + " is running already; give Run one that has not been started")
	}
	if o.MinTimer <= 0 {
		o.MinTimer = time.Second
	}
	h := &host{
		ctx: ctx, tree: tree, options: o,
		clock:     clock{floor: max(o.MinTimer, time.Millisecond), seen: workflow.Now(ctx)},
		inbox:     newInbox(ctx, tree, o.Snapshot.Events),
		drops:     drops{log: workflow.GetLogger(ctx)},
		hurry:     workflow.GetSignalChannel(ctx, ContinueSignal),
		coroutine: outermostCaller(),
	}
	durable.Attach(tree, h)
	durable.OnDrop(tree, h.drops.add)
	tree.SetWake(h.wake)
	return h
}

func (h *host) start() {
	// Unlike the run's own id, this one is the same after a reset.
	seed := fnv.New64a()
	seed.Write([]byte(workflow.GetInfo(h.ctx).OriginalRunID))
	h.tree.Seed(seed.Sum64())
	h.tellTime()
	h.tree.Start()
}

func (h *host) chooseRules() rules {
	if workflow.GetVersion(h.ctx, rulesChange, workflow.DefaultVersion, rulesVersion) == workflow.DefaultVersion {
		return rules1{h}
	}
	return newRules2(h)
}

// loop ticks the tree until it ends, or else until the workflow is to continue as new.
func (h *host) loop(r rules) (continues bool) {
	for h.checkTrespass(); !continues && h.tree.IsRunning(); h.checkTrespass() {
		if h.clock.look(h.ctx, h.tree.IsPaused()) {
			h.streak = 0
		}
		h.tellTime()
		if h.clock.takeFired(h.ctx) {
			h.streak, h.rung, h.advanced = 0, true, true
		}
		continues = r.step()
	}
	h.retired, h.asked = true, nil
	return continues
}

// tellTime keeps the tree's clock time with the workflow's.
func (h *host) tellTime() { durable.SetClockTime(h.tree, h.clock.seen.Add(-h.clock.owed)) }

func (h *host) spinning() bool { return h.streak >= maxStreak }

func (h *host) workWaits() bool { return !h.spinning() && durable.WorkWaits(h.tree) }

// isOverdue says whether the next tick would fire one of the tree's timers.
func (h *host) isOverdue() bool {
	return !h.tree.IsPaused() && durable.NextDeadline(h.tree) <= h.clock.owed
}

func (h *host) tick() { h.tickBy(h.clock.spend()) }

func (h *host) tickBy(dt time.Duration) {
	h.streak++
	h.rung = false
	h.tree.Tick(dt)
}

// sendSignals sends the tree at most so many events, and says whether it sent any.
func (h *host) sendSignals(most int) bool {
	sent := h.inbox.deliver(most)
	if sent {
		h.streak = 0
	}
	return sent
}

func (h *host) stop() {
	h.cancelled = true
	h.tree.Stop()
}

// prepareToWait sets the timer for the tree's next tick.
func (h *host) prepareToWait() {
	next := h.tree.NextTick()
	if h.spinning() {
		next = 0
	}
	h.clock.arm(h.ctx, next)
	h.woken = false
}

// hasNews says whether something has happened that ends a wait.
func (h *host) hasNews() bool {
	return h.woken || h.trespass.Load() || h.clock.fired() || h.inbox.hasNews() || !h.spinning() && h.jobs.anyReady()
}

// end waits for the activities that were told to wait for their cancellation, and for update handlers.
func (h *host) end() error {
	h.clock.disarm()
	awaitPatiently(h.ctx, h.isQuiet)
	if late := h.inbox.len(); late > 0 {
		h.drops.log.Warn("Signals were dropped, because the tree had ended", "Signal", EventSignal, "Count", late)
	}
	if h.cancelled {
		return h.ctx.Err()
	}
	return h.tree.Err()
}

// awaitPatiently goes on waiting if the workflow is cancelled.
func awaitPatiently(ctx workflow.Context, condition func() bool) {
	patient, _ := workflow.NewDisconnectedContext(ctx)
	_ = workflow.Await(patient, condition) // it fails only if its context is cancelled
}
