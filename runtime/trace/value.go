package trace

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The limits of a value as text.
const (
	maxText     = 512
	maxLevels   = 4
	maxElements = 16
	maxPointers = 4096 // that keep their numbers
)

const ellipsis = "…"

// renderer writes values as text. It calls no method of theirs but Error on an error, and String on a number, a
// boolean or a string. It never writes to them.
type renderer struct {
	detail   detail
	text     []byte
	open     []uintptr // the pointers being followed
	numbers  map[uintptr]int
	numbered int
}

func (w *renderer) render(v reflect.Value) string {
	w.text = w.text[:0]
	w.value(v, 0, w.detail == deep)
	return clip(string(w.text))
}

func (w *renderer) add(parts ...string) {
	for _, part := range parts {
		w.text = append(w.text, part...)
	}
}

// value writes v. Unless follow is set, it reads no memory that v only refers to, and that could change.
func (w *renderer) value(v reflect.Value, level int, follow bool) {
	switch v.Kind() {
	case reflect.Struct:
		w.structure(v, level, follow)
	case reflect.Array:
		w.list(v, level, follow)
	case reflect.Interface, reflect.Pointer, reflect.Slice, reflect.Map, reflect.Chan, reflect.Func, reflect.UnsafePointer:
		if v.IsNil() {
			w.add("nil")
		} else {
			w.reference(v, level, follow)
		}
	default:
		w.add(basicText(v))
	}
}

func (w *renderer) reference(v reflect.Value, level int, follow bool) {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[error]() && v.CanInterface():
		w.add("error(", quote(errorText(v.Interface().(error))), ")")
	case kind == reflect.Interface:
		w.value(v.Elem(), level, follow)
	case kind == reflect.Pointer:
		w.pointer(v, level, follow)
	case kind == reflect.Slice && follow:
		w.list(v, level, follow)
	case kind == reflect.Map && follow && v.Len() <= maxElements:
		w.entries(v, level)
	case kind == reflect.Slice || kind == reflect.Map && follow:
		w.add(typeName(v.Type()), "(len ", strconv.Itoa(v.Len()), ")")
	case kind == reflect.Func:
		w.add("func")
	default:
		w.add(typeName(v.Type()))
	}
}

// pointer writes what a pointer leads to, or else a number by which a reader can tell one from another.
func (w *renderer) pointer(v reflect.Value, level int, follow bool) {
	address := v.Pointer()
	if follow && len(w.open) < maxLevels && !slices.Contains(w.open, address) && !isOpaque(v.Type().Elem()) {
		w.open = append(w.open, address)
		w.add("&")
		w.value(v.Elem(), level, follow)
		w.open = w.open[:len(w.open)-1]
		return
	}
	if w.numbers[address] == 0 {
		if w.numbers == nil || len(w.numbers) >= maxPointers {
			w.numbers = map[uintptr]int{}
		}
		w.numbered++
		w.numbers[address] = w.numbered
	}
	w.add(typeName(v.Type()), "#", strconv.Itoa(w.numbers[address]))
}

func (w *renderer) structure(v reflect.Value, level int, follow bool) {
	t := v.Type()
	switch {
	case t == reflect.TypeFor[time.Time]() && v.CanInterface():
		w.add(v.Interface().(time.Time).Format(time.RFC3339Nano))
	case t == reflect.TypeFor[time.Time]() || isOpaque(t):
		w.add(typeName(t))
	default:
		w.several("{", "}", v.NumField(), level, func(i int) {
			field := t.Field(i)
			w.add(field.Name, ": ")
			w.value(v.Field(i), level+1, follow && field.IsExported())
		})
	}
}

// isOpaque says whether a type is the runtime's own, or shows by a lock or an atomic that goroutines share it.
func isOpaque(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	if isSync(t) || t.PkgPath() == runtimePackage && !strings.HasPrefix(t.Name(), "Event[") {
		return true
	}
	for field := range t.Fields() {
		if isSync(field.Type) {
			return true
		}
	}
	return false
}

const runtimePackage = "github.com/stgen/stgen/runtime"

func isSync(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.PkgPath() == "sync" || t.PkgPath() == "sync/atomic"
}

func (w *renderer) list(v reflect.Value, level int, follow bool) {
	w.several("[", "]", v.Len(), level, func(i int) { w.value(v.Index(i), level+1, follow) })
}

// entries writes a small map in a fixed order, so that one that has not changed reads the same.
func (w *renderer) entries(v reflect.Value, level int) {
	type entry struct {
		key   string
		value reflect.Value
	}
	var all []entry
	if level < maxLevels {
		for key, value := range v.Seq2() {
			start := len(w.text)
			w.value(key, maxLevels-1, false)
			all = append(all, entry{string(w.text[start:]), value})
			w.text = w.text[:start]
		}
	}
	slices.SortFunc(all, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	w.several("{", "}", v.Len(), level, func(i int) {
		w.add(all[i].key, ": ")
		w.value(all[i].value, level+1, true)
	})
}

// several writes n things between brackets, as far as the limits allow.
func (w *renderer) several(opening, closing string, n, level int, write func(i int)) {
	w.add(opening)
	for i := range n {
		if i > 0 {
			w.add(", ")
		}
		if i == maxElements || level >= maxLevels || len(w.text) > maxText {
			w.add(ellipsis)
			break
		}
		write(i)
	}
	w.add(closing)
}
