package engine

import (
	"slices"
	"time"
)

// Observer is told what an instance does, in step with it. While it has one, no tick takes the fast path.
type Observer interface {
	// Observe may read the instance, and may block, but must not start, tick or stop it.
	Observe(in Instance, n Note)
}

// Note is one thing that happened. Its kind says which fields are set.
type Note struct {
	Kind       NoteKind
	State      StateID
	Step       *Step
	Transition *Transition
	Event      *Event
	Change     Change
	Status     Status
	Err        error
	Reason     Reason
	Why        Reason
	Text       string
	Utility    float64
	Delay      time.Duration
	Priority   int8
	To         StateID
	Aim        StateID // of Held and PutOff: the leaf that the winner has selected, if any
	Restored   bool    // of Started and Entered
	Resumes    bool    // of Entered: the state resumes a visit
}

// NoteKind says what a Note is about.
type NoteKind uint8

// The kinds of note, each with its fields.
const (
	Attached      NoteKind = iota + 1 // State, the leaf; Status
	Started                           // State, the target
	Ended                             // Status, Err
	Settled                           // State, the leaf; Status: a Start, Tick or Stop is about to return
	Refused                           // State, Reason, Text
	Scored                            // State, Utility
	Selected                          // State, the leaf found
	Entered                           // State, Change; before its nodes are called
	Exited                            // State, Change; after its nodes are called
	Finished                          // State, Step, Status, Err
	Completed                         // State, Status, Err
	Requested                         // State, the target; Priority: the request is about to be tried
	Declined                          // State, Transition, Event, Reason, Text
	TimerSet                          // State, Transition, Event, Delay
	Taken                             // State, Transition, Event, To; with no Transition, Reason says what it was
	EventReceived                     // Event: it has joined the batch
	EventHandled                      // Event, State, Transition
	EventDropped                      // Event, Reason
	LimitReached                      // State, the leaf
	Followed                          // State, Transition, Event: the selection just made went through it

	EventDeferred // Event, State, Transition
	EventRecalled // Event; State, the root of the lane into whose batch it has come back
	EventLetGo    // Event; State, the root of the lane that keeps it no longer, if no other note says so
	RegionDone    // State, the region; Status, Err
	Joined        // State, the parallel one; Status, Err
	Remembered    // State, the leaf that a selection is about to go back to

	// Of a winner, which State, Transition, Event and Reason describe as they do for Taken.
	Held    // To, the state whose way out it waits for
	PutOff  // To, the state that holds another
	Waited  // To, the state whose way out has finished; it is about to be selected again
	GivenUp // To, the state that held it; Why: it is Overtaken or Unreachable
)

// Reason says why something was refused, declined, taken or dropped.
type Reason uint8

// The reasons.
const (
	ConditionFalse Reason = iota + 1 // of a state or a transition; Text is the condition

	// Of a state.
	IsDisabled
	IsUnselectable
	NeedsEvent
	CoolingDown
	NoUtility
	NoChild
	NothingToFollow

	// Of a transition.
	Unreachable
	AlreadyThere
	NotHeldLongEnough
	TimerIsSet

	// Of a change of path with no transition.
	WasRequested
	ReturnedToRoot

	// Of an event.
	Unclaimed // no transition took it
	Overtaken // a younger one changed the path
	Stuck     // it was carried over the limit twice
	TreeEnded
	QueueFull
	OnlyFollows   // the tree is a follower
	HoldOvertaken // it was put off, and what it waited behind has been overtaken

	// More of a transition.
	NoRoomToDefer
	WaitsBehind // a transition that is held

	// More of a change of path with no transition.
	WasForced
	ToWayOut
	LinkEnded
)

// Attach adds an observer, which must be comparable. It is safe from any goroutine. The observer first hears from
// the owner's next Start, Tick, Stop or NextTick, and the host is woken for that.
func (c *Core) Attach(o Observer) {
	c.editObservers(func(list []Observer) []Observer { return append(list, o) })
}

// Detach removes an observer, from the owner's next call on. It is safe from any goroutine.
func (c *Core) Detach(o Observer) {
	c.editObservers(func(list []Observer) []Observer {
		return slices.DeleteFunc(list, func(other Observer) bool { return other == o })
	})
}

