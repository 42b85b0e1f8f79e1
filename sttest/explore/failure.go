package explore

import (
	"fmt"
	"runtime/debug"
	"strings"
)

// failure is a promise that broke, or something else that no run may do.
type failure struct {
	name   string
	detail string
	run    []step // from the start, to the step that failed
}

// The names of failures that are no promise of the user's.
const (
	panicking      = "a panic"
	endlessWork    = "work that never ends"
	blockedCall    = "a call that blocks"
	failedSnapshot = "a snapshot that fails"
	unsteadySetup  = "a set-up that does not behave the same each time"
)

// panicked keeps the part of the stack that lies between the panic and the search.
func panicked(value any, stack []byte) *failure {
	frames := string(stack)
	if _, below, ok := strings.Cut(frames, "\npanic("); ok {
		frames = strings.SplitN(below, "\n", 3)[2]
	}
	frames, _, _ = strings.Cut(frames, "github.com/stgen/stgen/sttest/explore.(*World).guard")
	return &failure{name: panicking, detail: fmt.Sprintf("panic: %v\n\n%s", value, strings.TrimSpace(frames))}
}

// guard runs code of the user's, and returns how it failed, if it did.
func (w *World) guard(do func()) (f *failure) {
	defer func() {
		if value := recover(); value != nil && w.fault == nil {
			w.fault = panicked(value, debug.Stack())
		}
		f = w.fault
	}()
	do()
	return nil
}

// take takes a step. After a failure the world is of no more use.
func (w *World) take(m move, pick picker) *failure {
	w.pick, w.made, w.remarks = pick, w.made[:0], nil
	f := w.guard(func() { w.perform(m) })
	w.pick, w.run = nil, append(w.run, step{m, picksOf(w.made)})
	return f
}

func (w *World) lastStep() step { return w.run[len(w.run)-1] }

// at returns the failure, which may be nil, as the end of a run.
func (f *failure) at(run []step) *failure {
	if f != nil {
		f.run = run
	}
	return f
}

func (p promise) broken(detail string) *failure {
	return &failure{name: p.name, detail: fmt.Sprintf("%v(%q) %s", p.kind, p.name, detail)}
}

func (p promise) outOfReach() *failure {
	return p.broken("is broken: from here, no steps lead to where it holds.")
}
