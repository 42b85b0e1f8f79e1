package trace

import (
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/internal/panics"
	"github.com/stgen/stgen/runtime/internal/tuning"
)

// observer turns the engine's notes on one instance into records for one tracer.
type observer struct {
	core     *engine.Core
	instance *Instance
	tracer   Tracer
	detached atomic.Bool
	witness  *tuning.Witness // kept so that it lasts as long as the observer

	values renderer
	events eventBook
	shown  map[int][]Field // the last data recorded, by step
	tick   int64

	// Refusals are held back until the tick turns out to be more than a repeat of the one before.
	heldBack, lastTick []engine.Note

	eventful bool // this tick has done more than refuse
	moved    bool // it has changed the path
	dataSeen bool // no node has been called since the data was last looked at
	restores bool // it is a restore
	follower bool // as the records so far have it
}

func newObserver(core *engine.Core, instance *Instance, tracer Tracer, detail detail) *observer {
	return &observer{
		core: core, instance: instance, tracer: tracer, values: renderer{detail: detail},
		shown: map[int][]Field{}, events: eventBook{},
	}
}

// Observe implements engine.Observer.
func (o *observer) Observe(in engine.Instance, n engine.Note) {
	if o.detached.Load() {
		return
	}
	defer o.containPanic()
	switch n.Kind {
	case engine.Attached:
		o.enlist(in)
		o.record(in, n)
		o.recordOutstanding(in)
		o.showActive(in, 0)
		o.tick = 1
	case engine.Settled:
		o.settle(in, n)
	default:
		o.recordRole(in, false)
		o.showDataBefore(in, n)
		if !o.eventful && isRefusal(n) {
			o.heldBack = append(o.heldBack, n)
			return
		}
		o.eventful = true
		o.recordHeldBack(in)
		o.heldBack = o.heldBack[:0]
		o.record(in, n)
	}
}

// containPanic keeps a tracer's fault from the tree, which may be starting, ending or being aborted, and from the
// other observers, who have yet to hear of this note.
func (o *observer) containPanic() {
	if value := recover(); value != nil {
		panics.Log(panics.New(value), "stgen: a tracer panicked, and was detached", "instance", o.instance.Name)
		o.detach()
	}
}

func (o *observer) detach() {
	if !o.detached.Swap(true) {
		o.core.Detach(o)
	}
}

func isRefusal(n engine.Note) bool {
	return n.Event == nil &&
		(n.Kind == engine.Refused || n.Kind == engine.Scored || n.Kind == engine.Declined || n.Kind == engine.Remembered)
}

// recordOutstanding records what still holds of the time before the tracer came, or before a snapshot was saved.
func (o *observer) recordOutstanding(in engine.Instance) {
	o.recordRole(in, true)
	for n := range in.Outstanding {
		r := o.describe(in, n)
		r.Earlier = true
		o.send(in, r)
	}
}

// recordRole records that a running tree has become a follower, or ceased to be one.
func (o *observer) recordRole(in engine.Instance, earlier bool) {
	if in.Core.Status() != engine.Running {
		o.follower = false
		return
	}
	if in.IsFollower() == o.follower {
		return
	}
	r := Record{Kind: Leader, Earlier: earlier}
	if o.follower = !o.follower; o.follower {
		r.Kind = Follower
	}
	o.send(in, r)
}

func (o *observer) recordHeldBack(in engine.Instance) {
	for _, n := range o.heldBack {
		o.record(in, n)
	}
}

func (o *observer) settle(in engine.Instance, n engine.Note) {
	if !slices.Equal(o.heldBack, o.lastTick) {
		o.recordHeldBack(in)
	}
	o.heldBack, o.lastTick = o.lastTick[:0], o.heldBack
	if o.recordRole(in, false); o.restores {
		o.recordOutstanding(in)
	}
	o.showActive(in, 0)
	if n.Status == engine.Running && o.moved {
		o.record(in, n)
	}
	o.events.keepTimed(in)
	o.eventful, o.moved, o.dataSeen, o.restores = false, false, false, false
	o.tick++
}

func (o *observer) record(in engine.Instance, n engine.Note) {
	o.moved = o.moved || n.Kind == engine.Entered || n.Kind == engine.Exited
	o.restores = o.restores || n.Restored
	o.send(in, o.describe(in, n))
}

