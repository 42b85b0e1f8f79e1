package trace

import "time"

// Record is one thing that an instance did. Its kind says which of the fields after At are set. A record may be kept,
// but what it points to is shared, and must not be changed.
type Record struct {
	Kind     Kind          `json:"kind"`
	Instance *Instance     `json:"instance"`
	Tick     int64         `json:"tick,omitempty"` // which call of Start, Tick or Stop, from 1 since Attach
	Time     time.Duration `json:"time,omitempty"` // the tree's own
	At       time.Time     `json:"at,omitzero"`

	State      string        `json:"state,omitempty"`      // a path; beside Transition or Step, the state that has it
	Transition int           `json:"transition,omitempty"` // an id in the instance's Shape
	Step       int           `json:"step,omitempty"`       // an id in the instance's Shape
	To         string        `json:"to,omitempty"`         // the leaf that a transition selected
	Leaving    string        `json:"leaving,omitempty"`    // the state whose way out a transition waits for
	Leaves     []string      `json:"leaves,omitempty"`     // while a region is active; see [Record.Paths]
	Sustained  bool          `json:"sustained,omitempty"`  // the state stays on the path
	Resumed    bool          `json:"resumed,omitempty"`    // the state resumes a visit
	Earlier    bool          `json:"earlier,omitempty"`    // it happened before an Attached or a restore, and still holds
	Restored   bool          `json:"restored,omitempty"`   // it comes from a snapshot
	Status     string        `json:"status,omitempty"`     // the name of a runtime.Status
	Error      string        `json:"error,omitempty"`      // the cause of a failure
	Reason     Reason        `json:"reason,omitempty"`
	Condition  string        `json:"condition,omitempty"` // the source text of the one that was false
	Utility    float64       `json:"utility,omitempty"`
	Priority   int           `json:"priority,omitempty"`
	Delay      time.Duration `json:"delay,omitempty"`
	Count      int           `json:"count,omitempty"`
	Event      *Event        `json:"event,omitempty"`
	Fields     []Field       `json:"fields,omitempty"`
}

// Event is an event that was sent to an instance.
type Event struct {
	ID      int64  `json:"id"`             // the same in every record about it
	Type    string `json:"type,omitempty"` // of its payload, if it has one
	Tag     string `json:"tag,omitempty"`
	Origin  string `json:"origin,omitempty"`
	Payload string `json:"payload,omitempty"`
}

// Field is a node's tagged field, a variable, a payload, the context or the parameters, as text.
type Field struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Kind says what a record is about. Later releases may add kinds.
type Kind string

// The kinds of record, each with its fields.
const (
	Attached  Kind = "attached"  // State, the leaf; Leaves, Status
	Started   Kind = "started"   // State, the target; Restored
	Ended     Kind = "ended"     // Status, Error
	Settled   Kind = "settled"   // State, the leaf after a tick that changed the path; Leaves
	Refused   Kind = "refused"   // State, Reason, Condition: a selection passed over it
	Scored    Kind = "scored"    // State, Utility
	Selected  Kind = "selected"  // State, the leaf that a selection found
	Followed  Kind = "followed"  // State, Transition, Event: that selection went through it
	Requested Kind = "requested" // State, the target; Priority
	Declined  Kind = "declined"  // State, Transition, Event, Reason, Condition: it triggered and did not win
	Timer     Kind = "timer"     // State, Transition, Event, Delay: it set its timer
	Taken     Kind = "taken"     // State, Transition, Event, To; or Reason and To
	Exited    Kind = "exited"    // State, Leaves, Sustained; after its nodes
	Entered   Kind = "entered"   // State, Leaves, Sustained, Resumed, Restored; before its nodes
	Finished  Kind = "finished"  // State, Step, Status, Error
	Completed Kind = "completed" // State, Status, Error
	Data      Kind = "data"      // State, Step, Fields; step 0 is the context and the parameters
	Received  Kind = "received"  // Event: a tick has taken it up
	Handled   Kind = "handled"   // State, Transition, Event
	Dropped   Kind = "dropped"   // Event, Reason
	Limit     Kind = "limit"     // State, a leaf; Leaves: its path has changed as often as it may in a tick
	Tuned     Kind = "tuned"     // Fields, Event, or State and Priority; Error: a debugger changed the instance

	// Of history, regions, deferred events and followers.
	Remembered Kind = "remembered" // State, the leaf that a selection is about to go back to
	Done       Kind = "done"       // State, a region; Status, Error, Earlier: nothing in it followed a completion
	Joined     Kind = "joined"     // State, Status, Error: its regions have finished, as one task of it
	Deferred   Kind = "deferred"   // State, Transition, Event, Earlier: it is kept until the path changes
	Recalled   Kind = "recalled"   // Event; State, the region or the root that is to try it again
	LetGo      Kind = "let-go"     // Event; State, the region or the root that keeps it no longer
	Follower   Kind = "follower"   // Earlier: from here on the tree takes no transition of its own
	Leader     Kind = "leader"     // it is a follower no longer

	// Of a transition or request that meets a way out. Each has Leaving, and the fields of a Taken.
	Waiting   Kind = "waiting"   // Earlier: it has won, and is held until the way out finishes
	PutOff    Kind = "put-off"   // it must wait behind the one that is held
	Waited    Kind = "waited"    // the way out has finished; a Taken, a Waiting or a GivenUp follows
	GivenUp   Kind = "given-up"  // its destination can no longer be selected
	Overtaken Kind = "overtaken" // another is held in its place, or the way out was left before it finished

	// Only in the streams of the package inspect.
	Lost     Kind = "lost"     // Count
	Held     Kind = "held"     // State, Transition, Reason
	Released Kind = "released" // the tree goes on
	Removed  Kind = "removed"  // the instance is off the list
	Gap      Kind = "gap"      // the instance is not recorded from here to its next Attached
)

