package host

import (
	"iter"
	"slices"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/internal/panics"
)

// Scheduler ticks many trees from a game loop, each only when it is due. A frame costs what is due or woken, not what
// is asleep, and allocates nothing. A panic aborts its own tree alone, with a [*PanicError] as the cause.
//
// Trees are ticked in the order in which they were added, but a new tree takes the place of one that has left.
//
// The zero value works, and must not be copied once used. A Scheduler and its trees belong to one goroutine at a time;
// others may send to the trees, wait for them and use their handles. It keeps no goroutine between frames.
type Scheduler struct {
	// OnEnd, if set, is told of each tree that has ended and so been dropped. Advance calls it after the frame's ticks.
	OnEnd func(runtime.Machine)

	// MaxTicks, if more than 0, caps the ticks in a frame. Due trees then take turns: none is ticked twice while
	// another waits, and one that has waited is given all its time.
	MaxTicks int

	// Workers, if more than 1, is how many goroutines share a frame's ticks, Advance's own included. The order of
	// ticks is then not fixed, and the nodes of different trees must be safe to run at the same time.
	Workers int

	now     time.Duration
	members []member
	slots   map[*engine.Core]slot
	vacant  []slot
	agenda  agenda
	wakes   wakes

	phase  phase
	cursor slot // where a capped frame starts looking
	crew   crew

	// These have room for every slot, so that a frame never allocates.
	list, scratch []slot
}

type phase uint8

const (
	idle      phase = iota
	calling         // nodes, on one goroutine
	sharing         // ticks among the workers
	reporting       // to OnEnd
)

// Add starts m unless it is running, and takes over its wake function, so m must have no other host. Adding a tree
// twice holds it once. One that has already ended, or panicked, as it started is dropped by the next Advance.
//
// Nodes and OnEnd may call Add. A tree that is added during a frame waits for the next.
func (s *Scheduler) Add(m runtime.Machine) {
	core := instanceOf(m).Core
	core.CheckPlace()
	if !m.IsRunning() {
		start(m)
	}
	if s.phase == sharing {
		s.crew.postpone(func() { s.hold(m, core) })
		return
	}
	s.hold(m, core)
}

func start(m runtime.Machine) {
	defer func() {
		if value := recover(); value != nil {
			runtime.Abort(m, panics.New(value))
		}
	}()
	m.Start()
}

func (s *Scheduler) hold(m runtime.Machine, core *engine.Core) {
	at, held := s.slots[core]
	if !held {
		at = s.takeSlot()
		s.slots[core] = at
		s.members[at] = member{machine: m, core: core, mark: s.now, starts: core.Starts()}
	} else if s.members[at].starts != core.Starts() {
		s.unschedule(at) // the turn that it may have in this frame was its last run's
	}
	m.SetWake(func() { s.wakes.add(at) })
	s.wakes.add(at)
}

func (s *Scheduler) takeSlot() slot {
	if last := len(s.vacant) - 1; last >= 0 {
		at := s.vacant[last]
		s.vacant = s.vacant[:last]
		return at
	}
	if s.slots == nil {
		s.slots = map[*engine.Core]slot{}
	}
	s.members = append(s.members, member{})
	s.wakes.grow()
	room := len(s.members) + 1
	s.vacant, s.list, s.scratch = slices.Grow(s.vacant, room), slices.Grow(s.list, room), slices.Grow(s.scratch, room)
	return s.agenda.grow()
}

// Remove lets go of m without stopping it, and clears its wake function. OnEnd is not told. The time that m has slept
// since its last tick is lost, unless CatchUp comes first. Remove does nothing to a tree that is not held.
//
// Nodes and OnEnd may call Remove. With Workers, a node's call may take effect only after the frame's ticks, and no
// other host may take the tree until then.
func (s *Scheduler) Remove(m runtime.Machine) {
	core := instanceOf(m).Core
	if s.phase == sharing {
		s.crew.postpone(func() { s.release(core) })
		return
	}
	s.release(core)
}

func (s *Scheduler) release(core *engine.Core) {
	at, held := s.slots[core]
	if !held {
		return
	}
	s.members[at].machine.SetWake(nil)
	s.members[at] = member{}
	delete(s.slots, core)
	s.vacant = append(s.vacant, at)
	s.unschedule(at)
}

func (s *Scheduler) unschedule(at slot) {
	*s.agenda.due(at) = runtime.Never
	s.agenda.repair([]slot{at})
}

// CatchUp ticks m now, due or not, with the time that it has slept since its last tick. Call it before saving a held
// tree or moving it to another host. It does nothing to a tree that is paused or not held.
// Like Advance, it must not be called from a node or from OnEnd.
func (s *Scheduler) CatchUp(m runtime.Machine) {
	s.begin()
	defer s.finish()
	if at, held := s.slots[instanceOf(m).Core]; held {
		s.visit([]slot{at}, tickNow)
		s.agenda.repair([]slot{at})
	}
}

// Next is how long until a tree is due, or runtime.Never. A tree that has ended is due, to be dropped.
// To a node, Next says 0.
func (s *Scheduler) Next() time.Duration {
	switch s.phase {
	case calling, sharing:
		return 0
	case idle, reporting:
		defer func(was phase) { s.phase = was }(s.phase)
		s.phase = calling
		s.askWoken()
	}
	due := s.agenda.earliest()
	if due == runtime.Never {
		return due
	}
	return max(due-s.now, 0)
}

// Len is the number of trees held.
func (s *Scheduler) Len() int { return len(s.slots) }

// All yields the trees held, in the order of a frame. The loop may stop, catch up, remove and add trees; one that it
// adds may or may not be yielded.
func (s *Scheduler) All() iter.Seq[runtime.Machine] {
	return func(yield func(runtime.Machine) bool) {
		for at := range s.members {
			if m := s.members[at].machine; m != nil && !yield(m) {
				return
			}
		}
	}
}
