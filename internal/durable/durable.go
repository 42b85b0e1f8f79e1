// Package durable is all that contrib/temporal knows of this module beyond its public API. That module has versions of
// its own, and an old one may be built with a newer release of this, so the names here may never change.
package durable

import (
	"time"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// Host runs a tree in a way that can be replayed.
type Host interface {
	// Refusal is the panic for a node that calls Handle.Context, as nodes.Async does.
	Refusal() string
}

// Attach gives a host to a tree that has not started, and to those that it runs with nodes.Run.
func Attach(m runtime.Machine, h Host) { instance(m).Core.SetDurableHost(h) }

// HostOf returns the host of the tree whose node is being called, or nil.
func HostOf(c *runtime.Context) Host { return (*engine.Core)(c).DurableHost() }

// HostOfTree returns the host that a tree was given, or nil.
func HostOfTree(m runtime.Machine) Host { return instance(m).Core.DurableHost() }

// Name is the name in the tree's directive.
func Name(m runtime.Machine) string { return instance(m).Tree.Name }

// SetClockTime tells the tree the time of its last tick, unless the user has given it an epoch.
func SetClockTime(m runtime.Machine, now time.Time) { instance(m).Core.SetClockTime(now) }

// WorkWaits says whether the tree has something to do that needs no time to pass.
func WorkWaits(m runtime.Machine) bool { return engine.WorkWaits(instance(m)) }

// NextDeadline is the least wait, other than 0, that a timer or a node of a running tree asks for. Unlike NextTick, it
// is not hidden by work that waits or by a wish for frames.
func NextDeadline(m runtime.Machine) time.Duration { return engine.NextDeadline(instance(m)) }

// Deferred counts the events that the tree has deferred and still holds.
func Deferred(m runtime.Machine) int { return instance(m).Core.Deferred() }

// Payloads returns a nil pointer to the type of each OnEvent and EnterOn in the definition.
func Payloads(m runtime.Machine) (pointers []any) {
	for _, s := range instance(m).Tree.States {
		if s.EnterOn != nil {
			pointers = append(pointers, s.EnterOn.Pointer())
		}
		for _, t := range s.Transitions {
			if t.Event != nil {
				pointers = append(pointers, t.Event.Pointer())
			}
		}
	}
	return pointers
}

func instance(m runtime.Machine) engine.Instance { return engine.Ref(m.Stgen()).Instance() }

// IsStale says whether a handle's task has exited. Unlike the handle's own methods, it has no effect.
func IsStale(h runtime.Handle) bool {
	instance, _, _ := engine.Handle(h).Node()
	return instance == nil
}
