// Package situation reads all that decides how a world of trees will go on, and reduces it to a fingerprint.
//
// It reads by reflection, unexported fields included, so whatever is added to a node or to engine.Image is compared
// unless it is left out here.
package situation

import (
	"hash/maphash"
	"reflect"
	"strconv"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// World is what there is to read.
type World struct {
	Trees   []*Tree
	Tracked []any
	Key     func() any // if it is set, it stands for all memory but the trees' own
}

// Tree is one of a world's trees.
type Tree struct {
	Name    string
	Machine runtime.Machine
	engine.Instance

	memo *memo
}

// memo is what a tree's image came to. Taking and reading an image is most of the cost of a fingerprint, and most
// steps leave most trees alone.
type memo struct {
	bytes []byte
	slots []slot
}

// Touch must be called whenever the tree has been ticked or woken since the last fingerprint.
func (t *Tree) Touch() { t.memo = nil }

// Memos is what the last fingerprint of a world has learnt of its trees.
type Memos []*memo

// Memos is for Inherit.
func (w *World) Memos() (all Memos) {
	for _, t := range w.Trees {
		all = append(all, t.memo)
	}
	return all
}

// Inherit takes up the memos of another world that was in the same situation.
func (w *World) Inherit(memos Memos) {
	for i := range min(len(memos), len(w.Trees)) {
		w.Trees[i].memo = memos[i]
	}
}

// Fingerprint stands for a situation, within one process. It is so long that no two are taken for each other.
type Fingerprint [2]uint64

var seeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// Value is one number, string or the like in a situation.
type Value struct {
	Name, Text string
	Own        bool // it is a tree's own, and not its context's or the like
}

// Reader takes fingerprints. It keeps its memory from one to the next.
type Reader struct{ writer writer }

// Fingerprint is the same for worlds that are in the same situation.
func (r *Reader) Fingerprint(world *World) Fingerprint {
	w := &r.writer
	w.reset()
	w.situation(world)
	return Fingerprint{maphash.Bytes(seeds[0], w.bytes), maphash.Bytes(seeds[1], w.bytes)}
}

// Values lists what a fingerprint is made of.
func Values(world *World) []Value {
	w := newWriter()
	w.listing = true
	w.situation(world)
	return w.values
}

func (w *writer) situation(world *World) {
	w.world = world
	if world.Key == nil {
		w.surroundings()
	} else {
		w.field("Key", reflect.ValueOf(world.Key()))
		w.keyed = true
	}
	for _, t := range world.Trees {
		w.enter(t.Name)
		t.memo = w.own(t.Instance, t.memo)
		w.leave()
	}
	w.finish()
}

// surroundings writes all that a Key would stand for.
func (w *writer) surroundings() {
	for _, t := range w.world.Trees {
		w.field(t.Name, reflect.ValueOf(t.Machine))
	}
	for i, pointer := range w.world.Tracked {
		w.field(trackedName(i, pointer, w.listing), reflect.ValueOf(pointer))
	}
}

func trackedName(i int, pointer any, wanted bool) string {
	if !wanted {
		return ""
	}
	name := "tracked#" + strconv.Itoa(i+1)
	if t := reflect.TypeOf(pointer); t.Kind() == reflect.Pointer && t.Elem().PkgPath() != "" {
		name += "(" + t.Elem().Name() + ")"
	}
	return name
}

// leftToKey returns the memory that the key stands for. A tree's data may point into it, and is not followed there.
func (w *writer) leftToKey() []block {
	if w.fenced == nil {
		scout := newWriter()
		scout.world, scout.listing, scout.scouting = w.world, true, true
		scout.surroundings()
		scout.finish()
		w.fenced = scout.blocks
	}
	return w.fenced
}
