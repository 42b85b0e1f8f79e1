package host

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/internal/panics"
)

// errand is what a visit does to a tree before it asks when that is next due.
type errand uint8

const (
	onlyAsk   errand = iota
	tickIfDue        // an earlier tree may have removed it
	tickNow
)

// visit writes down when each of some trees is next due, and reports whether the agenda then needs repair.
func (s *Scheduler) visit(slots []slot, do errand) (changed bool) {
	for len(slots) > 0 {
		n, some := s.visitUntilPanic(slots, do)
		slots, changed = slots[n:], changed || some
	}
	return changed
}

// visitUntilPanic makes many visits under one recover, which would otherwise cost as much as a tick.
// Nodes may add and remove trees, so a member is looked up again after each call that reaches them.
func (s *Scheduler) visitUntilPanic(slots []slot, do errand) (visited int, changed bool) {
	var machine runtime.Machine
	var core *engine.Core
	defer func() {
		if visited < len(slots) { // the tree has panicked, or ended the goroutine
			s.abandon(slots[visited], machine, core, recover())
			visited, changed = visited+1, true
		}
	}()
	for i, at := range slots {
		m, cell := &s.members[at], s.agenda.due(at)
		if m.core == nil || do == tickIfDue && *cell > s.now {
			continue
		}
		visited, machine, core = i, m.machine, m.core
		if m.isOutOfStep() {
			m.notice(s.now)
		}
		if do != onlyAsk && !m.paused {
			machine.Tick(m.collectTime(s.now))
		}
		// This is asked even of a tree that is paused or has ended, because the call also takes up new tracers.
		wait := machine.NextTick()
		// A tree that wants every frame stays due at time 0, so that the agenda need not hear of it.
		if wait != 0 || *cell != 0 || core.Status() != engine.Running {
			s.reschedule(at, core, wait)
			changed = true
		}
	}
	return len(slots), changed
}

func (s *Scheduler) reschedule(at slot, core *engine.Core, wait time.Duration) {
	switch m, cell := &s.members[at], s.agenda.due(at); {
	case m.core != core:
	case core.Status() != engine.Running:
		*cell = ended
	case wait == 0:
		*cell = 0
	default:
		*cell = m.dueAt(s.now, wait)
	}
}

func (s *Scheduler) abandon(at slot, machine runtime.Machine, core *engine.Core, panicked any) {
	if panicked != nil {
		runtime.Abort(machine, panics.New(panicked))
	}
	if s.members[at].core == core {
		*s.agenda.due(at) = ended
	}
}
