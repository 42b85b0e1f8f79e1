package host

import (
	"fmt"
	"slices"
	"sync"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// lookout watches one tree, from the goroutine that ticks it, for all who wait for its states. So a tick costs the
// same however many they are.
type lookout struct {
	attach sync.Once

	mu      sync.Mutex
	active  []engine.StateID // none until the tree is heard from, and while a path changes
	waiting map[engine.StateID]*wait
	reached []*wait // their states have been entered in the tick under way
}

// wait is shared by those who wait for one state.
type wait struct {
	over chan struct{}
	err  error
}

func (w *wait) end(err error) {
	w.err = err
	close(w.over)
}

func newLookout() *lookout { return &lookout{waiting: map[engine.StateID]*wait{}} }

func (l *lookout) await(state engine.StateID) *wait {
	l.mu.Lock()
	defer l.mu.Unlock()
	if w := l.waiting[state]; w != nil {
		return w
	}
	w := &wait{over: make(chan struct{})}
	if slices.Contains(l.active, state) {
		w.end(nil)
	} else {
		l.waiting[state] = w
	}
	return w
}

// Observe implements engine.Observer.
func (l *lookout) Observe(in engine.Instance, n engine.Note) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch n.Kind {
	case engine.Entered, engine.Exited:
		l.active = l.active[:0]
		if n.Kind == engine.Entered {
			l.reach(n.State)
		}
	case engine.Attached, engine.Settled, engine.Ended:
		l.active = l.active[:0]
		for state := range in.ActiveStates {
			l.active = append(l.active, state)
			l.reach(state)
		}
		for _, w := range l.reached {
			w.end(nil)
		}
		l.reached = nil
		if n.Status > engine.Running {
			l.giveUp(runtime.Status(n.Status), in.Core.Err())
		}
	default:
	}
}

func (l *lookout) reach(state engine.StateID) {
	if w := l.waiting[state]; w != nil {
		l.reached = append(l.reached, w)
		delete(l.waiting, state)
	}
}

func (l *lookout) giveUp(status runtime.Status, cause error) {
	err := fmt.Errorf("%w: it ended %v", runtime.ErrNotRunning, status)
	if cause != nil {
		err = fmt.Errorf("%w: %w", err, cause)
	}
	for _, w := range l.waiting {
		w.end(err)
	}
	clear(l.waiting)
}
