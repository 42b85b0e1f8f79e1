package engine

import "context"

// Handle stands for one run of one node. It never points into the instance, so it is safe to keep for any time.
type Handle struct {
	mail *mailbox
	run  uint64
}

// handleRun is the state of a live handle. It is used again once that is stale.
type handleRun struct {
	next      *handleRun
	number    uint64 // zero while it is not in use
	slot      uint16
	canFinish bool
	finish    Status // asked for, and waiting for the task's turn
	more      *handleExtras
}

// handleExtras is what few handles use.
type handleExtras struct {
	cause   error
	ctx     context.Context
	cancel  context.CancelFunc
	onAbort func(error)
	calling bool // see AwaitsCall
	inner   Twin // see RunsTree

	onMissedEvents func(*Core)
}

func (h *handleRun) extras() *handleExtras {
	if h.more == nil {
		h.more = new(handleExtras)
	}
	return h.more
}

// asked returns what the handle has asked for. The caller holds the lock.
func (h *handleRun) asked() Verdict {
	if h.finish != Failed || h.more == nil {
		return Verdict{Status: h.finish}
	}
	return Verdict{h.finish, h.more.cause}
}

// maxBroadcasts is how many broadcasts of handles wait for one tick.
const maxBroadcasts = 1 << 16

// finishBit is the bit of the signal which says that the handle in a slot, or in one of a few others, has asked to finish.
func finishBit(slot uint16) uint32 { return 1 << (finishShift + slot%8) }

// Handle returns the handle of the task or evaluator being called. For any other caller it is stale.
func (c *Core) Handle() Handle {
	if c.call.Role != RoleTask && c.call.Role != RoleOnlooker {
		return Handle{}
	}
	b, m := c.backlog(), c.mail.Load()
	if run := b.handleIn(c.call.Slot); run != nil {
		return Handle{m, run.number}
	}
	m.mu.Lock()
	run := b.handles
	for run != nil && run.number != 0 {
		run = run.next
	}
	if run == nil {
		run = &handleRun{next: b.handles}
		b.handles = run
	}
	run.number, run.slot, run.canFinish = b.nextSerial(), c.call.Slot, c.call.Role == RoleTask
	m.mu.Unlock()
	c.flags |= handled
	return Handle{m, run.number}
}

// handleIn returns the live handle of a progress slot, or nil.
func (b *backlog) handleIn(slot uint16) *handleRun {
	run := b.handles
	for run != nil && (run.number == 0 || run.slot != slot) {
		run = run.next
	}
	return run
}

// lock returns the handle's run with the mailbox locked, or nil if the handle is stale.
func (h Handle) lock() *handleRun {
	if h.mail == nil {
		return nil
	}
	h.mail.mu.Lock()
	for run := h.mail.more.Load().handles; run != nil; run = run.next {
		if run.number == h.run {
			return run
		}
	}
	h.mail.mu.Unlock()
	return nil
}

// Ref returns a reference through which events can be sent while the handle is live.
func (h Handle) Ref() Ref { return Ref{via: h.mail, run: h.run} }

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
		h.mail.mu.Unlock()
		return false
	}
	if run.canFinish, run.finish = false, status; cause != nil {
		run.extras().cause = cause
	}
	h.mail.signal.Or(finishBit(run.slot))
	h.mail.unlockAndWake()
	return true
}

// Broadcast leaves a broadcast for the start of the next tick. With a zero delegate it only asks for that tick.
func (h Handle) Broadcast(d Delegate) bool {
	if h.lock() == nil {
		return false
	}
	if d.twin != nil {
		x := h.mail.extras()
		if len(x.broadcasts) >= maxBroadcasts {
			h.mail.mu.Unlock()
			return false
		}
		x.broadcasts = append(x.broadcasts, d)
	}
	h.mail.signal.Or(handleCalled)
	h.mail.unlockAndWake()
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
	defer h.mail.mu.Unlock()
	if x := h.mail.peekExtras(); x != nil && x.durable != nil {
		panic(x.durable.Refusal())
	}
	more := run.extras()
	if more.ctx == nil {
		more.ctx, more.cancel = context.WithCancel(context.Background())
	}
	return more.ctx
}

// Finishing says whether the handle of the task in a progress slot may have asked to finish it.
func (c *Core) Finishing(slot uint16) bool {
	return c.flags&handled != 0 && c.mail.Load().signal.Load()&(1<<(finishShift+slot%8)) != 0
}

// takeFinish returns what a task's handle has asked for. If the task is finishing anyway, its handle can no longer ask.
func (c *Core) takeFinish(slot int, finishing bool) (asked Verdict) {
	m := c.mail.Load()
	run := m.backlog().handleIn(uint16(slot))
	if run == nil {
		return asked
	}
	m.mu.Lock()
	asked, run.canFinish = run.asked(), run.canFinish && !finishing
	m.forgetFinish(run)
	m.mu.Unlock()
	return asked
}

// forgetFinish forgets what a handle has asked for. The caller holds the lock.
func (m *mailbox) forgetFinish(run *handleRun) {
	if run.finish == Unset {
		return
	}
	if run.finish = Unset; run.more != nil {
		run.more.cause = nil
	}
	bit := finishBit(run.slot)
	for other := m.backlog().handles; other != nil; other = other.next {
		if other.finish != Unset && finishBit(other.slot) == bit {
			return
		}
	}
	m.signal.And(^bit)
}

// Retire makes the handle in a progress slot stale, if there is one.
func (c *Core) Retire(slot uint16) {
	if c.flags&handled != 0 {
		c.retire(slot)
	}
}

func (c *Core) retire(slot uint16) {
	m := c.mail.Load()
	b := m.backlog()
	run := b.handleIn(slot)
	if run == nil {
		return
	}
	var cancel context.CancelFunc
	m.mu.Lock()
	m.forgetFinish(run)
	if run.number = 0; run.more != nil {
		cancel, *run.more = run.more.cancel, handleExtras{}
	}
	m.mu.Unlock()
	c.flags &^= handled
	for other := b.handles; other != nil; other = other.next {
		if other.number != 0 {
			c.flags |= handled
		}
	}
	if cancel != nil {
		cancel()
	}
}

func (c *Core) retireAll() {
	if c.has(handled) {
		for run := c.backlog().handles; run != nil; run = run.next {
			c.retire(run.slot)
		}
	}
}

// takeHandleCalls makes the broadcasts that handles have left. Those that listeners add wait for the next tick.
func (r *run) takeHandleCalls(m *mailbox) {
	m.mu.Lock()
	m.signal.And(^handleCalled)
	x := m.peekExtras()
	if x != nil {
		x.broadcasts, x.spare = x.spare[:0], x.broadcasts
	}
	m.mu.Unlock()
	if x != nil {
		for _, d := range x.spare {
			d.Broadcast(r.Core)
		}
	}
}
