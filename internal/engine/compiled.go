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

// beginWith is Begin for an instance that may have handles, and whose signal may have the given bits. It returns the
// signal, or false.
func (c *Core) beginWith(dt time.Duration, bits uint32) (signal uint32, ok bool) {
	if c.flags&^handled != 0 || c.self != c || c.elapsed+dt < c.elapsed {
		return 0, false
	}
	signal = c.mail.Load().signal.Load()
	return signal, signal&^(standing|finishesAsked|bits) == 0
}

// BeginPosted opens a tick in which only a posted event waits, and takes that in hand. The caller copies its payload.
func (c *Core) BeginPosted(dt time.Duration) StateID {
	signal, ok := c.beginWith(dt, postedKind)
	m, kind := c.mail.Load(), signal&postedKind
	if !ok || kind == 0 || kind == beingPosted || m.hand != 0 {
		return 0
	}
	m.hand, m.posted = EventKind(kind>>postedShift), true
	c.flags, c.elapsed, c.delta = c.flags|busy, c.elapsed+dt, dt
	return c.leaf
}

// Open opens any tick that Begin has refused. It returns the leaf, or zero if the engine has run the whole tick.
func (c *Core) Open(twin Compiled, dt time.Duration) StateID {
	if _, ok := c.beginWith(dt, 0); !ok {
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
	*task, *completion = Progress(status), Progress(status)|hadTurn
	c.completing, c.outcome, c.flags = c.leaf, status, busy|completed
	return true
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
	if c.completing == 0 || c.flags&^handled != busy|completed {
		return false
	}
	c.flags ^= completed | following
	return true
}

// MayExpire says whether compiled code may try the timer that Watch has found due.
func (c *Core) MayExpire() bool {
	if c.completing != 0 || c.flags&^handled != busy|overdue {
		return false
	}
	c.flags &^= overdue
	return true
}

// MayMove begins the change of path of a winner that does nothing else, unless the engine must take it.
func (c *Core) MayMove(winner Position) bool {
	if winner&stageBits != moves || c.flags&^(handled|following) != busy {
		return false
	}
	c.from, c.to = c.leaf, StateID(winner>>secondShift)
	return true
}

// MayStay readies the Do of a winner that does nothing else, unless the engine must take it.
func (c *Core) MayStay(winner Position) bool {
	stage := winner & stageBits
	if stage-stays > staysToScan-stays || c.flags&^(handled|following) != busy {
		return false
	}
	if c.call = (Call{}); stage == staysToScan {
		c.flags |= unsettled
	}
	return true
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

// HasRequests says whether any request waits.
func (c *Core) HasRequests() bool { return c.flags&requested != 0 }

// Exited says that the given state is the leaf, and that no state is exiting or entering.
func (c *Core) Exited(leaf StateID) {
	c.leaf, c.call = leaf, Call{}
	c.flags &^= changeBits
}

// Reach says that the given state is the leaf.
func (c *Core) Reach(leaf StateID) { c.leaf = leaf }

// Land ends a tick whose first transition has been taken, unless there may be more to do.
func (c *Core) Land() bool {
	if c.flags&^(handled|following|changeBits) != busy {
		return false
	}
	c.flags, c.from, c.to, c.completing, c.outcome = c.flags&handled, 0, 0, 0, Unset
	return true
}
