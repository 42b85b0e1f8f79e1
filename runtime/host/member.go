package host

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// member is a tree that a scheduler holds. The zero value is an empty slot.
type member struct {
	machine runtime.Machine
	core    *engine.Core

	// mark is the scheduler's time less the time that the tree is owed. While the tree is paused that does not grow,
	// and mark is the time owed itself. Either is the other taken from the scheduler's time.
	mark   time.Duration
	paused bool
	starts uint16
}

// notice takes account of a pause, a resumption or a new start. Each wakes the tree, so each is noticed before the
// scheduler's time moves on.
func (m *member) notice(now time.Duration) {
	if starts := m.core.Starts(); starts != m.starts {
		m.starts, m.mark, m.paused = starts, now, false
	}
	if m.core.IsPaused() != m.paused {
		m.paused, m.mark = !m.paused, since(m.mark, now)
	}
}

// isOutOfStep says whether there is anything to notice.
func (m *member) isOutOfStep() bool {
	return m.core.Starts() != m.starts || m.core.IsPaused() != m.paused
}

// collectTime returns the time that the tree is owed, which it is about to be given.
func (m *member) collectTime(now time.Duration) time.Duration {
	owed := since(m.mark, now)
	m.mark = now
	return owed
}

// dueAt turns the tree's NextTick, which counts from its last tick, into the scheduler's time.
func (m *member) dueAt(now, wait time.Duration) time.Duration {
	if m.notice(now); wait == runtime.Never {
		return wait
	}
	return max(engine.AddTime(m.mark, wait), 0)
}

// since is now - then, saturating.
func since(then, now time.Duration) time.Duration {
	if then < now-runtime.Never {
		return runtime.Never
	}
	return now - then
}