func (c *Core) editObservers(edit func([]Observer) []Observer) {
	m := c.mailbox()
	x := m.extras()
	m.mu.Lock()
	// The owner may be ranging over the old list.
	x.attached = edit(slices.Clone(x.attached))
	m.signal.Or(observersChanged)
	m.unlockAndWake()
}

// syncObservers takes up changes to the list of observers, and tells them of events that found the queue full.
func (r *run) syncObservers() {
	c := r.Core
	if m := c.mail.Load(); m == nil || m.signal.Load()&observersChanged == 0 {
		return
	}
	m := c.mailbox()
	x := m.extras()
	m.mu.Lock()
	m.signal.And(^observersChanged)
	known, refused := x.observers, x.refused
	x.observers, x.refused = x.attached, nil
	m.mu.Unlock()

	c.set(observed, len(x.observers) > 0)
	for _, o := range x.observers {
		if !slices.Contains(known, o) {
			o.Observe(r.Instance, Note{Kind: Attached, State: c.leaf, Status: c.status})
		}
	}
	for _, e := range refused {
		r.noteDropped(e, QueueFull)
	}
}

func (r *run) observed() bool { return r.Core.flags&observed != 0 }

func (r *run) note(n Note) {
	n = r.numbered(n)
	for _, o := range r.Core.extras().observers {
		o.Observe(r.Instance, n)
	}
}

// numbered makes a note's event the one that was sent, and gives that a number if it has none.
func (r *run) numbered(n Note) Note {
	if n.Event != nil {
		if n.Event = n.Event.original(); n.Event.number == 0 {
			x := r.Core.extras()
			x.noted++
			n.Event.number = x.noted
		}
	}
	return n
}

// Number identifies an event in a Note, from 1 in each instance. The copy that a timer keeps has the same number.
func (e *Event) Number() int64 { return e.number }

// unmet is the reason that observers are given when an operation stops a state's checks or a transition.
var unmet = [Opcodes]Reason{
	OpTest: ConditionFalse, OpRefuse: IsDisabled, OpNeedEvent: NeedsEvent, OpCooled: CoolingDown,
	OpSelect: Unreachable, OpNotThere: AlreadyThere, OpHeld: NotHeldLongEnough, OpTimerUnset: TimerIsSet,
	OpSelectFar: Unreachable, OpMayDefer: NoRoomToDefer,
}

// noteUnmet tells why a state, or a transition of it, was passed over.
func (r *run) noteUnmet(s *state, t *transition, stop Op) {
	n := Note{Kind: Refused, State: s.id, Reason: unmet[stop.Code]}
	if n.Reason == 0 || n.Reason == TimerIsSet && t.On != OnEvent { // that would be told at every tick
		return
	}
	if r.isPutOff {
		n.Reason, r.isPutOff = WaitsBehind, false
	}
	if stop.Code == OpTest {
		n.Text = r.Tree.index.conditions[stop.ID]
	}
	if t != nil {
		n.Kind, n.Transition, n.Event = Declined, &t.Transition, r.Core.Trigger()
	}
	r.note(n)
}

func (r *run) noteTaken() {
	n := Note{Kind: Taken}
	if t := r.winner.transition; t == nil || t.changesPath() {
		n.To = r.choice.leaf.id
	}
	r.noteWinner(n)
}

func (r *run) noteWinner(n Note) {
	n.Event = r.Core.Trigger()
	r.note(r.winner.describe(n))
}

// describe says in a note which winner it is about.
func (w *winner) describe(n Note) Note {
	switch t := w.transition; {
	case t != nil:
		n.State, n.Transition = t.state.id, &t.Transition
	case w.by == ByRequest:
		n.Reason = WasRequested
	case w.by == ByReturn:
		n.Reason = ReturnedToRoot
	default:
		n.Reason = LinkEnded
	}
	return n
}

// WorkWaits says whether a running tree has something to do that needs no time to pass, such as an event.
func WorkWaits(in Instance) bool {
	r := run{Instance: in}
	return r.running() && !r.Core.has(paused) && r.workWaits()
}
