package host

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/internal/panics"
)

const (
	// ended is the due time of a tree that has ended. All others are 0 or more.
	ended time.Duration = -1

	// The scheduler's time stays below the sum of these, so that it never overflows.
	longestStep = runtime.Never / 2
	rewindAt    = runtime.Never / 4

	// batch is how many trees are fetched from memory together, and the most that a worker takes at a time.
	batch = 32
)

// Advance moves time on by dt, and ticks each tree that is due at most once, with all its unpaused time since its last
// tick. A tree that is woken is due only if its NextTick says so. A dt below 0 counts as 0, and none counts for more
// than 146 years. Advance must not be called from a node or from OnEnd.
func (s *Scheduler) Advance(dt time.Duration) {
	s.begin()
	defer s.finish()
	s.askWoken()
	s.now += min(max(dt, 0), longestStep)
	over := s.tickAll(s.collect())
	if s.now > rewindAt {
		s.rewind()
	}
	s.drop(over)
}

func (s *Scheduler) begin() {
	if s.phase != idle {
		panic("stgen: a Scheduler's Advance or CatchUp was called from one of its own trees, or from OnEnd")
	}
	s.phase = calling
}

func (s *Scheduler) finish() { s.phase = idle }

// askWoken finds out when each tree that has been woken is now due.
func (s *Scheduler) askWoken() {
	woken := s.wakes.take(s.list)
	for _, at := range woken {
		if s.members[at].core != nil {
			s.visit(at, false)
		}
	}
	s.agenda.repair(woken)
}

// collect lists the trees that get a turn in this frame.
func (s *Scheduler) collect() []slot {
	size := len(s.members)
	if s.MaxTicks <= 0 || s.MaxTicks >= size {
		return s.agenda.collect(s.list, s.scratch, s.now, 0, size)
	}
	due := s.agenda.collect(s.list, s.scratch, s.now, s.cursor, s.MaxTicks)
	if from := len(due); from < s.MaxTicks {
		due = s.agenda.collect(due, s.scratch, s.now, 0, s.MaxTicks-from)
		for len(due) > from && due[len(due)-1] >= s.cursor {
			due = due[:len(due)-1] // listed already
		}
	}
	if len(due) == s.MaxTicks {
		s.cursor = (due[len(due)-1] + 1) % slot(size)
	}
	return due
}

// tickAll gives trees their turns, and returns those that have ended.
func (s *Scheduler) tickAll(due []slot) (over []slot) {
	defer func() { s.agenda.repair(due) }() // none is left, unless a node has ended the goroutine
	shared := s.Workers > 1 && len(due) > 1
	if shared {
		s.share(due)
	}
	// On one goroutine, each batch is finished with while it is still in the cache.
	for over = s.scratch; len(due) > 0; {
		some := due[:min(len(due), batch)]
		if !shared {
			s.tickBatch(some)
		}
		for _, at := range some {
			if *s.agenda.due(at) == ended {
				over = append(over, at)
			}
		}
		s.agenda.repair(some)
		due = due[len(some):]
	}
	return over
}

func (s *Scheduler) tickBatch(due []slot) {
	// Trees that have slept are out of the cache, and waiting for each in turn would cost more than its tick.
	for _, at := range due {
		if core := s.members[at].core; core != nil {
			core.Warm()
		}
	}
	for _, at := range due {
		if *s.agenda.due(at) <= s.now { // or else an earlier tree has removed it
			s.visit(at, true)
		}
	}
}

// visit ticks a tree if it is told to, and writes down when it is next due. The agenda then needs repair.
// Nodes may add and remove trees, so the member is looked up again after each call that reaches them.
func (s *Scheduler) visit(at slot, tick bool) {
	m := &s.members[at]
	machine, core, due := m.machine, m.core, ended
	defer func() {
		if value := recover(); value != nil {
			runtime.Abort(machine, panics.New(value))
		}
		if s.members[at].core == core {
			*s.agenda.due(at) = due
		}
	}()
	if tick {
		m.tick(s.now)
	}
	// This is asked even of a tree that is paused or has ended, because the call also takes up new tracers.
	wait := machine.NextTick()
	if m = &s.members[at]; m.core == core && core.Status() == engine.Running {
		due = m.dueAt(s.now, wait)
	}
}

// rewind sets the scheduler's time back to 0. It is needed once in 73 years, or after an Advance by Never.
func (s *Scheduler) rewind() {
	for at := range s.members {
		if m := &s.members[at]; !m.paused {
			m.mark = -since(m.mark, s.now)
		}
		s.wakes.add(slot(at))
	}
	s.now = 0
}

// drop lets go of trees that have ended. OnEnd may remove or restart those further on.
func (s *Scheduler) drop(over []slot) {
	s.phase = reporting
	for _, at := range over {
		m := s.members[at]
		if m.core == nil || m.core.Status() == engine.Running || *s.agenda.due(at) != ended {
			continue
		}
		s.release(m.core)
		if s.OnEnd != nil {
			s.OnEnd(m.machine)
		}
	}
}
