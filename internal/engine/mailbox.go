package engine

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// What an instance needs beyond its core comes in three tiers. Each is made on first use, by any goroutine, so that
// an instance pays only for what it does.

// mailbox is the first tier, for an instance that is woken, seeded or sent events.
type mailbox struct {
	signal atomic.Uint32
	starts uint16 // see Core.Starts

	// The owner's own.
	hand      EventKind // of the event that is the whole batch, and lies in the instance's own place
	posted    bool      // the event in hand was sent and not fired, so the signal still counts it
	lent      bool      // the regions have had it
	offered   EventKind // of the event that compiled code is offering to regions
	taken     bool      // an earlier one of them has taken it
	afterMove afterMoves
	trigger   EventKind // of the event that has triggered the transition being tried or taken
	fired     fates     // what has become of the event of a Fire

	firstFilled EventKind // set with inbox

	owner *Core // for comparing only: handles outlive the instance's place in memory
	inbox Inbox // once the signal says hasInbox
	more  atomic.Pointer[backlog]

	mu     sync.Mutex
	wakeUp func() // under mu
	seed   uint64 // under mu
	rand   Rand
}

// The signal is what other goroutines have to tell the owner, in one word that a tick reads without a lock.
const (
	queuedEvents uint32 = 0x7f // the count of events that are queued or in the batch
	closed       uint32 = 1 << 7
	postedKind   uint32 = 0xff << postedShift // of the event in the instance's own place, which is older than those queued

	handleCalled     uint32 = 1 << 16 // a handle woke the tree or left a broadcast
	observersChanged uint32 = 1 << 17 // or there are refused events to tell them of
	roomWanted       uint32 = 1 << 18 // someone waits for the queue to shrink
	hasInbox         uint32 = 1 << 19
	hasWake          uint32 = 1 << 20
	follower         uint32 = 1 << 21 // set by the owner, to keep compiled code from taking transitions

	finishesAsked uint32 = 0xff << finishShift // see finishBit

	postedShift, finishShift = 8, 24

	beingPosted = postedKind // in place of a kind, while a sender writes the payload
	anyEvents   = queuedEvents | postedKind
	standing    = hasInbox | hasWake // these ask nothing of a tick
)

// backlog is the second tier, for an instance that has queued events, requests or handles.
type backlog struct {
	// Under the mailbox's lock. The owner alone links handles, and so may walk them without it.
	waiting *Event // newest first
	handles *handleRun

	// The owner's own.
	batch    *Event // oldest first
	picked   *Event // that transitions are being tried with
	spent    *Event // out of the batch, and readable until the call into the engine ends
	requests []request
	serial   uint64 // the last number that a handle or an event was given

	more atomic.Pointer[extras]
}

// extras is the third tier, for all that few instances use.
type extras struct {
	// Under the mailbox's lock.
	room       chan struct{}
	broadcasts []Delegate
	attached   []Observer
	refused    []*Event
	durable    DurableHost

	// The owner's own.
	delayed      []*Event // the copies that timers hold, by stamp slot
	trays        []tray   // by lane
	shown        int      // the lane whose batch nodes and scans see
	deferred     int      // events that have been deferred, and are still held
	askedAndKept *Event   // the event of the Fire under way, if it has been deferred
	holds        []hold
	visit        visit
	onChange     func(from, to StateID)
	epoch        Epoch
	failure      failure
	causes       []error // of completed states, by progress slot
	cause        error   // of the pending completion, or of the tree's end
	broadcasting []int
	spare        []Delegate // takes turns with broadcasts
	scratch      map[StateID][]Candidate
	deadEnds     []deadEnd
	steering     *steering
	answers      []answer
	observers    []Observer
	noted        int64 // events that observers have been told of
	callHolder   any
	inertSleep   func(step int) time.Duration // stands in for the NextTick of an inert instance's nodes
}

// These stand in for the mailbox of a started instance that has none, so that a sender can tell whether it runs, and
// a tick can read a signal without a test. They are never written.
var bareOpen, bareClosed mailbox

func init() { bareClosed.signal.Store(closed) }

// peek returns the instance's mailbox, or nil if it has none.
func (c *Core) peek() *mailbox {
	switch m := c.mail.Load(); {
	case m == nil || m.owner == c:
		return m
	case m.owner == nil:
		return nil
	}
	return c.mailbox()
}

