package explore

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/stgen/stgen/internal/calls"
	"github.com/stgen/stgen/runtime/host"
)

// callName names a held call after its task's state.
func (w *World) callName(m move) string {
	t, held, earlier := w.memory.Trees[m.tree], w.holders[m.tree].Calls(), 0
	state := held[m.index].State(t.Instance)
	for _, other := range held[:m.index] {
		if other.State(t.Instance) == state {
			earlier++
		}
	}
	return t.Name + ": " + numbered("the call", earlier) + " in " + state
}

// call makes a held call on this goroutine.
func (w *World) call(task context.Context, held *calls.Held) {
	ctx, cancel := context.WithCancel(task)
	impatience := time.AfterFunc(w.settings.patience, cancel)
	held.Do(ctx)
	if !impatience.Stop() {
		w.abandon(blockedCall, fmt.Sprintf("The last call had not returned after %v. It is made on the goroutine of the "+
			"search, where nothing else happens meanwhile: give it a fake that returns at once.", w.settings.patience))
	}
	if p, ok := errors.AsType[*host.PanicError](held.Err()); ok && w.fault == nil {
		w.fault = panicked(p.Value, p.Stack)
	}
	if w.fault != nil {
		panic(w.fault)
	}
}

// callUnderWay is a call that a step may overtake.
type callUnderWay struct {
	name string
	held *calls.Held
}

func (w *World) callsThatCanBeLate(next move) (all []callUnderWay) {
	if !w.settings.lateCalls {
		return nil
	}
	for tree, h := range w.holders {
		for i, held := range h.Calls() {
			if m := (move{returning, int32(tree), int32(i)}); m != next {
				all = append(all, callUnderWay{w.callName(m), held})
			}
		}
	}
	return all
}

func (w *World) makeLateCalls(underWay []callUnderWay) {
	for _, c := range underWay {
		if c.held.Task.Err() != nil && w.choose("", c.name, 2, []string{"never made", "got through"}) == 1 {
			w.call(context.Background(), c.held)
			w.settle()
		}
	}
}
