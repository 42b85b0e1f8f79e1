package host

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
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
	if s.visit(woken, onlyAsk) {
		s.agenda.repair(woken)
	}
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
	shared, sparse := s.Workers > 1 && len(due) > 1, len(due) < len(s.members)/2
	if shared {
		s.share(due)
	}
	// On one goroutine, each batch is finished with while it is still in the cache.
	for over = s.scratch; len(due) > 0; {
		some := due[:min(len(due), batch)]
		if shared || s.tickBatch(some, sparse) {
			for _, at := range some {
				if *s.agenda.due(at) == ended {
					over = append(over, at)
				}
			}
			s.agenda.repair(some)
		}
		due = due[len(some):]
	}
	return over
}

// tickBatch ticks some trees that are due, and reports whether the agenda needs repair.
func (s *Scheduler) tickBatch(due []slot, sparse bool) bool {
	// Trees that have slept are out of the cache, and waiting for each in turn would cost more than its tick.
	for i := 0; sparse && i < len(due); i++ {
		if core := s.members[due[i]].core; core != nil {
			core.Warm()
		}
	}
	return s.visit(due, tickIfDue)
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
