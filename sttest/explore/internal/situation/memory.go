package situation

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"
	"time"

	"github.com/stgen/stgen/internal/engine"
)

// Addresses differ from one world to the next, so a pointer is written as which of the things met so far it leads to.

// memory is what a writer has met.
type memory struct {
	seen   map[any]int // the index in blocks of each pointer and map
	blocks []block
	order  []int   // scratch space of finish
	fenced []block // are named, and not followed
	later  []lateMap
	others []*engine.Core // instances that have not been added to the world
}

// block is what a pointer, a slice or a map refers to.
type block struct {
	via   reflect.Value // keeps it from being collected, and its address from being used again
	start uintptr
	size  uintptr
	name  string
}

func (b block) holds(address uintptr) bool { return b.start <= address && address < b.start+b.size }

// lateMap is a map whose keys can be put in order only when what they point to has been met.
type lateMap struct {
	place
	table reflect.Value
}

func (w *writer) addBlock(via reflect.Value, size uintptr) {
	b := block{via: via, start: via.Pointer(), size: size}
	if w.scouting {
		b.name = w.name()
	}
	w.blocks = append(w.blocks, b)
}

// isFenced writes where a reference leads, if that is not to be followed.
func (w *writer) isFenced(v reflect.Value) bool {
	fenced := w.fenced
	if w.keyed {
		fenced = w.leftToKey()
	}
	if fenced == nil {
		return false
	}
	i := slices.IndexFunc(fenced, func(b block) bool { return b.holds(v.Pointer()) })
	if !w.flag(i >= 0) {
		return false
	}
	if w.text(fenced[i].name); fenced[i].name == "" {
		w.number(uint64(i))
	}
	w.number(uint64(v.Pointer() - fenced[i].start))
	w.list("in " + fenced[i].name)
	return true
}

// isNew writes which pointer or map this is, and says whether what it refers to has yet to be written.
func (w *writer) isNew(identity any, v reflect.Value, size uintptr) bool {
	if w.isFenced(v) {
		return false
	}
	if i, seen := w.seen[identity]; w.flag(seen) {
		w.number(uint64(i))
		return false
	}
	w.seen[identity] = len(w.blocks)
	w.addBlock(v, size)
	return true
}

func (w *writer) pointer(v reflect.Value) {
	if !w.present(!v.IsNil()) {
		return
	}
	switch size := v.Type().Elem().Size(); {
	case size == 0:
	case w.inImage:
		w.imagePointer(v)
	case w.isNew(v.Interface(), v, size):
		w.value(v.Elem())
	}
}

// imagePointer makes an image's moments relative. Its pointers stand only for things that may be missing.
func (w *writer) imagePointer(v reflect.Value) {
	if moment, ok := v.Interface().(*time.Duration); !ok {
		w.value(v.Elem())
	} else if w.flag(*moment < engine.Never-1) {
		w.span(*moment - w.tree.Core.Elapsed())
	}
}

// slice takes nil and empty for the same, as table does.
func (w *writer) slice(v reflect.Value) {
	if w.flag(v.Len() > 0) && !w.inImage {
		if w.isFenced(v) {
			return
		}
		w.addBlock(v, uintptr(v.Len())*v.Type().Elem().Size())
	}
	w.length(v.Len())
	w.elements(v)
}

func (w *writer) table(v reflect.Value) {
	switch {
	case !w.flag(v.Len() > 0):
		w.length(0)
	case !w.inImage && !w.isNew(v.UnsafePointer(), v, 1):
	case isScalar(v.Type().Key()):
		w.entries(v)
	default:
		at := w.place
		at.path = slices.Clone(at.path)
		w.later = append(w.later, lateMap{at, v})
	}
}

func isScalar(t reflect.Type) bool {
	return t.Kind() <= reflect.Complex128 || t.Kind() == reflect.String
}

type entry struct {
	key, value reflect.Value
	rank       []byte // of a key that is no integer or string
}

func (w *writer) entries(table reflect.Value) {
	all := make([]entry, 0, table.Len())
	for at := table.MapRange(); at.Next(); {
		e := entry{key: at.Key(), value: at.Value()}
		if !e.key.CanInt() && !e.key.CanUint() && e.key.Kind() != reflect.String {
			e.rank = w.rank(e)
		}
		all = append(all, e)
	}
	slices.SortFunc(all, compareEntries)
	w.length(len(all))
	for i, e := range all {
		w.path = append(w.path, segment{index: i})
		listing := w.listing
		if listing && isScalar(e.key.Type()) {
			w.path[len(w.path)-1].name, w.listing = "["+w.spell(e.key)+"]", false
		}
		w.enter("key")
		w.value(e.key)
		w.leave()
		w.listing = listing
		w.value(e.value)
		w.leave()
	}
}

func compareEntries(a, b entry) int {
	switch {
	case a.key.CanInt():
		return cmp.Compare(a.key.Int(), b.key.Int())
	case a.key.CanUint():
		return cmp.Compare(a.key.Uint(), b.key.Uint())
	case a.key.Kind() == reflect.String:
		return cmp.Compare(a.key.String(), b.key.String())
	}
	return bytes.Compare(a.rank, b.rank)
}

// rank writes an entry by itself, as far as the memory that has been met already.
func (w *writer) rank(e entry) []byte {
	alone := newWriter()
	alone.world, alone.scouting = w.world, w.scouting
	alone.tree, alone.inImage, alone.fenced = w.tree, w.inImage, slices.Concat(w.fenced, w.blocks)
	alone.value(e.key)
	alone.value(e.value)
	alone.finish()
	return alone.bytes
}

// finish writes the maps that were left, and then which pointers lead into the middle of something else. Without that,
// a pointer to one of two equal elements could be to either.
func (w *writer) finish() {
	for i := 0; i < len(w.later); i++ {
		w.place = w.later[i].place
		w.entries(w.later[i].table)
	}
	w.order = w.order[:0]
	for i := range w.blocks {
		w.order = append(w.order, i)
	}
	slices.SortFunc(w.order, func(i, j int) int {
		a, b := &w.blocks[i], &w.blocks[j]
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.size, a.size), cmp.Compare(i, j))
	})
	var inner [][3]int
	outer := -1
	for _, i := range w.order {
		switch b := w.blocks[i]; {
		case outer < 0 || !w.blocks[outer].holds(b.start):
			outer = i
		case b.via.Kind() == reflect.Pointer:
			inner = append(inner, [3]int{i, outer, int(b.start - w.blocks[outer].start)})
		}
	}
	slices.SortFunc(inner, func(a, b [3]int) int { return cmp.Compare(a[0], b[0]) })
	for _, link := range inner {
		for _, n := range link {
			w.number(uint64(n))
		}
	}
}
