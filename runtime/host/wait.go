package host

import (
	"context"
	"fmt"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// WaitFor waits until the given state of a generated tree is active, or has been at some point since the tree's host
// learned of the wait. It returns once that tick is over, and by then the tree may have moved on.
//
// It fails with ctx's error, or with an error that wraps ErrUnknownState, or ErrNotRunning if the tree is not running
// or ends first; if it ends Failed, the error also wraps its cause. The goroutine that ticks the tree must not call it.
func WaitFor[S ~uint16](ctx context.Context, m interface {
	runtime.Machine
	In(state S) bool
}, state S) error {
	tree := instanceOf(m).Tree
	if tree.PathOf(engine.StateID(state)) == "" {
		return fmt.Errorf("%w %d in the tree %s", runtime.ErrUnknownState, uint16(state), tree.Name)
	}
	return waitFor(ctx, m, engine.StateID(state))
}

// WaitForPath is [WaitFor] for any tree. It takes a state's whole path, such as "Combat.Attack".
func WaitForPath(ctx context.Context, m runtime.Machine, path string) error {
	tree := instanceOf(m).Tree
	state := tree.Find(path)
	if state == 0 {
		return fmt.Errorf("%w %q in the tree %s", runtime.ErrUnknownState, path, tree.Name)
	}
	return waitFor(ctx, m, state)
}

func waitFor(ctx context.Context, m runtime.Machine, state engine.StateID) error {
	w := &waiter{state: state, result: make(chan error, 1)}
	core := instanceOf(m).Core
	core.Attach(w)
	defer core.Detach(w)
	// A tree that ended before Attach has no host left to call the waiter.
	if err := engine.Ref(m.Stgen()).Refusal(); err != nil {
		select {
		case err = <-w.result:
		default:
		}
		return err
	}
	select {
	case err := <-w.result:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// waiter watches a tree from the goroutine that ticks it.
type waiter struct {
	state   engine.StateID
	entered bool
	result  chan error // holds the first answer
}

func (w *waiter) Observe(in engine.Instance, n engine.Note) {
	switch {
	case n.Kind == engine.Entered && n.State == w.state:
		w.entered = true
	case n.Kind == engine.Attached && in.Tree.Holds(w.state, n.State),
		w.entered && (n.Kind == engine.Settled || n.Kind == engine.Ended):
		w.answer(nil)
	case n.Kind == engine.Ended, n.Kind == engine.Attached && n.Status > engine.Running:
		err := fmt.Errorf("%w: it ended %v", runtime.ErrNotRunning, runtime.Status(n.Status))
		if cause := in.Core.Err(); cause != nil {
			err = fmt.Errorf("%w: %w", err, cause)
		}
		w.answer(err)
	}
}

func (w *waiter) answer(err error) {
	select {
	case w.result <- err:
	default:
	}
}

func instanceOf(m runtime.Machine) engine.Instance { return engine.Ref(m.Stgen()).Instance() }
