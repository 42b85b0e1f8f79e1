package engine

import (
	"slices"
	"time"
)

// Can says whether a transition would now take, time or defer an event. It leaves the instance as it was.
func Can[E any](in Instance, tag, origin string, payload E) bool {
	r := run{Instance: in}
	if !r.mayAsk() {
		return false
	}
	e := newEvent(tag, origin, payload)
	defer e.cell.recycle()
	defer r.endQuestion(r.beginQuestion(e))
	return r.anyAccepts(0, e)
}

// PermittedTags returns the tags that the active states listen for, and for which Can holds.
func PermittedTags(in Instance) (tags []string) {
	r := run{Instance: in}
	if !r.mayAsk() {
		return nil
	}
	for s := range r.activeStates {
		for _, t := range s.transitions {
			if t.On == OnEvent && t.Event == nil {
				tags = append(tags, t.Tag)
			}
		}
	}
	slices.Sort(tags)
	return slices.DeleteFunc(slices.Compact(tags), func(tag string) bool { return !Can(in, tag, "", NoPayload{}) })
}

func (r *run) mayAsk() bool {
	if r.Core.IsBusy() {
		panic("stgen: Can or PermittedTags was called from inside one of the tree's own nodes, " +
			"or after a node panicked and before runtime.Abort")
	}
	return r.running() && !r.Core.has(paused) && !r.Core.isFollower()
}

// anyAccepts is a lane's scan for one event, with no timer set and no winner taken.
func (r *run) anyAccepts(lane int, e *Event) bool {
	from, pending := r.scanStart(lane)
	for _, priority := range r.Tree.index.order.Priorities {
		if priority == normal && !pending && slices.ContainsFunc(r.regionsOf(from), func(region *state) bool { return r.anyAccepts(region.lane, e) }) {
			return true
		}
		for s := from; s != nil; s = s.up {
			for _, op := range s.order.Scan {
				if t := r.Tree.index.transitions[op.ID]; op.Code == OpTryEvent && t.Priority == priority && t.listensFor(e) && r.accepts(t) {
					return true
				}
			}
		}
	}
	return false
}

func (r *run) accepts(t *transition) bool {
	if r.performAll(t.order.Hold) != nil {
		return false
	}
	for _, op := range t.order.Win {
		if op.Code == OpDelay && r.drawDelay(t) > 0 {
			return true
		}
		if op.Code != OpDelay && !r.perform(op) {
			return false
		}
	}
	return true
}

// question is what Can puts back once it has its answer.
type question struct {
	flags flags
	rand  Rand
	delta time.Duration
	place **Event // the link of the batch that holds the event
}

// beginQuestion makes the instance look, to its conditions, as it would in the tick of a Fire. Observers hear nothing.
func (r *run) beginQuestion(e *Event) question {
	c := r.Core
	if m := c.mailbox(); m.hand != 0 {
		m.spill()
	}
	q := question{flags: c.flags, rand: *c.Rand(), delta: c.delta, place: end(&c.backlog().batch)}
	c.occupy()
	c.flags, c.delta = c.flags&^observed|batched, 0
	*q.place, e.fresh = e, true
	c.SetTrigger(r.pickUp(e))
	return q
}

func (r *run) endQuestion(q question) {
	c := r.Core
	c.putDown()
	c.setVisit(visit{})
	*q.place, *c.Rand() = nil, q.rand
	c.flags, c.delta, c.call = q.flags, q.delta, Call{}
}
