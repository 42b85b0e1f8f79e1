package sttemporal

import (
	"hash/fnv"
	"sync/atomic"
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/stgen/stgen/internal/durable"
	"github.com/stgen/stgen/runtime"
)

// What the host does, and in which order, is in users' histories. To change it, use workflow.GetVersion.
const (
	// maxStreak is how many ticks may follow each other with no time or signal between them. Then a timer must fire.
	maxStreak = 100
	// overdueBatch leaves half of the tree's queue for the events that its own nodes send.
	overdueBatch = 32
)

// host runs one tree for one run of a workflow.
type host struct {
	ctx     workflow.Context
	tree    runtime.Machine
	options Options

	clock clock
	inbox inbox
	jobs  jobs
	hurry workflow.ReceiveChannel // of ContinueSignal

	streak    int
	advanced  bool // this run has had a result, a signal or a timer, so continuing as new cannot go round in circles
	rung      bool // the timer has fired since the last tick
	woken     bool
	cancelled bool
	trespass  atomic.Bool // a goroutine that is not the workflow's has woken the tree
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
		clock: clock{floor: max(o.MinTimer, time.Millisecond), seen: workflow.Now(ctx)},
		inbox: newInbox(ctx, tree, o.Snapshot.Events),
		hurry: workflow.GetSignalChannel(ctx, ContinueSignal),
	}
	durable.Attach(tree, h)
	tree.SetWake(h.wake)
	return h
}

func (h *host) start() {
	// Unlike the run's own id, this one is the same after a reset.
	seed := fnv.New64a()
	seed.Write([]byte(workflow.GetInfo(h.ctx).OriginalRunID))
	h.tree.Seed(seed.Sum64())
	h.tree.Start()
}

// loop ticks the tree until it ends, or else until the workflow is to continue as new.
func (h *host) loop() (continues bool) {
	for h.checkTrespass(); h.tree.IsRunning(); h.checkTrespass() {
		if h.clock.look(h.ctx, h.tree.IsPaused()) {
			h.streak = 0
		}
		if h.clock.takeFired() {
			h.streak, h.rung, h.advanced = 0, true, true
		}
		switch {
		case h.ctx.Err() != nil:
			h.cancelled = true
			h.tree.Stop()
		case !h.spinning() && durable.WorkWaits(h.tree):
			h.tick()
		case h.startJobs():
		case h.jobs.anyQueued() && h.canContinue():
			return true // before a signal changes the variables from which the next run binds their Start again
		case h.feed():
			h.advanced = true
			h.tick()
		case h.canContinue():
			return true
		default:
			h.wait()
		}
	}
	return false
}

func (h *host) spinning() bool { return h.streak >= maxStreak }

func (h *host) tick() {
	h.streak++
	h.rung = false
	h.tree.Tick(h.clock.spend())
}

// feed gives the tree what comes next, and says whether there is anything to tick for.
//
// Results go first, and then each signal has a tick of its own, so that it does not matter how the server has grouped
// them. But that first tick would fire a timer that is overdue, as after an outage, and the rest may have come in time.
func (h *host) feed() bool {
	results := !h.spinning() && h.jobs.deliver()
	signals := 1
	if !h.tree.IsPaused() && durable.NextDeadline(h.tree) <= h.clock.owed {
		signals = overdueBatch
	} else if results {
		signals = 0
	}
	sent := h.inbox.deliver(signals)
	if sent {
		h.streak = 0
	}
	return h.rung || results || sent
}

func (h *host) wait() {
	next := h.tree.NextTick()
	if h.spinning() {
		next = 0
	}
	h.clock.arm(h.ctx, next)
	h.woken = false
	// This fails only if the workflow is cancelled, which the loop sees next.
	_ = workflow.Await(h.ctx, func() bool {
		return h.woken || h.trespass.Load() || h.clock.fired() || h.inbox.hasNews() ||
			!h.spinning() && h.jobs.anyReady() || h.canContinue() || h.jobs.anyQueued() && !h.holdsJobs()
	})
}

// end waits for the activities that were told to wait for their cancellation, and for update handlers.
func (h *host) end() error {
	h.clock.disarm()
	patient, _ := workflow.NewDisconnectedContext(h.ctx)
	if err := workflow.Await(patient, h.isQuiet); err != nil {
		return err
	}
	if h.cancelled {
		return h.ctx.Err()
	}
	return h.tree.Err()
}

func (h *host) state() (State, error) {
	return State{Path: runtime.Path(h.tree), Status: h.tree.Status().String(), Refused: h.inbox.refused}, nil
}
