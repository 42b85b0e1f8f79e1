package calls

import (
	"context"
	"slices"

	"github.com/stgen/stgen/internal/engine"
)

// Work is a task's side of a call.
type Work interface {
	// Do calls the task's function, keeps the result for the task and wakes its tree. A value that the task has not
	// taken when ctx is done is discarded.
	Do(ctx context.Context)
	// Adopt is Do with the result that a task of another instance was given. It reports whether that is of its type.
	Adopt(done Work) bool
	// Err is the error that the call gave, once Do has returned.
	Err() error
}

// Held is a call that a task has asked for, and that has not been made.
type Held struct {
	Work
	Task context.Context // done once the task has exited

	// Key is the holder's own name for this run of the task, if it gives one. A snapshot keeps it.
	Key string

	instance *engine.Core
	slot     int
	restored bool
}

// Holder keeps back the calls of an instance, and of the trees that it runs. It belongs to the instance's owner.
type Holder struct {
	instance *engine.Core
	held     []*Held
}

// Hold holds back the calls that an instance asks for from now on. If they are held already it returns nil, whose
// methods do nothing: the first holder decides when they are made.
func Hold(instance *engine.Core) *Holder {
	if holderOf(instance) != nil {
		return nil
	}
	h := &Holder{instance: instance}
	instance.SetCallHolder(h)
	return h
}

func holderOf(instance *engine.Core) *Holder {
	if h, _ := instance.CallHolder().(*Holder); h != nil && h.instance != nil {
		return h
	}
	return nil
}

// Begin makes the call of the task that is entering, on a goroutine, unless it is to be held back.
func Begin(task context.Context, instance *engine.Core, w Work) {
	instance.Handle().AwaitsCall()
	h := holderOf(instance)
	if h == nil {
		start(task, instance, w)
		return
	}
	c := &Held{Work: w, Task: task, instance: instance, slot: int(instance.Call().Slot), restored: instance.Restored()}
	h.held = append(slices.DeleteFunc(h.held, (*Held).isAbandoned), c)
}

// State is the path of the state whose task asked for the call, in the instance whose calls are held.
func (c *Held) State(in engine.Instance) string { return engine.StateOfTask(in, c.instance, c.slot) }

func (c *Held) isAbandoned() bool { return c.Task.Err() != nil }

// Calls returns the held calls of the tasks that are still active, oldest first.
func (h *Holder) Calls() []*Held {
	if h == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(h.held), (*Held).isAbandoned)
}

// Remove takes a call off the list, for a holder that has seen to it with Do or Adopt.
func (h *Holder) Remove(c *Held) {
	if h != nil {
		h.held = slices.DeleteFunc(h.held, func(other *Held) bool { return other == c })
	}
}

// Release makes the calls, each on a goroutine, and holds back no more.
func (h *Holder) Release() {
	for _, c := range h.Calls() {
		start(c.Task, c.instance, c.Work)
	}
	h.Drop()
}

// Drop forgets the calls, and holds back no more.
func (h *Holder) Drop() {
	if h != nil && h.instance != nil {
		h.instance.SetCallHolder(nil)
		h.instance, h.held = nil, nil
	}
}

// KeyOf returns the key of the call that is held for the task in a progress slot, or "".
func KeyOf(instance *engine.Core, slot int) string {
	if c := heldFor(instance, slot); c != nil {
		return c.Key
	}
	return ""
}

// RestoreKey gives its key back to the call of a task that has just been restored.
func RestoreKey(instance *engine.Core, slot int, key string) {
	if c := heldFor(instance, slot); c != nil && c.restored {
		c.Key = key
	}
}

func heldFor(instance *engine.Core, slot int) *Held {
	for _, c := range holderOf(instance).Calls() {
		if c.instance == instance && c.slot == slot {
			return c
		}
	}
	return nil
}