func (o *observer) describe(in engine.Instance, n engine.Note) Record {
	r := Record{
		Kind: kinds[n.Kind], State: in.Tree.PathOf(n.State), To: in.Tree.PathOf(n.To),
		Sustained: n.Change == engine.Sustained, Resumed: n.Resumes, Restored: n.Restored,
		Reason: reasons[n.Reason], Condition: n.Text,
		Utility: min(n.Utility, math.MaxFloat64), Priority: int(n.Priority), Delay: n.Delay,
	}
	switch n.Kind {
	case engine.Attached, engine.Settled, engine.Entered, engine.Exited, engine.LimitReached:
		r.Leaves = leavesInRegions(in)
	case engine.Held, engine.PutOff, engine.Waited, engine.GivenUp:
		if r.Leaving, r.To = r.To, in.Tree.PathOf(n.Aim); n.Why == engine.Overtaken {
			r.Kind = Overtaken
		}
	default:
	}
	if n.Kind != engine.Settled && (n.Status != engine.Unset || n.Kind == engine.Attached) {
		r.Status = runtime.Status(n.Status).String()
	}
	if n.Err != nil {
		r.Error = clip(errorText(n.Err))
	}
	if n.Step != nil {
		r.Step = n.Step.ID
	}
	if n.Transition != nil {
		r.Transition = n.Transition.ID
	}
	if n.Event != nil {
		o.events.fill(&r, n, &o.values)
	}
	return r
}

// leavesInRegions returns all the leaves, or nil if no region is active.
func leavesInRegions(in engine.Instance) (paths []string) {
	if len(in.Lanes) == 0 {
		return nil
	}
	for leaf := range in.Leaves {
		if leaf != in.Leaf() {
			paths = append(paths, in.Tree.PathOf(leaf))
		}
	}
	return paths
}

func (o *observer) send(in engine.Instance, r Record) {
	r.Instance, r.Tick, r.Time = o.instance, o.tick, in.Core.Elapsed()
	r.At = time.Now().UTC().Truncate(time.Microsecond)
	if !o.detached.Load() {
		o.tracer.Trace(r)
	}
}

var kinds = map[engine.NoteKind]Kind{
	engine.Attached: Attached, engine.Started: Started, engine.Ended: Ended, engine.Settled: Settled,
	engine.Refused: Refused, engine.Scored: Scored, engine.Selected: Selected, engine.Followed: Followed,
	engine.Entered: Entered, engine.Exited: Exited, engine.Finished: Finished, engine.Completed: Completed,
	engine.Requested: Requested, engine.Declined: Declined, engine.TimerSet: Timer, engine.Taken: Taken,
	engine.EventReceived: Received, engine.EventHandled: Handled, engine.EventDropped: Dropped,
	engine.LimitReached: Limit, engine.Remembered: Remembered, engine.RegionDone: Done, engine.Joined: Joined,
	engine.EventDeferred: Deferred, engine.EventRecalled: Recalled, engine.EventLetGo: LetGo,
	engine.Held: Waiting, engine.PutOff: PutOff, engine.Waited: Waited, engine.GivenUp: GivenUp,
}

var reasons = map[engine.Reason]Reason{
	engine.ConditionFalse: ReasonCondition, engine.IsDisabled: ReasonDisabled,
	engine.IsUnselectable: ReasonUnselectable, engine.NeedsEvent: ReasonNeedsEvent,
	engine.CoolingDown: ReasonCooldown, engine.NoUtility: ReasonNoUtility, engine.NoChild: ReasonNoChild,
	engine.NothingToFollow: ReasonNothingToFollow, engine.Unreachable: ReasonUnreachable,
	engine.AlreadyThere: ReasonAlreadyThere, engine.NotHeldLongEnough: ReasonNotHeld,
	engine.TimerIsSet: ReasonTimerSet, engine.WasRequested: ReasonRequest, engine.ReturnedToRoot: ReasonRoot,
	engine.Unclaimed: ReasonUnclaimed, engine.Overtaken: ReasonOvertaken, engine.Stuck: ReasonStuck,
	engine.TreeEnded: ReasonEnded, engine.QueueFull: ReasonQueueFull, engine.OnlyFollows: ReasonFollower,
	engine.NoRoomToDefer: ReasonNoRoom, engine.WaitsBehind: ReasonBehind, engine.WasForced: ReasonForced,
	engine.ToWayOut: ReasonWayOut, engine.LinkEnded: ReasonLinkEnd, engine.HoldOvertaken: ReasonHoldOvertaken,
}
