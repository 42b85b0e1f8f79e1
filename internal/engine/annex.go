package engine

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"
)

// annex is what an instance needs only if it is woken, seeded, sent events and so on. It is made on first use, by
// any goroutine, and comes in tiers so that a crowd that only sleeps stays small.
type annex struct {
	signal atomic.Uint32
	open   bool   // the tree is running; under mu
	starts uint16 // see Core.Starts
	owner  *Core  // for comparing only: handles outlive the instance's place in memory

	mu     sync.Mutex
	wakeUp func()   // under mu
	box    *mailbox // under mu

	seed   uint64
	rand   Rand
	ledger *ledger
}

// The signal holds every reason that other goroutines can give for a tick to go through the engine.
const (
	heldEvents       uint32 = 0xff    // the count of events that wait or are in the batch
	handleCalled     uint32 = 1 << 8  // a handle woke the tree or left a broadcast
	observersChanged uint32 = 1 << 9  // or there are refused events to tell them of
	roomWanted       uint32 = 1 << 10 // someone waits for the queue to shrink
)

// bare stands in for the annex of a running tree that has none, so that a sender can tell that it runs, and the fast
// path can read a signal without a test. It is never written.
var bare annex

// mailbox is the part of an annex that other goroutines use, under its lock.
type mailbox struct {
	lanes      []lane
	waiting    []*Event
	room       chan struct{}
	runs       []handleRun // by progress slot
	lastRun    uint64
	broadcasts []Delegate
	observers  []Observer
	refused    []*Event
	durable    DurableHost
}

// ledger is the part of an annex that only the instance's owner uses.
type ledger struct {
	batch   []*Event
	spent   []*Event // out of the batch, and not yet back in their lanes
	kept    []*Event // by timers, by stamp slot
	trigger *Event

	requests     []request
	failure      error   // given to Fail
	causes       []error // of completed states, by progress slot
	cause        error   // of the pending completion, or of the tree's end
	live         int     // handles
	broadcasting []int
	scratch      map[StateID][]candidate
	observers    []Observer
	noted        int64 // events that observers have been told of
}

// peek returns the instance's annex, or nil if it has none.
func (c *Core) peek() *annex {
	a := c.annex.Load()
	if a == nil || a.owner == c {
		return a
	}
	if a == &bare {
		return nil
	}
	return c.extend()
}

// extend returns the instance's annex, and makes one if it must.
func (c *Core) extend() *annex {
	for {
		old := c.annex.Load()
		if old != nil && old.owner == c {
			return old
		}
		a := &annex{owner: c, open: old == &bare, seed: rand.Uint64()}
		if old != nil {
			c.checkPlace()
		}
		if old != nil && old != &bare {
			// The instance was set up elsewhere and copied here before Start.
			old.mu.Lock()
			a.seed, a.wakeUp = old.seed, old.wakeUp
			old.mu.Unlock()
		}
		a.rand.state = a.seed
		if c.annex.CompareAndSwap(old, a) {
			return a
		}
	}
}

// ledger returns the instance's ledger, and makes one if it must.
func (c *Core) ledger() *ledger {
	a := c.extend()
	if a.ledger == nil {
		a.ledger = new(ledger)
	}
	return a.ledger
}

// peekLedger returns the instance's ledger, or nil if it has none.
func (c *Core) peekLedger() *ledger {
	if a := c.annex.Load(); a != nil {
		return a.ledger
	}
	return nil
}

// mailbox returns the mailbox, and makes one if it must. The caller holds the lock.
func (a *annex) mailbox() *mailbox {
	if a.box == nil {
		a.box = new(mailbox)
	}
	return a.box
}

// unlockAndWake lets go of the lock, and then tells the host that the wait may have changed.
func (a *annex) unlockAndWake() {
	wake := a.wakeUp
	a.mu.Unlock()
	if wake != nil {
		wake()
	}
}

func (c *Core) wake() {
	if a := c.peek(); a != nil {
		a.mu.Lock()
		a.unlockAndWake()
	}
}

// SetWake sets the function that is told when the wait for the next tick may have changed.
func (c *Core) SetWake(wake func()) {
	if wake == nil && c.peek() == nil {
		return
	}
	a := c.extend()
	a.mu.Lock()
	a.wakeUp = wake
	a.mu.Unlock()
}

// Seed sets the random stream.
func (c *Core) Seed(seed uint64) {
	a := c.extend()
	a.mu.Lock()
	a.seed = seed
	a.mu.Unlock()
	a.rand.state = seed
}

// Rand returns the instance's random stream.
func (c *Core) Rand() *Rand { return &c.extend().rand }

// open lets senders know that the tree runs.
func (c *Core) open() {
	if c.annex.CompareAndSwap(nil, &bare) {
		return
	}
	a := c.extend()
	a.mu.Lock()
	a.open = true
	a.starts++
	a.mu.Unlock()
}

// close turns senders away, and forgets all that was waiting.
func (r *run) close() {
	c := r.Core
	if c.annex.CompareAndSwap(&bare, nil) {
		return
	}
	a := c.extend()
	if a.ledger != nil {
		a.retireAll() // first, or those that an Abort finds live could send into the next run
	}
	a.mu.Lock()
	a.open = false
	if a.box != nil {
		a.box.broadcasts = a.box.broadcasts[:0]
		a.box.makeRoom()
	}
	a.signal.And(^(handleCalled | roomWanted))
	a.mu.Unlock()

	r.takeEvents(a)
	l := a.ledger
	if l == nil {
		return
	}
	r.dropEvents(len(l.batch), TreeEnded)
	for slot := range l.kept {
		l.releaseKept(slot)
	}
	clear(l.causes)
	l.requests, l.broadcasting = l.requests[:0], l.broadcasting[:0]
	l.trigger, l.failure = nil, nil
}
