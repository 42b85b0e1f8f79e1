package snapshot

import (
	"bytes"
	"reflect"

	"github.com/stgen/stgen/internal/engine"
)

// A restore evaluates bindings again, but their sources may have moved on since the node last worked with them. So
// those that are Sticky or Held are saved too, where that is possible, and are put back if they have changed.

// maxHeldSize keeps a large value that a node is merely shown out of every snapshot.
const maxHeldSize = 16 << 10

// binding encodes a field that will most likely be computed again, so it is no fault if that cannot be done.
func (e encoder) binding(f engine.Field) (saved any, ok bool) {
	room := maxHeldSize
	if f.Role == engine.Sticky {
		room = maxSize
	}
	e.memory = nil
	err := e.attempt(room, func() (err error) { saved, err = e.value(target(f)); return err })
	return saved, err == nil
}

func (s *saver) saveBinding(node *nodeRecord, f engine.Field) {
	if saved, ok := s.binding(f); ok {
		setMember(&node.Bindings, f.Name, saved)
		if f.Role != engine.Sticky {
			s.version = 2
		}
	}
}

// recallBinding gives a field whose binding has no value what it had. It is decoded no sooner, so that Refs is not asked
// for what nothing needs.
func (r *restorer) recallBinding(k *keptStep, f engine.Field) bool {
	saved, ok := k.saved.Bindings[f.Name]
	if !ok {
		r.doubtUnsaved(k, f)
		return false
	}
	v, err := r.decodeField(k, f, saved)
	if err != nil {
		r.report.lose("%v", err)
		return false
	}
	target(f).Set(v)
	return true
}

func (r *restorer) doubtUnsaved(k *keptStep, f engine.Field) {
	r.report.doubt("%s: field %s was not saved, and has only what its binding gives now", k.owner(), f.Name)
}

// rewindHeld gives a node that has just been bound what it last worked with.
func (r *restorer) rewindHeld(k *keptStep) {
	for _, f := range k.fields {
		_, saved := k.saved.Bindings[f.Name]
		switch {
		case !f.Held:
		case f.Role == engine.Once:
			if _, saved := k.saved.Fields[f.Name]; !saved && r.image.Nodes[k.ID].Persisted && !holdsTree(target(f)) {
				r.doubtUnsaved(k, f)
			}
		case !saved:
			r.doubtUnsaved(k, f)
		case !r.rewind(k, f):
			r.report.doubt("%s: field %s has what its binding gives now, which is not what was saved", k.owner(), f.Name)
		}
	}
}

// rewindSticky does the same for fields that only a Tick reads, whose bindings may have no value by then.
func (r *restorer) rewindSticky(k *keptStep) {
	for _, f := range k.fields {
		if _, saved := k.saved.Bindings[f.Name]; saved && f.Role == engine.Sticky && !f.Held {
			r.rewind(k, f)
		}
	}
}

// rewind reports whether a field now has its saved binding. It prefers the value that was computed, which may share
// memory or have an identity, and never puts a copy in place of a slice or a map that the node may write to.
func (r *restorer) rewind(k *keptStep, f engine.Field) bool {
	saved := k.saved.Bindings[f.Name]
	if now, ok := (encoder{site: r.site, tally: newTally(maxSize)}).binding(f); ok && sameJSON(now, saved) {
		return true
	}
	if canShare(target(f).Type()) {
		return false
	}
	v, err := r.decodeField(k, f, saved)
	if err != nil || saved != nil && canBeNil(v.Type()) && v.IsZero() { // Refs no longer has it
		return false
	}
	target(f).Set(v)
	return true
}

func sameJSON(a, b any) bool {
	aText, aErr := marshal(a)
	bText, bErr := marshal(b)
	return aErr == nil && bErr == nil && bytes.Equal(aText, bText)
}

// holdsTree says whether a field is a tree, which its node's Persist restores.
func holdsTree(v reflect.Value) bool {
	held := unwrap(v)
	return v.Type().Implements(machineType) || held.IsValid() && held.Type().Implements(machineType)
}
