package situation

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/stgen/stgen/internal/engine"
)

// writer turns values into bytes that are the same for values that are.
type writer struct {
	world *World
	bytes []byte
	place
	memory

	keyed    bool // the world's key has been written, in place of the trees' surroundings
	scouting bool // only the blocks of the surroundings are wanted
	listing  bool // names are wanted
	values   []Value
	held     int // how many interfaces have been looked into
}

// place is where in the world a writer is.
type place struct {
	path    []segment
	tree    engine.Instance // whose own data this is, if any's
	inImage bool
}

// segment is a field, or else an index.
type segment struct {
	name  string
	index int
}

// deepest stops a slice that holds itself, which no pointer gives away.
const deepest = 100_000

func newWriter() *writer { return &writer{memory: memory{seen: map[any]int{}}} }

func (w *writer) reset() {
	if w.seen == nil {
		w.seen = map[any]int{}
	}
	clear(w.seen)
	*w = writer{bytes: w.bytes[:0], place: place{path: w.path[:0]}, memory: memory{seen: w.seen, blocks: w.blocks[:0], order: w.order}}
}

func (w *writer) enter(name string) { w.path = append(w.path, segment{name: name}) }

func (w *writer) leave() { w.path = w.path[:len(w.path)-1] }

func (w *writer) field(name string, v reflect.Value) {
	w.enter(name)
	w.dynamic(v)
	w.leave()
}

// name spells the path as Go would.
func (w *writer) name() string {
	var name strings.Builder
	for i, s := range w.path {
		switch {
		case s.name == "":
			name.WriteString("[" + strconv.Itoa(s.index) + "]")
		case i > 0 && s.name[0] != '[':
			name.WriteString("." + s.name)
		default:
			name.WriteString(s.name)
		}
	}
	return name.String()
}

func (w *writer) list(text string) {
	if w.listing && !w.scouting {
		w.values = append(w.values, Value{w.name(), text, w.tree.Core != nil})
	}
}

func (w *writer) number(n uint64) { w.bytes = binary.AppendUvarint(w.bytes, n) }

func (w *writer) text(s string) {
	w.number(uint64(len(s)))
	w.bytes = append(w.bytes, s...)
}

func (w *writer) flag(on bool) bool {
	if w.bytes = append(w.bytes, 0); on {
		w.bytes[len(w.bytes)-1] = 1
	}
	return on
}

// present says whether there is more to write than nil.
func (w *writer) present(is bool) bool {
	if !is {
		w.list("nil")
	}
	return w.flag(is)
}

func (w *writer) length(n int) {
	if w.number(uint64(n)); w.listing {
		w.enter("len")
		w.list(strconv.Itoa(n))
		w.leave()
	}
}

// dynamic writes what an interface holds.
func (w *writer) dynamic(v reflect.Value) {
	if !w.present(v.IsValid()) {
		return
	}
	w.number(uint64(reflect.ValueOf(v.Type()).Pointer())) // names of types can repeat
	w.held++
	inImage := w.inImage
	w.inImage = false
	w.value(v)
	w.inImage = inImage
}

func (w *writer) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		w.structure(v)
	case reflect.Pointer:
		w.pointer(v)
	case reflect.Interface:
		w.dynamic(v.Elem())
	case reflect.Array:
		w.elements(v)
	case reflect.Slice:
		w.slice(v)
	case reflect.Map:
		w.table(v)
	case reflect.Chan:
		w.channel(v)
	case reflect.Func, reflect.UnsafePointer:
	default:
		w.scalar(v)
	}
}

func (w *writer) scalar(v reflect.Value) {
	switch {
	case v.CanInt():
		w.number(uint64(v.Int()))
	case v.CanUint():
		w.number(v.Uint())
	case v.CanFloat():
		w.number(math.Float64bits(v.Float()))
	case v.CanComplex():
		w.number(math.Float64bits(real(v.Complex())))
		w.number(math.Float64bits(imag(v.Complex())))
	case v.Kind() == reflect.Bool:
		w.flag(v.Bool())
	default:
		w.text(v.String())
	}
	if w.listing && !w.scouting {
		w.list(w.spell(v))
	}
}

func (w *writer) spell(v reflect.Value) string {
	switch {
	case v.Kind() == reflect.String:
		return strconv.Quote(v.String())
	case w.inImage && v.Type() == reflect.TypeFor[engine.StateID]():
		return w.tree.Tree.PathOf(engine.StateID(v.Uint()))
	case v.Type() == durationType:
		return time.Duration(v.Int()).String()
	}
	return fmt.Sprint(v)
}

func (w *writer) elements(v reflect.Value) {
	if len(w.path) > deepest {
		panic("explore: a slice in the world holds itself")
	}
	for i := range v.Len() {
		w.path = append(w.path, segment{index: i})
		w.value(v.Index(i))
		w.leave()
	}
}

// channel writes what waits in a buffer. The only way to read that is to take it out and put it back.
func (w *writer) channel(v reflect.Value) {
	if !w.present(!v.IsNil()) {
		return
	}
	v = reflect.NewAt(reflect.ChanOf(reflect.BothDir, v.Type().Elem()), addressable(v).Addr().UnsafePointer()).Elem()
	waiting := v.Len()
	if w.length(waiting); waiting == 0 {
		return
	}
	spare, closed := probe(v)
	if w.flag(closed) {
		return
	}
	held := reflect.MakeSlice(reflect.SliceOf(v.Type().Elem()), 0, waiting)
	for range waiting {
		x, _ := v.Recv()
		held = reflect.Append(held, x)
	}
	if spare {
		v.Recv()
	}
	for _, x := range held.Seq2() {
		v.Send(x)
	}
	w.elements(held)
}

// probe learns whether a channel is closed by sending it a spare value, if that fits.
func probe(channel reflect.Value) (sent, closed bool) {
	defer func() { closed = recover() != nil }()
	return channel.TrySend(reflect.Zero(channel.Type().Elem())), false
}

func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// exposed returns a field of an addressable struct as if it were exported.
func exposed(field reflect.Value) reflect.Value {
	if field.CanInterface() {
		return field
	}
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}
