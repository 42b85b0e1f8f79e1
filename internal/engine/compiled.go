package engine

import "time"

// The functions here are the joints of a generated tick. Each does one small part of what the engine would, on an
// instance in which little is going on, and refuses otherwise. They keep the core as the engine would have it, so that
// the engine can take over after any of them. Most are written to be inlined, which is why they call so little.

// Begin opens a tick in which nothing waits and returns the leaf, or else returns zero.
func (c *Core) Begin(dt time.Duration) (leaf StateID) {
	// The sum falls if dt is negative or the time overflows.
	if now := c.elapsed + dt; c.flags == 0 && c.self == c && now >= c.elapsed && c.mail.Load().signal.Load()&^standing == 0 {
		c.flags, c.elapsed, c.delta, leaf = busy, now, dt, c.leaf
	}
	return leaf
}

// mayBegin says whether time can move on in an instance that has at most handles going on.
func (c *Core) mayBegin(dt time.Duration) bool {
	return c.flags&^handled == 0 && c.self == c && c.elapsed+dt >= c.elapsed
}

// BeginPosted opens a tick in which only a posted event waits, and takes that in hand. The caller copies its payload.
func (c *Core) BeginPosted(dt time.Duration) StateID {
	if !c.mayBegin(dt) {
		return 0
	}
	m := c.mail.Load()
	kind := m.signal.Load() &^ (standing | finishesAsked)
	if kind&^postedKind != 0 || kind-1 >= beingPosted-1 || !m.handIsFree() { // the second is for none, and for beingPosted
		return 0
	}
	m.hand, m.posted = EventKind(kind>>postedShift), true
	c.flags, c.elapsed, c.delta = c.flags|busy, c.elapsed+dt, dt
	return c.leaf
}

// Open opens any tick that Begin has refused. It returns the leaf, or zero if the engine has run the whole tick.
func (c *Core) Open(twin Compiled, dt time.Duration) StateID {
	if !c.mayBegin(dt) || c.mail.Load().signal.Load()&^(standing|finishesAsked) != 0 {
		return open(twin, dt)
	}
	c.flags, c.elapsed, c.delta = c.flags|busy, c.elapsed+dt, dt
	return c.leaf
}

// Package abi reads and writes the flags and the call through the next two pointers, because every inlined call that
// leaves an instruction behind costs another to mark its place.

// Flags points to the flags, which are Undisturbed during a quiet tick and Idle between such ticks.
func (c *Core) Flags() *uint16 { return (*uint16)(&c.flags) }

// Call points to the description of the call under way.
func (c *Core) Call() *Call { return &c.call }

// The values of the flags that a quiet tick knows.
const (
	Idle        = 0
	Undisturbed = uint16(busy)
)

// Interrupts says whether the node in a progress slot, which has just had its turn, may have to finish, or has done
// something that the scan must heed.
func (c *Core) Interrupts(slot uint16) bool {
	return c.flags != busy && (c.flags != busy|handled || c.mail.Load().signal.Load()&(1<<(finishShift+slot%8)) != 0)
}

// Interrupted says whether the nodes have left something that a compiled scan would not heed.
func (c *Core) Interrupted() bool { return c.flags&^(handled|completed) != busy }

// Complete finishes the last ticked task of the leaf and makes that state's completion pending, unless the status is
// not final or the engine must do it.
func (c *Core) Complete(task, completion *Progress, status Status) bool {
	if c.flags != busy || *completion != 0 || !status.final() {
		return false
	}
	c.completeLeaf(task, completion, status)
	return true
}

// CompleteByHandle is Complete for a task whose handle may have asked to finish it. It leaves a cause to the engine.
func (c *Core) CompleteByHandle(slot uint16, task, completion *Progress) bool {
	if c.flags != busy|handled || *completion != 0 || !task.IsRunning() {
		return false
	}
	m := c.mail.Load()
	run := m.more.Load().handleIn(slot)
	if run == nil {
		return false
	}
	m.mu.Lock()
	asked := run.asked()
	plain := asked.Status != Unset && asked.Cause == nil
	if plain {
		m.forgetFinish(run)
	}
	m.mu.Unlock()
	if plain {
		c.completeLeaf(task, completion, asked.Status)
	}
	return plain
}

func (c *Core) completeLeaf(task, completion *Progress, status Status) {
	*task, *completion = Progress(status), Progress(status)|hadTurn
	c.completing, c.outcome = c.leaf, status
	c.flags |= completed
}

// Watch notes whether the leaf's timer is due, so that the tick will not simply end.
func (c *Core) Watch(timer Stamp) {
	if c.Due(timer) {
		c.flags |= overdue
	}
}

// InHand is the kind of the event in hand, or zero.
func (c *Core) InHand() EventKind { return c.mail.Load().hand }

// SetTrigger says that the event being tried, of the given kind, triggers the transition being tried. Zero undoes it.
func (c *Core) SetTrigger(kind EventKind) { c.mail.Load().trigger = kind }

