package engine

import "slices"

// Delegate names one delegate output of one instance.
type Delegate struct {
	twin Twin
	id   int
}

// NewDelegate returns the instance's delegate with the given id.
func NewDelegate(twin Twin, id int) Delegate { return Delegate{twin: twin, id: id} }

// Broadcast calls the delegate's listeners and marks its transitions. It does nothing in another instance.
func (d Delegate) Broadcast(c *Core) {
	if d.twin == nil {
		return
	}
	r := run{Instance: d.twin.Instance()}
	if r.Core != c || c.status != Running {
		return
	}
	if x := c.extras(); !slices.Contains(x.broadcasting, d.id) {
		x.broadcasting = append(x.broadcasting, d.id)
		r.callListeners(d.id)
		x.broadcasting = x.broadcasting[:len(x.broadcasting)-1]
	}
	for t := range r.delegateTransitions {
		if t.Delegate == d.id {
			r.Progress[t.Mark] |= markWaiting
			c.flags |= marked
		}
	}
}

func (r *run) callListeners(delegate int) {
	c := r.Core
	caller := c.call
	for s := range r.activeStates {
		for _, l := range s.Listeners {
			if task := r.Tree.index.steps[l.Step]; l.Delegate == delegate && r.Progress[task.Slot].entered() {
				c.call = r.callOf(task)
				r.Twin.(Hearer).Hear(l.ID)
				if given := &c.extras().failure; given.call == c.call {
					given.call = caller // a listener has no status of its own to return
				}
			}
		}
	}
	c.call = caller
}

// delegateTransitions yields the OnDelegate transitions of the active states.
func (r *run) delegateTransitions(yield func(*transition) bool) {
	for s := range r.activeStates {
		for _, op := range s.order.Scan {
			if op.Code == OpTryMark && !yield(r.Tree.index.transitions[op.ID]) {
				return
			}
		}
	}
}

// readyMarks lets this tick's scans see the marks made so far.
func (r *run) readyMarks() {
	for t := range r.delegateTransitions {
		if p := &r.Progress[t.Mark]; *p&^markStands != 0 {
			*p = *p&markStands | markReady
		}
	}
}

// TakeMark says whether a transition has a mark that this scan can see, and uses it up.
func (p *Progress) TakeMark() bool {
	if *p&markReady == 0 {
		return false
	}
	*p &^= markReady
	return true
}

func (r *run) anyMarks() bool {
	for t := range r.delegateTransitions {
		if r.Progress[t.Mark]&^markStands != 0 {
			return true
		}
	}
	return false
}
