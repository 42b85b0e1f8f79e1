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
	path := r.leaf().path
	if l := c.ledger(); !slices.Contains(l.broadcasting, d.id) {
		l.broadcasting = append(l.broadcasting, d.id)
		r.callListeners(path, d.id)
		l.broadcasting = l.broadcasting[:len(l.broadcasting)-1]
	}
	for _, s := range path {
		for _, t := range s.scanned {
			if t.On == OnDelegate && t.Delegate == d.id {
				r.Progress[t.Mark] |= markWaiting
				c.gate |= marked
			}
		}
	}
}

func (r *run) callListeners(path []*state, delegate int) {
	c := r.Core
	caller := c.call
	for _, s := range path {
		for _, l := range s.Listeners {
			if task := r.Tree.index.steps[l.Step]; l.Delegate == delegate && r.Progress[task.Slot].entered() {
				c.call = r.callOf(task)
				r.Twin.(Hearer).Hear(l.ID)
			}
		}
	}
	c.call = caller
}

// readyMarks lets this tick's scans see the marks made so far.
func (r *run) readyMarks() {
	for _, s := range r.leaf().path {
		for _, t := range s.scanned {
			if t.On == OnDelegate && r.Progress[t.Mark] != 0 {
				r.Progress[t.Mark] = markReady
			}
		}
	}
}

// takeMark says whether a transition has a mark that this scan can see, and uses it up.
func (r *run) takeMark(t *transition) bool {
	mark := &r.Progress[t.Mark]
	ready := *mark&markReady != 0
	*mark &^= markReady
	return ready
}

func (r *run) anyMarks() bool {
	for _, s := range r.leaf().path {
		for _, t := range s.scanned {
			if t.On == OnDelegate && r.Progress[t.Mark] != 0 {
				return true
			}
		}
	}
	return false
}
