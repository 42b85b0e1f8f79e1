package engine

import (
	"context"
	"slices"
)

// Handle stands for one run of one node. It never points into the instance, so it is safe to keep for any time.
type Handle struct {
	annex *annex
	run   uint64
	slot  uint16
}

// handleRun is the state of the live handle in one progress slot.
type handleRun struct {
	number    uint64 // zero if there is none
	canFinish bool
	finish    Status // asked for, and waiting for the task's turn
	cause     error
	ctx       context.Context
	cancel    context.CancelFunc
	onAbort   func(error)
}

// Handle returns the handle of the task or evaluator being called. For any other caller it is stale.
func (c *Core) Handle() Handle {
	if c.call.Role != RoleTask && c.call.Role != RoleOnlooker {
		return Handle{}
	}
	l, a, slot := c.ledger(), c.extend(), int(c.call.Slot)
	a.mu.Lock()
	defer a.mu.Unlock()
	m := a.mailbox()
	if slot >= len(m.runs) || m.runs[slot].number == 0 {
		m.lastRun++
		m.runs = put(m.runs, slot, handleRun{number: m.lastRun, canFinish: c.call.Role == RoleTask})
		l.live++
		c.gate |= handled
	}
	return Handle{annex: a, run: m.runs[slot].number, slot: c.call.Slot}
}

// lock returns the handle's run with the annex locked, or nil if the handle is stale.
func (h Handle) lock() *handleRun {
	if h.annex == nil {
		return nil
	}
	h.annex.mu.Lock()
	if run := &h.annex.box.runs[h.slot]; run.number == h.run {
		return run
	}
	h.annex.mu.Unlock()
	return nil
}

// Ref returns a reference through which events can be sent while the handle is live.
func (h Handle) Ref() Ref { return Ref{handle: h} }

// Finish asks for the task to finish at its next turn.
func (h Handle) Finish(status Status, cause error) bool {
	if !status.final() {
		return false
	}
	run := h.lock()
	if run == nil {
		return false
	}
	if !run.canFinish {
		h.annex.mu.Unlock()
		return false
	}
	run.canFinish, run.finish, run.cause = false, status, cause
	h.annex.unlockAndWake()
	return true
}

// Broadcast leaves a broadcast for the start of the next tick. With a zero delegate it only asks for that tick.
func (h Handle) Broadcast(d Delegate) bool {
	if h.lock() == nil {
		return false
	}
	if d.twin != nil {
		h.annex.box.broadcasts = append(h.annex.box.broadcasts, d)
	}
	h.annex.signal.Or(handleCalled)
	h.annex.unlockAndWake()
	return true
}

// Context returns a context that is cancelled when the handle goes stale.
func (h Handle) Context() context.Context {
	run := h.lock()
	if run == nil {
		ctx, cancel := context.WithCancel(context.Background())
		cancel()
		return ctx
	}
	defer h.annex.mu.Unlock()
	if host := h.annex.box.durable; host != nil {
		panic(host.Refusal())
	}
	if run.ctx == nil {
		run.ctx, run.cancel = context.WithCancel(context.Background())
	}
	return run.ctx
}

// takeFinish returns what a task's handle has asked for. If the task is finishing anyway, its handle can no longer ask.
func (a *annex) takeFinish(slot int, finishing bool) (status Status, cause error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if slot >= len(a.box.runs) {
		return Unset, nil
	}
	run := &a.box.runs[slot]
	status, cause, run.finish, run.cause = run.finish, run.cause, Unset, nil
	run.canFinish = run.canFinish && !finishing
	return status, cause
}

// finishWaits says whether some handle has asked to finish its task.
func (a *annex) finishWaits() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	for i := range a.box.runs {
		if a.box.runs[i].finish != Unset {
			return true
		}
	}
	return false
}

// retire makes the handle in a slot stale.
func (a *annex) retire(slot int) {
	var run handleRun
	a.mu.Lock()
	if slot < len(a.box.runs) {
		run, a.box.runs[slot] = a.box.runs[slot], handleRun{}
	}
	a.mu.Unlock()
	if run.number != 0 {
		a.ledger.live--
	}
	if run.cancel != nil {
		run.cancel()
	}
}

func (a *annex) retireAll() {
	for slot := 0; a.ledger.live > 0; slot++ {
		a.retire(slot)
	}
}

// takeHandleCalls makes the broadcasts that handles have left.
func (r *run) takeHandleCalls(a *annex) {
	a.mu.Lock()
	a.signal.And(^handleCalled)
	n := len(a.box.broadcasts)
	a.mu.Unlock()
	// They are taken one by one, so that the list keeps its room and listeners can add to it for the next tick.
	for range n {
		a.mu.Lock()
		d := a.box.broadcasts[0]
		a.box.broadcasts = slices.Delete(a.box.broadcasts, 0, 1)
		a.mu.Unlock()
		d.Broadcast(r.Core)
	}
}
