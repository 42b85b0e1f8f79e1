package plan

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/access"
	"github.com/stgen/stgen/internal/engine"
)

// An instance has two places for each payload type that is small enough, so these limits count twice.
const (
	largestPlace = 64
	allPlaces    = 128
)

// Sizes are the same on every machine, so that the output is.
var Sizes = types.SizesFor("gc", "amd64")

// findPlaces gives places to as many of the payload types that the tree names as fit, the smallest first.
func (p *Program) findPlaces() {
	var named []types.Type
	add := func(t types.Type) {
		known := slices.ContainsFunc(named, func(other types.Type) bool { return types.Identical(t, other) })
		if t != nil && !known && !types.IsInterface(t) && !access.HoldsLock(t) && Sizes.Sizeof(t) <= largestPlace {
			named = append(named, t)
		}
	}
	for _, s := range p.States {
		for _, t := range s.Transitions {
			if p.HasTags = p.HasTags || t.Tag != ""; t.Event != nil {
				add(t.Event)
			}
		}
		if on := s.Def.EnterOn; on != nil {
			add(on.Type)
		}
	}
	slices.SortStableFunc(named, func(a, b types.Type) int { return cmp.Compare(Sizes.Sizeof(a), Sizes.Sizeof(b)) })
	var size int64
	for _, t := range named {
		if size += Sizes.Sizeof(t); size <= allPlaces && len(p.Places) < engine.MaxKinds-1 { // one is left for tags
			p.Places = append(p.Places, t)
		}
	}
	if p.ScansAsItTicks { // no transition of its own listens, so the engine takes every event
		p.Places, p.HasTags = nil, false
	}
}

// PlaceOf returns the index in Places of a payload type, or -1.
func (p *Program) PlaceOf(payload types.Type) int {
	return slices.IndexFunc(p.Places, func(t types.Type) bool { return types.Identical(t, payload) })
}

// HasPlaces says whether an instance has places for events.
func (p *Program) HasPlaces() bool { return len(p.Places) > 0 || p.HasTags }

// PlacesHoldPointers says whether what is left in the places could keep other memory alive.
func (p *Program) PlacesHoldPointers() bool {
	return p.HasTags || slices.ContainsFunc(p.Places, holdsPointers)
}

func holdsPointers(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Info()&(types.IsNumeric|types.IsBoolean) == 0
	case *types.Array:
		return holdsPointers(t.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return holdsPointers(f.Type()) })
	}
	return true
}