// TriggerKind is the kind of the triggering event, or zero.
func (c *Core) TriggerKind() EventKind { return c.mail.Load().trigger }

// Select says that a target is about to be tried: its depth if it is active, and else zero.
func (c *Core) Select(depth uint8) { c.call = Call{unstored: depth} }

// close ends a tick in which nothing has won, unless there may be more to do. A due timer would have left a flag.
func (c *Core) close() bool {
	if c.flags&^handled != busy {
		return false
	}
	c.dropHand()
	c.flags &^= busy
	return true
}

// MayFollow says whether compiled code may follow the completion that it has made pending.
func (c *Core) MayFollow() bool {
	if !c.isOnlyCompleting() {
		return false
	}
	c.flags ^= completed | following
	return true
}

func (c *Core) isOnlyCompleting() bool {
	return c.flags&^handled == busy|completed && c.completing != 0
}

// MayExpire says whether compiled code may try the timer that Watch has found due.
func (c *Core) MayExpire() bool {
	if c.completing != 0 || c.flags&^handled != busy|overdue {
		return false
	}
	c.flags &^= overdue
	return true
}

// takeable are the flags with which compiled code may take a winner. What is left of a pending completion or a due
// timer afterwards keeps the tick from landing.
const takeable = handled | following | completed

// MayMove says whether compiled code may take a winner that only changes the path.
func (c *Core) MayMove(winner Position) bool {
	return uint8(winner) == uint8(moves) && c.flags&^takeable == busy
}

// Depart begins that change.
func (c *Core) Depart(winner Position) { c.from, c.to = c.leaf, StateID(winner>>secondShift) }

// MayStay says whether compiled code may take a winner that only runs its Do.
func (c *Core) MayStay(winner Position) bool {
	return uint8(winner)-uint8(stays) <= uint8(staysToScan-stays) && c.flags&^takeable == busy
}

// MayScanAgain says whether compiled code may make the full round that follows such a winner. That is only after an
// event, which leaves nothing to count towards the limit.
func (c *Core) MayScanAgain(winner Position) bool {
	if uint8(winner) != uint8(staysToScan) {
		return false
	}
	if m := c.mail.Load(); m.trigger != 0 && (c.IsCalm() || c.isOnlyCompleting()) {
		m.trigger = 0
		return true
	}
	c.flags |= unsettled
	return false
}

// UseEvent takes the event in hand out of the batch if it has won, and otherwise leaves it to the next round.
func (c *Core) UseEvent() {
	if m := c.mail.Load(); m.trigger != 0 {
		m.release()
	} else if m.hand != 0 {
		c.flags |= unsettled
	}
}

// PutDown forgets the triggering event, once its transition has been taken.
func (c *Core) PutDown() {
	if m := c.mail.Load(); m.trigger != 0 {
		m.trigger = 0
	}
}

// At says which state is exiting or entering.
func (c *Core) At(s StateID, sustained bool) {
	change := inChanged
	if sustained {
		change = inSustained
	}
	c.leaf, c.flags = s, c.flags&^changeBits|change
}

// Forget clears the completion of a state that is exiting. If that is pending and is not being followed, it is the one
// that Complete has made.
func (c *Core) Forget(s StateID, completion *Progress) {
	if *completion = 0; c.completing == s && c.flags&following == 0 {
		c.completing, c.outcome, c.flags = 0, Unset, c.flags&^completed
	}
}

// HasRequests says whether any request waits.
func (c *Core) HasRequests() bool { return c.flags&requested != 0 }

// Exited says that the given state is the leaf, and that no state is exiting or entering.
func (c *Core) Exited(leaf StateID) {
	c.leaf, c.call = leaf, Call{}
	c.flags &^= changeBits
}

// Aim says which leaf a linked tree has selected, as it starts.
func (c *Core) Aim(leaf StateID) { c.to = leaf }

// Reach says that the given state is the leaf.
func (c *Core) Reach(leaf StateID) { c.leaf = leaf }

// Land ends a tick whose first transition has been taken, unless there may be more to do.
func (c *Core) Land() bool {
	if c.flags&^(handled|following|changeBits) != busy || c.mail.Load().afterMove != 0 {
		return false
	}
	c.flags, c.from, c.to, c.completing, c.outcome = c.flags&handled, 0, 0, 0, Unset
	return true
}

// landAndTell is Land for an instance that has been given an OnChange.
func (c *Core) landAndTell() bool {
	if !c.endCalmChange(c.mail.Load()) {
		return false
	}
	c.flags &^= busy
	return true
}

// endCalmChange is endChange for a transition that has stirred nothing up. It reports whether that is still so.
func (c *Core) endCalmChange(m *mailbox) bool {
	from, moved := c.from, c.to != 0
	if c.flags&^(handled|following|changeBits) != busy || moved && m.afterMove&keepsEvents != 0 {
		return false
	}
	c.flags, c.from, c.to, c.completing, c.outcome = c.flags&(handled|busy), 0, 0, 0, Unset
	if moved && m.afterMove != 0 {
		c.tellChange(from, c.leaf)
	}
	return c.IsCalm()
}
