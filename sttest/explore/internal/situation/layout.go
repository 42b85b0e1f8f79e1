package situation

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime/abi"
)

// layout says what the fields of a generated tree are for. States that exclude each other share slots, and a slot that
// no active state uses holds whatever was left in it.
type layout struct {
	settings    []reflect.StructField // the context and the parameters
	data        int                   // the index of the embedded struct that has the slots
	slots       []slot                // of nodes and variables
	externals   []slot                // and any other field that no step is known to use
	remembering []engine.StateID
	onTimes     []int // transitions
}

// slot is a field of a tree's data.
type slot struct {
	index int
	name  string
	users []user
}

// user is a step that has data in a slot.
type user struct {
	state engine.StateID
	step  int
}

// layouts holds a *layout for each *engine.Tree.
var layouts sync.Map

func layoutOf(in engine.Instance) *layout {
	l, known := layouts.Load(in.Tree)
	if !known {
		l, _ = layouts.LoadOrStore(in.Tree, newLayout(in))
	}
	return l.(*layout)
}

func (l *layout) slotsInUse(image *engine.Image) (used []slot) {
	needsIt := func(u user) bool {
		_, active := image.States[u.state]
		return active || slices.Contains(image.Idle, u.step)
	}
	for _, s := range l.slots {
		if slices.ContainsFunc(s.users, needsIt) {
			used = append(used, s)
		}
	}
	return used
}

// dataField returns the index of a generated tree's data, and -1 for any other struct.
func dataField(t reflect.Type) int {
	for f := range t.Fields() {
		if f.Anonymous && f.Type.Kind() == reflect.Struct && f.Type.NumField() > 0 && f.Type.Field(0).Type == reflect.TypeFor[abi.Core]() {
			return f.Index[0]
		}
	}
	return -1
}

func newLayout(in engine.Instance) *layout {
	t := reflect.TypeOf(in.Twin).Elem()
	l := &layout{data: dataField(t), remembering: in.Tree.Remembering()}
	for f := range t.Fields() {
		if f.Index[0] != l.data {
			l.settings = append(l.settings, f)
		}
	}
	users := make([][]user, t.Field(l.data).Type.NumField())
	for i, s := range in.Tree.States {
		for _, t := range s.Transitions {
			if t.On == engine.OnTime {
				l.onTimes = append(l.onTimes, t.ID)
			}
		}
		for _, step := range slices.Concat(s.Globals, s.Steps) {
			blank := reflect.New(t)
			for _, index := range slotsOf(blank.Interface().(engine.Twin), blank.Elem().Field(l.data), step) {
				users[index] = append(users[index], user{engine.StateID(i + 1), step.ID})
			}
		}
	}
	for f := range t.Field(l.data).Type.Fields() {
		switch s := (slot{f.Index[0], f.Name, users[f.Index[0]]}); {
		case len(s.users) > 0:
			l.slots = append(l.slots, s)
		case !isEngines(f.Type):
			l.externals = append(l.externals, s)
		}
	}
	return l
}

// isEngines says whether a field is the engine's, so that what matters of it is in the image.
func isEngines(t reflect.Type) bool {
	if t.Kind() == reflect.Array {
		return isEngines(t.Elem()) || t.Len() == 2 && strings.Contains(t.Elem().Name(), "Payloads")
	}
	return t.PkgPath() == reflect.TypeFor[abi.Core]().PkgPath() || t.PkgPath() == reflect.TypeFor[engine.Core]().PkgPath()
}

// slotsOf finds the slots of a step in a blank instance.
func slotsOf(twin engine.Twin, data reflect.Value, step engine.Step) (found []int) {
	fields := twin.Fields(step.ID)
	if len(fields) == 0 && (step.Kind == engine.Task || step.Kind == engine.Evaluator) {
		return slotsPrepared(twin, data, step)
	}
	for i := range data.NumField() {
		slot := block{start: data.Field(i).UnsafeAddr(), size: data.Field(i).Type().Size()}
		if slices.ContainsFunc(fields, func(f engine.Field) bool {
			p := reflect.ValueOf(f.Pointer)
			return p.Type().Elem().Size() > 0 && slot.holds(p.Pointer())
		}) {
			found = append(found, i)
		}
	}
	return found
}

// slotsPrepared finds the slot of a node that has no tagged fields, and so no bindings: it is the one that Prepare
// wipes. A slot in which no mark can be left may be it too.
func slotsPrepared(twin engine.Twin, data reflect.Value, step engine.Step) (found []int) {
	marks := map[int]reflect.Value{}
	for f, v := range data.Fields() {
		if f.Type.Kind() == reflect.Struct && f.Type.Size() > 0 && !isEngines(f.Type) {
			marks[f.Index[0]] = mark(exposed(v))
		}
	}
	twin.Prepare(step.ID)
	for i, marked := range marks {
		if !marked.IsValid() || marked.IsZero() {
			found = append(found, i)
		}
	}
	return found
}

// mark sets some part of a zero value to something else, and returns that part if it finds one.
func mark(v reflect.Value) reflect.Value {
	switch t := v.Type(); t.Kind() {
	case reflect.Struct:
		for f, field := range v.Fields() {
			if f.Type.Name() == "Delegate" { // Prepare sets those
				continue
			}
			if part := mark(exposed(field)); part.IsValid() {
				return part
			}
		}
	case reflect.Array:
		if t.Len() > 0 {
			return mark(v.Index(0))
		}
	default:
		if some := sample(t); some.CanConvert(t) {
			v.Set(some.Convert(t))
			return v
		}
	}
	return reflect.Value{}
}

// sample returns a value that is not zero, and that can most likely be converted to the type.
func sample(t reflect.Type) reflect.Value {
	switch t.Kind() {
	case reflect.Bool:
		return reflect.ValueOf(true)
	case reflect.Pointer:
		return reflect.New(t.Elem())
	case reflect.Slice:
		return reflect.MakeSlice(t, 0, 0)
	case reflect.Map:
		return reflect.MakeMap(t)
	case reflect.Func:
		return reflect.MakeFunc(t, nil)
	case reflect.Interface:
		return reflect.ValueOf(errors.ErrUnsupported)
	default:
		return reflect.ValueOf(1)
	}
}