// mailbox returns the instance's mailbox, and makes one if it must.
func (c *Core) mailbox() *mailbox {
	for {
		old := c.mail.Load()
		if old != nil && old.owner == c {
			return old
		}
		m, signal := &mailbox{owner: c, seed: rand.Uint64()}, closed
		if old != nil {
			c.checkPlace()
			signal = old.signal.Load() & (closed | hasWake | follower)
		}
		if old != nil && old.owner != nil {
			// The instance was set up elsewhere and copied here before Start.
			old.mu.Lock()
			m.seed, m.wakeUp, signal = old.seed, old.wakeUp, signal|closed
			old.mu.Unlock()
			if x := old.peekExtras(); x != nil {
				m.extras().epoch, m.extras().onChange, m.afterMove = x.epoch, x.onChange, old.afterMove
			}
		}
		m.rand.state = m.seed
		if m.signal.Store(signal); c.mail.CompareAndSwap(old, m) {
			return m
		}
	}
}

// made returns what a pointer points to, once it has made sure that there is something.
func made[T any](p *atomic.Pointer[T]) *T {
	if p.Load() == nil {
		p.CompareAndSwap(nil, new(T))
	}
	return p.Load()
}

func (m *mailbox) backlog() *backlog { return made(&m.more) }

func (m *mailbox) extras() *extras { return made(&m.backlog().more) }

func (m *mailbox) peekExtras() *extras {
	if b := m.more.Load(); b != nil {
		return b.more.Load()
	}
	return nil
}

func (c *Core) backlog() *backlog {
	if b := c.peekBacklog(); b != nil && c.self == c {
		return b
	}
	return c.mailbox().backlog()
}

func (c *Core) extras() *extras {
	if x := c.peekExtras(); x != nil && c.self == c {
		return x
	}
	return c.mailbox().extras()
}

func (c *Core) peekBacklog() *backlog {
	if m := c.mail.Load(); m != nil {
		return m.more.Load()
	}
	return nil
}

func (c *Core) peekExtras() *extras {
	if m := c.mail.Load(); m != nil {
		return m.peekExtras()
	}
	return nil
}

// unlockAndWake lets go of the lock, and then tells the host that the wait may have changed.
func (m *mailbox) unlockAndWake() {
	wake := m.wakeUp
	m.mu.Unlock()
	if wake != nil {
		wake()
	}
}

func (m *mailbox) wake() {
	m.mu.Lock()
	m.unlockAndWake()
}

func (c *Core) wake() {
	if m := c.peek(); m != nil && m.signal.Load()&hasWake != 0 {
		m.wake()
	}
}

// SetWake sets the function that is told when the wait for the next tick may have changed.
func (c *Core) SetWake(wake func()) {
	if wake == nil && c.peek() == nil {
		return
	}
	m := c.mailbox()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.wakeUp = wake; wake != nil {
		m.signal.Or(hasWake)
	} else {
		m.signal.And(^hasWake)
	}
}

// Seed sets the random stream.
func (c *Core) Seed(seed uint64) {
	m := c.mailbox()
	m.mu.Lock()
	m.seed = seed
	m.mu.Unlock()
	m.rand.state = seed
}

// Rand returns the instance's random stream.
func (c *Core) Rand() *Rand { return &c.mailbox().rand }

// openMailbox lets senders know that the tree runs.
func (c *Core) openMailbox() {
	if c.mail.CompareAndSwap(nil, &bareOpen) || c.mail.CompareAndSwap(&bareClosed, &bareOpen) {
		return
	}
	m := c.mailbox()
	m.starts++
	m.signal.And(^closed)
}

// closeMailbox turns senders away, and forgets all that was waiting.
func (r *run) closeMailbox() {
	c := r.Core
	if c.mail.CompareAndSwap(&bareOpen, &bareClosed) {
		return
	}
	m := c.mailbox()
	c.retireAll() // first, or those that an Abort finds live could send into the next run
	m.mu.Lock()
	m.signal.Or(closed)
	m.signal.And(^(handleCalled | roomWanted))
	if x := m.peekExtras(); x != nil {
		x.broadcasts = x.broadcasts[:0]
		x.makeRoom()
	}
	m.mu.Unlock()
	for m.signal.Load()&postedKind == beingPosted { // that sender has been accepted, and has only to store the payload
		runtime.Gosched()
	}

	c.dropHand()
	m.offered, m.taken = 0, false
	r.showBatchOf(0)
	if m.signal.Load()&anyEvents != 0 {
		r.takeEvents(m)
	}
	r.dropKept(TreeEnded, func(*Event) bool { return true })
	r.eachBatch(func(e *Event) { r.drop(e, TreeEnded) })
	c.putDown()
	if b := m.more.Load(); b != nil {
		b.requests = b.requests[:0]
	}
	if x := m.peekExtras(); x != nil {
		for slot := range x.delayed {
			c.releaseDelayed(slot)
		}
		clear(x.causes)
		clear(x.trays)
		x.holds, x.visit = slices.Delete(x.holds, 0, len(x.holds)), visit{}
		x.broadcasting = x.broadcasting[:0]
	}
}
