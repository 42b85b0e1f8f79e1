package situation

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

// structWriter writes the structs of one type.
type structWriter func(*writer, reflect.Value)

// structWriters holds a structWriter for each reflect.Type.
var structWriters sync.Map

func (w *writer) structure(v reflect.Value) {
	write, known := structWriters.Load(v.Type())
	if !known {
		write, _ = structWriters.LoadOrStore(v.Type(), structWriterOf(v.Type()))
	}
	write.(structWriter)(w, v)
}

// plumbing lists the packages whose structs belong to the process or to the search, and not to any one world.
var plumbing = []string{
	"context", "database/sql", "internal/abi", "log", "log/slog", "net", "net/http", "os", "reflect", "regexp", "sync", "testing",
	"github.com/stgen/stgen/sttest/explore",
}

// isPlumbing spares the plain data of those packages, such as a sql.NullString.
func isPlumbing(t reflect.Type) bool {
	switch t {
	case reflect.TypeFor[runtime.Context](), reflect.TypeFor[time.Timer](), reflect.TypeFor[time.Ticker](), reflect.TypeFor[time.Location]():
		return true
	case reflect.TypeFor[sync.Once]():
		return false
	}
	return slices.Contains(plumbing, t.PkgPath()) && slices.ContainsFunc(slices.Collect(t.Fields()), isUnexported)
}

func isUnexported(f reflect.StructField) bool { return !f.IsExported() }

func structWriterOf(t reflect.Type) structWriter {
	switch t {
	case timeType:
		return typed((*writer).clockTime)
	case reflect.TypeFor[sync.Map]():
		return typed((*writer).syncMap)
	case reflect.TypeFor[runtime.Handle]():
		return typed((*writer).handle)
	case reflect.TypeFor[runtime.Delegate]():
		return func(w *writer, v reflect.Value) { w.scalar(v.FieldByName("id")) }
	case reflect.TypeFor[nodes.Run]():
		return (*writer).runNode
	}
	switch {
	case t.PkgPath() == "sync/atomic" && strings.HasPrefix(t.Name(), "Pointer["):
		return func(w *writer, v reflect.Value) { w.value(addressable(v).Addr().MethodByName("Load").Call(nil)[0]) }
	case isPlumbing(t):
		return func(*writer, reflect.Value) {}
	case dataField(t) >= 0:
		return (*writer).reachedTree
	case isEngines(t): // a host may point into an instance, of which only the image counts
		write := fieldsWriterOf(t)
		return func(w *writer, v reflect.Value) {
			if w.inImage {
				write(w, v)
			}
		}
	}
	return fieldsWriterOf(t)
}

func typed[T any](write func(*writer, *T)) structWriter {
	return func(w *writer, v reflect.Value) { write(w, addressable(v).Addr().Interface().(*T)) }
}

func (w *writer) syncMap(m *sync.Map) {
	plain := map[any]any{}
	for key, value := range m.Range {
		plain[key] = value
	}
	w.table(reflect.ValueOf(plain))
}

// comparedField is a field that its tag does not leave out.
type comparedField struct {
	index      int
	name       string
	isDeadline bool
	isHidden   bool // it cannot be read as it is
}

func fieldsWriterOf(t reflect.Type) structWriter {
	var fields []comparedField
	anyHidden := false
	for f := range t.Fields() {
		tag := f.Tag.Get("explore")
		if tag == "-" || f.Name == "_" || f.Type.Kind() == reflect.Func {
			continue
		}
		if tag != "" && (tag != "deadline" || f.Type != durationType && f.Type != timeType) {
			panic(fmt.Sprintf(`explore: the tag of %v.%s must be "-", or "deadline" on a time.Duration or a time.Time`, t, f.Name))
		}
		hidden := !f.IsExported() && (!isScalar(f.Type) || tag != "")
		fields, anyHidden = append(fields, comparedField{f.Index[0], f.Name, tag != "", hidden}), anyHidden || hidden
	}
	return func(w *writer, v reflect.Value) {
		if anyHidden {
			v = addressable(v)
		}
		for _, f := range fields {
			w.enter(f.name)
			switch field := v.Field(f.index); {
			case f.isDeadline:
				w.deadline(exposed(field))
			case f.isHidden:
				w.value(exposed(field))
			default:
				w.value(field)
			}
			w.leave()
		}
	}
}
