package sttemporal

import "go.temporal.io/sdk/workflow"

// rules1 are those of the runs whose histories name no version. Such histories must replay, so these never change.
type rules1 struct{ *host }

func (r rules1) step() (continues bool) {
	switch {
	case r.ctx.Err() != nil:
		r.stop()
	case r.workWaits():
		r.tick()
	case r.canStartJobs():
		r.jobs.start(r.ctx)
	case r.jobs.anyQueued() && r.canContinue():
		return true // before a signal changes the variables from which the next run binds their Start again
	case r.feed():
		r.advanced = true
		r.tick()
	case r.answer():
	case r.canContinue():
		return true
	default:
		r.prepareToWait()
		// This fails only if the workflow is cancelled, which the next step sees.
		_ = workflow.Await(r.ctx, func() bool { return r.hasNews() || r.canContinue() || r.canStartJobs() })
	}
	return false
}

// feed gives the tree what comes next, and says whether there is anything to tick for. Results go first, and then each
// signal has a tick of its own. But signals share a tick that fires a timer, since they may have come in time.
func (r rules1) feed() bool {
	results := !r.spinning() && r.jobs.deliver()
	signals := 1
	if r.isOverdue() {
		signals = overdueBatch
	} else if results {
		signals = 0
	}
	r.inbox.drain()
	return r.sendSignals(signals) || results || r.rung
}

func (r rules1) canContinue() bool { return r.wantsToContinue(r.advanced) && r.isQuiet() }

func (r rules1) canStartJobs() bool {
	return r.jobs.anyQueued() && !r.canContinue() && (!r.isDraining() || !r.jobs.anyRunning())
}
