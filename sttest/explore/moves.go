package explore

import (
	"fmt"
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest/explore/internal/situation"
)

// move names a step that can be taken, in a way that holds for every world in the same situation.
type move struct {
	kind        moveKind
	tree, index int32
}

type moveKind uint8

const (
	starting moveKind = iota // the set-up, and the start of the trees
	declared
	returning
	waiting
	cooling // time passes until a cooldown ends, which wakes no tree
	crashing
)

// step is a move, with the answers to its choices.
type step struct {
	move
	picks []int
}

// mostTicks is how often the trees are ticked at one moment before their work is taken to have no end.
const mostTicks = 10_000

// moves lists what can happen next. What happens by itself comes first, so that of two runs that are as short, a report
// tells the plainer.
func (w *World) moves() (all []move) {
	for tree, h := range w.holders {
		for i := range h.Calls() {
			all = append(all, move{returning, int32(tree), int32(i)})
		}
	}
	wait := w.untilNextTick()
	if wait != runtime.Never {
		all = append(all, move{kind: waiting})
	}
	if w.untilCooled() < wait {
		all = append(all, move{kind: cooling})
	}
	for i, s := range w.declared {
		if s.do != nil || w.memory.Trees[s.to].Machine.IsRunning() {
			all = append(all, move{kind: declared, index: int32(i)})
		}
	}
	for i, t := range w.memory.Trees {
		if w.settings.crashes && t.Machine.IsRunning() {
			all = append(all, move{kind: crashing, tree: int32(i)})
		}
	}
	return all
}

func (w *World) untilNextTick() time.Duration {
	least := runtime.Never
	for _, t := range w.memory.Trees {
		wait := t.Machine.NextTick()
		if wait <= 0 {
			wait = w.settings.frame
		}
		least = min(least, wait)
	}
	return least
}

func (w *World) untilCooled() time.Duration {
	least := runtime.Never
	for _, t := range w.memory.Trees {
		if !t.Machine.IsRunning() || t.Machine.IsPaused() {
			continue
		}
		for i := range t.Tree.States {
			if left := situation.CooldownLeft(t.Instance, engine.StateID(i+1)); left > 0 {
				least = min(least, left)
			}
		}
	}
	return least
}

func (w *World) span(m move) time.Duration {
	if m.kind == cooling {
		return w.untilCooled()
	}
	return w.untilNextTick()
}

// nameOf names a move that has yet to be made.
func (w *World) nameOf(m move) string {
	switch m.kind {
	case starting:
		return "start"
	case declared:
		return w.declaredName(int(m.index))
	case returning:
		return w.callName(m) + " returns"
	case crashing:
		return w.memory.Trees[m.tree].Name + " crashes and is restored"
	default:
		return fmt.Sprintf("%v passes", w.span(m))
	}
}

// perform does what a move says, and then the work that this leaves waiting.
func (w *World) perform(m move) {
	underWay := w.callsThatCanBeLate(m)
	switch m.kind {
	case starting:
		w.start()
	case declared:
		w.takeDeclared(&w.declared[m.index])
	case returning:
		held := w.holders[m.tree].Calls()[m.index]
		w.holders[m.tree].Remove(held)
		w.call(held.Task, held)
	case crashing:
		w.crash(w.memory.Trees[m.tree])
	default:
		dt := w.span(m)
		for _, t := range w.memory.Trees {
			t.Machine.Tick(dt)
		}
	}
	w.settle()
	w.makeLateCalls(underWay)
}

func (w *World) start() {
	w.setup(w)
	w.started = true
	for _, t := range w.memory.Trees {
		if w.watch != nil {
			w.watch(w, t)
		}
	}
	for _, t := range w.memory.Trees {
		t.Machine.Start()
	}
}

func (w *World) takeDeclared(s *declaredStep) {
	if s.do != nil {
		s.do()
	} else if err := runtime.SendEvent(w.memory.Trees[s.to].Machine, s.event); err != nil {
		w.remarks = append(w.remarks, "it is refused: "+err.Error())
	}
}

func (w *World) settle() {
	for ticks, again := 0, true; again; {
		again = false
		for _, t := range w.memory.Trees {
			if !engine.WorkWaits(t.Instance) {
				continue
			}
			if ticks++; ticks > mostTicks {
				w.abandon(endlessWork, fmt.Sprintf("After %d ticks that took no time, %s still has an event, a request or a "+
					"completion waiting. A completion that no transition takes starts a tree again from its root.", mostTicks, t.Name))
			}
			t.Machine.Tick(0)
			again = true
		}
	}
}
