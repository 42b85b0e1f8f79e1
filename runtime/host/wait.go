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

var lookouts shared[*engine.Core, *lookout]

func waitFor(ctx context.Context, m runtime.Machine, state engine.StateID) error {
	in := instanceOf(m)
	l := lookouts.join(in.Core, newLookout)
	defer func() {
		if lookouts.leave(in.Core) {
			in.Core.Detach(l)
		}
	}()
	w := l.await(state)
	l.attach.Do(func() { in.Core.Attach(l) })
	// A tree that ended before Attach has no host left to call the lookout.
	if err := engine.Ref(m.Stgen()).Refusal(); err != nil {
		select {
		case <-w.over:
			return w.err
		default:
			return err
		}
	}
	select {
	case <-w.over:
		return w.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func instanceOf(m runtime.Machine) engine.Instance { return engine.Ref(m.Stgen()).Instance() }
