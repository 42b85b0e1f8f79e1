package sttemporal

import (
	"time"

	"go.temporal.io/sdk/workflow"
)

const (
	// maxBurst is how many activities may start in one workflow task while signals still wait. The server limits the
	// size of a task's commands, and each signal of a backlog may start an activity that the next one cancels.
	maxBurst = 100
	// maxCarried is how many bytes of signals may go on to the next run. The server's limit for all of its input is 2 MiB.
	maxCarried = 512 << 10
)

// rules2 are those of every new run.
type rules2 struct {
	*host
	startTime   time.Time
	startLength int // of the history

	first arrival // what ended the last wait, until the tree has had it
	burst int     // activities started since then
}

func newRules2(h *host) *rules2 {
	return &rules2{host: h, startTime: workflow.Now(h.ctx), startLength: workflow.GetInfo(h.ctx).GetCurrentHistoryLength()}
}

func (r *rules2) step() (continues bool) {
	switch {
	case r.first == aCancellation:
		r.stop()
	case r.workWaits() && !r.isOverdue():
		r.tick()
	case !r.workWaits() && r.canStartJobs():
		r.burst += r.jobs.start(r.ctx)
	case r.feed():
		r.advanced = true
	case r.isCancelled():
		r.stop()
	case r.answer():
	default:
		r.inbox.drain() // of signals that the tree cannot take now
		if r.canContinue() {
			return true
		}
		r.wait()
	}
	return false
}

func (r *rules2) isCancelled() bool { return r.ctx.Err() != nil }

// feed ticks the tree for what comes next, and says whether there was anything.
//
// Of all that one workflow task brings, only the first to arrive is known, and it goes first. Signals follow, each in a
// tick of its own, and then results. An overdue timer would fire in the first of those ticks, so they share it.
func (r *rules2) feed() bool {
	first, overdue := r.first, r.isOverdue()
	r.first = unknown
	// The tree's time stands still for what came before its deadline and cannot share the tick that passes it.
	early := overdue && r.isCancelled() && !r.rung
	var fed bool
	switch {
	case first == theTimer && r.rung:
	case first == aResult && r.deliverResults():
		fed = true
	case r.tree.IsPaused():
		fed = r.deliverResults()
	case overdue && r.inbox.len() > overdueBatch:
		fed, early = r.sendSignals(1), true
	case overdue:
		fed = r.sendSignals(overdueBatch)
		fed = r.deliverResults() || fed
	default:
		fed = r.sendSignals(1) || r.deliverResults()
	}
	if !fed && !r.rung && !r.workWaits() {
		return false
	}
	if early {
		r.tickBy(0)
	} else {
		r.tick()
	}
	return true
}

func (r *rules2) deliverResults() bool {
	if r.isCancelled() {
		r.jobs.forgetCancelled() // the tree is to be stopped, and not to see its activities fail
	}
	return !r.spinning() && r.jobs.deliver()
}

func (r *rules2) wait() {
	r.prepareToWait()
	r.first = r.awaitFirst(func() bool { return r.hasNews() || r.canContinue() || r.canStartJobs() })
	r.burst = 0
	if r.woken && workflow.Now(r.ctx).After(r.startTime) {
		r.advanced = true
	}
}

func (r *rules2) canContinue() bool {
	// Updates and signals that never reach the tree fill a history too.
	info := workflow.GetInfo(r.ctx)
	filled := info.GetCurrentHistoryLength() > r.startLength &&
		(info.GetContinueAsNewSuggested() || r.startLength < r.options.ContinueAfter)
	return r.wantsToContinue(r.advanced || filled) && r.isQuiet() && r.inbox.size() <= maxCarried
}

// canStartJobs leaves new activities for the next run if that is near, since one that has started cannot be moved there.
func (r *rules2) canStartJobs() bool {
	switch {
	case !r.jobs.anyQueued() || r.isCancelled() || r.isDraining() && r.jobs.anyRunning():
		return false
	case r.inbox.len() > 0 && !r.tree.IsPaused():
		// Those signals are handled in this run, and may change what a Start reads.
		return r.burst < maxBurst && !r.isDraining()
	}
	return !r.canContinue()
}