// Reason says why something was refused, declined, taken, dropped or held. Later releases may add reasons.
type Reason string

// The reasons.
const (
	ReasonCondition Reason = "condition" // a condition of a state or a transition was false

	// Of a state.
	ReasonDisabled        Reason = "disabled"          // it, or a state above it, is Disabled
	ReasonUnselectable    Reason = "unselectable"      // its selection is Unselectable
	ReasonNeedsEvent      Reason = "needs-event"       // no event of its EnterOn type triggered the transition
	ReasonCooldown        Reason = "cooldown"          // it is active, or exited too short a time ago
	ReasonNoUtility       Reason = "no-utility"        // its utility is 0 under WeightedRandom
	ReasonNoChild         Reason = "no-child"          // none of its children could be selected
	ReasonNothingToFollow Reason = "nothing-to-follow" // none of its transitions could be followed

	// Of a transition.
	ReasonUnreachable  Reason = "unreachable"   // its destination could not be selected
	ReasonAlreadyThere Reason = "already-there" // its target is active, below its own state
	ReasonNotHeld      Reason = "not-held"      // its conditions have not yet held for its For
	ReasonTimerSet     Reason = "timer-set"     // it passed an event over, because its timer is set
	ReasonNoRoom       Reason = "no-room"       // the instance holds as many deferred events as it may
	ReasonBehind       Reason = "behind"        // another transition is held for a way out

	// Of a change of path with no transition.
	ReasonRequest Reason = "request"  // a request won
	ReasonRoot    Reason = "root"     // no transition followed a completion, so the root was selected
	ReasonLinkEnd Reason = "link-end" // no transition followed a completion, so its link ends
	ReasonForced  Reason = "forced"   // Force was called
	ReasonWayOut  Reason = "way-out"  // a way out is entered, for the transition that waits for it

	// Of an event.
	ReasonUnclaimed     Reason = "unclaimed"      // no transition took it, though a node may have read it
	ReasonDelayed       Reason = "delayed"        // it set a timer, which keeps a copy
	ReasonOvertaken     Reason = "overtaken"      // a younger event changed the path
	ReasonStuck         Reason = "stuck"          // it was carried over the transition limit twice
	ReasonEnded         Reason = "ended"          // the tree ended
	ReasonQueueFull     Reason = "queue-full"     // Send returned ErrQueueFull
	ReasonFollower      Reason = "follower"       // the tree is a follower
	ReasonHoldOvertaken Reason = "hold-overtaken" // it was put off behind a transition that was overtaken

	// Of a hold.
	ReasonBreakpoint Reason = "breakpoint" // a breakpoint was hit
	ReasonStep       Reason = "step"       // the client asked for one step
)

// Leaf returns the active leaf just after this record, which is "" if there is none, and whether the record tells.
// Like runtime.Path, it stops at a state whose children are regions.
func (r Record) Leaf() (path string, ok bool) {
	if len(r.Leaves) > 0 {
		return r.shape().outsideRegions(r.Leaves[0]), true
	}
	switch r.Kind {
	case Attached, Settled, Entered, Limit:
		return r.State, true
	case Exited:
		return r.shape().state(r.State).Parent, true
	case Started, Ended:
		return "", true
	default:
		return "", false
	}
}

// Paths returns the active states that have no active child just after this record, in order, and whether the record
// tells. Only a tree with regions has more than one.
func (r Record) Paths() (paths []string, ok bool) {
	if len(r.Leaves) > 0 {
		return r.Leaves, true
	}
	leaf, ok := r.Leaf()
	if leaf != "" {
		paths = []string{leaf}
	}
	return paths, ok
}

// shape is never nil, even for a record that was made by hand.
func (r Record) shape() *Shape {
	if r.Instance == nil || r.Instance.Shape == nil {
		return &Shape{}
	}
	return r.Instance.Shape
}
