package engine

import "time"

// A tree that is driven by events mostly gets one in each tick. Generated code tries its transitions with such a lone
// event, between BeginEvent and EndEvent, if the path has no OnTick transition to try among them.

// BeginEvent ticks the nodes and returns the leaf, with the lone event as the trigger. If there is any other reason
// for the engine to run the tick, it does so, and returns zero.
func (c *Core) BeginEvent(t *Tree, twin Twin, dt time.Duration) StateID {
	now := c.elapsed + dt
	if c.gate != 0 || c.self != c || now < c.elapsed || c.annex.Load().signal.Load() != 1 ||
		t.index.states[c.leaf].upTo&(needsTickScan|needsTriggers) != 0 {
		Tick(twin, dt)
		return 0
	}
	c.gate, c.elapsed, c.delta = busy|batched, now, dt
	a := c.annex.Load()
	if a.ledger == nil {
		a.ledger = new(ledger)
	}
	e := a.takeOldest()
	if t.index.states[c.leaf].upTo&(needsTicks|needsTimers) != 0 && !tickBeforeEvent(twin) {
		return 0
	}
	a.ledger.trigger, c.call = e, Call{}
	return c.leaf
}

// tickBeforeEvent ticks the nodes. If they or a timer call for the engine, it finishes the tick and returns false.
func tickBeforeEvent(twin Twin) bool {
	r := run{Instance: twin.Instance(), newEvents: true}
	r.tickNodes(0)
	if r.Core.gate == busy|batched && !r.anyDue(r.leaf()) {
		return true
	}
	r.afterTicking()
	return false
}

// Claim takes the lone event out of the batch, for a transition that it has won.
func (c *Core) Claim() {
	a := c.annex.Load()
	l := a.ledger
	l.spent, l.batch = append(l.spent, l.batch[0]), l.batch[:0]
	c.gate &^= batched
	a.signal.Add(^uint32(0))
}

// EndEvent does what a route leaves undone after a lone event.
func (c *Core) EndEvent() {
	if a := c.annex.Load(); len(a.ledger.spent) > 0 {
		a.ledger.trigger = nil
		a.recycleEvents()
	}
}

// Brings says whether there is a triggering event whose payload matches E.
func Brings[E any](c *Core) bool {
	e := c.Trigger()
	return e != nil && (TypeOf[E]{}).matches(e)
}

// Tagged says whether the triggering event, which there must be, has the given tag or one below it.
func (c *Core) Tagged(tag string) bool { return c.Trigger().hasTag(tag) }
