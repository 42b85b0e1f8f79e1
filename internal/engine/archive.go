package engine

import "sync"

// Archive carries a node's own fields into and out of a snapshot.
type Archive struct {
	field    func(name string, pointer any)
	finished bool
}

// Finished says whether the node is a task that has finished.
func (a *Archive) Finished() bool { return a.finished }

// Field saves or restores what the pointer points to.
func (a *Archive) Field(name string, pointer any) {
	if a.field != nil {
		a.field(name, pointer)
	}
}

// Persist calls a node's Persist, during a Capture or a Restore. An archive that the node keeps does nothing afterwards.
func Persist(in Instance, step int, field func(name string, pointer any)) {
	n := in.Tree.index.steps[step]
	archive := &Archive{field: field, finished: in.Progress[n.Slot].status().final()}
	if in.Core.call = n.call; archive.finished {
		in.Core.call.Role = RoleOnlooker
	}
	in.Twin.(Persister).Persist(step, archive)
	archive.field = nil
}

// ErrorLister is a twin whose definition mentions errors that are declared at package level.
type ErrorLister interface{ Errors() map[string]error }

// recallers holds a func(pointer any) bool for each *Core that is being restored. It stands outside the instance so
// that trees that are never restored do not pay for it.
var recallers sync.Map

// Recall gives a Once or Sticky field the value that a snapshot holds for it, and reports whether there is one.
func (c *Core) Recall(pointer any) bool { return c.flags&restoring != 0 && c.recall(pointer) }

func (c *Core) recall(pointer any) bool {
	recall, ok := recallers.Load(c)
	return ok && recall.(func(any) bool)(pointer)
}
