package snapshot

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

var (
	machineType  = reflect.TypeFor[runtime.Machine]()
	delegateType = reflect.TypeFor[runtime.Delegate]()
	stateIDType  = reflect.TypeFor[runtime.StateID]()
	errorType    = reflect.TypeFor[error]()

	errTooDeep = fmt.Errorf("it nests more than %d deep, or holds itself", maxValueDepth)
)

// encoder turns Go values into what encoding/json writes without loss.
type encoder struct {
	*site
	*tally
	memory memory // nil if sharing is of no concern
	depth  int
}

func (e *encoder) value(v reflect.Value) (any, error) {
	if e.depth == maxValueDepth {
		return nil, errTooDeep
	}
	before := *e.tally
	e.depth++
	saved, err := e.byKind(v)
	e.depth--
	// A marshaller comes second because it may leave out what is not for the public.
	if err != nil && !e.isFull() && v.Kind() != reflect.Pointer && v.Kind() != reflect.Interface && v.CanInterface() {
		*e.tally = before
		saved, err = e.marshalled(v, err)
	}
	switch e.size += len("0,"); {
	case err != nil:
		return nil, err
	case e.isFull():
		return nil, errTooLarge
	}
	if members, _ := saved.(object); members["$own"] == nil && members["$inexact"] == nil && e.isShared(v) {
		return e.inexact(saved, "shared its memory with another value, and is now a copy"), nil
	}
	return saved, nil
}

// inexact marks a value for the report of its restore. The reason follows the value's name in a sentence.
func (e *encoder) inexact(saved any, reason string) any {
	e.version = 2
	return object{"$inexact": reason, "value": saved}
}

// text counts a string towards the size. One that is too long is not worth encoding.
func (e *encoder) text(s string) any {
	if e.size += len(s); e.isFull() {
		return ""
	}
	return encodeText(s)
}

func (e *encoder) byKind(v reflect.Value) (any, error) {
	switch {
	case v.Type() == delegateType:
		return e.delegate(engine.Delegate(v.Interface().(runtime.Delegate)))
	case e.isState(v.Type()) && int(v.Uint()) <= len(e.tree.States):
		return e.tree.PathOf(engine.StateID(v.Uint())), nil
	case v.CanInt() || v.CanUint():
		return encodeInteger(v), nil
	case v.CanFloat():
		return encodeFloat(v.Float()), nil
	case v.CanComplex():
		return []any{encodeFloat(real(v.Complex())), encodeFloat(imag(v.Complex()))}, nil
	case v.Kind() == reflect.Bool:
		return v.Bool(), nil
	case v.Kind() == reflect.String:
		return e.text(v.String()), nil
	case v.Kind() == reflect.Struct:
		return e.fields(v)
	case v.Kind() == reflect.Array:
		return e.elements(v)
	case v.IsNil():
		return nil, nil
	case isBytes(v.Type()):
		if e.size += base64.StdEncoding.EncodedLen(v.Len()); e.isFull() {
			return nil, errTooLarge
		}
		return object{"$bytes": base64.StdEncoding.EncodeToString(v.Bytes())}, nil
	case v.Kind() == reflect.Slice:
		return e.elements(v)
	}
	if p, ok := e.anchorOf(unwrap(v)); ok {
		return e.own(p), nil
	}
	switch v.Kind() {
	case reflect.Map:
		return e.entries(v)
	case reflect.Pointer, reflect.Interface:
		return e.reference(v)
	default:
		return nil, fmt.Errorf("a %s cannot be saved unless it is nil or a once field", v.Type())
	}
}

// isState says whether a type's numbers are this tree's states.
func (s *site) isState(t reflect.Type) bool {
	return t.Kind() == reflect.Uint16 && (t == stateIDType || t.Name() == s.tree.Name+"State" &&
		t.PkgPath() == reflect.TypeOf(s.Twin).Elem().PkgPath())
}

func isBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]()
}

func (e *encoder) own(p place) object { return object{"$own": p.name, "state": e.tree.PathOf(p.state)} }

func (e *encoder) delegate(d engine.Delegate) (any, error) {
	if d == (engine.Delegate{}) {
		return nil, nil
	}
	if id := d.Site(e.Core); id != 0 {
		return e.own(e.tree.delegates.key[id]), nil
	}
	return nil, errors.New("a delegate of another instance cannot be saved")
}

func (e *encoder) reference(v reflect.Value) (any, error) {
	held := v.Interface()
	if err, ok := held.(error); ok && v.Kind() == reflect.Interface && errorType.Implements(v.Type()) {
		return e.error(err), nil
	}
	if e.Refs == nil {
		if v.Kind() == reflect.Interface {
			return nil, fmt.Errorf("an interface that holds a %T needs Options.Refs", held)
		}
		return nil, fmt.Errorf("a %T is a pointer, and needs Options.Refs", held)
	}
	id, err := e.Refs.ID(held)
	if err != nil {
		return nil, fmt.Errorf("Refs.ID of a %T: %w", held, err)
	}
	return object{"$ref": e.text(id)}, nil
}

// isReachable says whether a field can be read and set. Those of an embedded struct can, whatever its name.
func isReachable(f reflect.StructField) bool {
	return f.IsExported() || f.Anonymous && f.Type.Kind() == reflect.Struct
}

// hiddenField names a field that keeps a struct from being taken apart, if there is one.
func hiddenField(t reflect.Type) string {
	for f := range t.Fields() {
		if !isReachable(f) && f.Name != "_" {
			return f.Name
		}
	}
	return ""
}

func (e *encoder) fields(v reflect.Value) (any, error) {
	if name := hiddenField(v.Type()); name != "" {
		return nil, fmt.Errorf("%s has the unexported field %s, and no marshaller of its own", v.Type(), name)
	}
	saved := object{}
	for f, field := range v.Fields() {
		if !isReachable(f) {
			continue
		}
		var err error
		e.size += len(f.Name) + len(`"":`)
		if saved[f.Name], err = e.value(field); err != nil {
			return nil, within("."+f.Name, err)
		}
	}
	return saved, nil
}

func (e *encoder) elements(v reflect.Value) (any, error) {
	if !e.hasRoomFor(v.Len()) {
		return nil, errTooLarge
	}
	saved := make([]any, v.Len())
	for i := range saved {
		var err error
		if saved[i], err = e.value(v.Index(i)); err != nil {
			return nil, within(fmt.Sprintf("[%d]", i), err)
		}
	}
	return saved, nil
}

// entries writes a map as pairs, since keys may be of any type, and sorts them so that equal trees give equal bytes.
func (e *encoder) entries(v reflect.Value) (any, error) {
	if !e.hasRoomFor(2 * v.Len()) {
		return nil, errTooLarge
	}
	type entry struct {
		order []byte
		key   any
		value reflect.Value
	}
	entries := make([]entry, 0, v.Len())
	for key, value := range v.Seq2() {
		savedKey, err := e.value(key)
		if err != nil {
			return nil, within("[a key]", err)
		}
		order, err := marshal(savedKey)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry{order, savedKey, value})
	}
	slices.SortFunc(entries, func(a, b entry) int { return bytes.Compare(a.order, b.order) })
	pairs := make([]any, len(entries))
	for i, entry := range entries {
		savedValue, err := e.value(entry.value)
		if err != nil {
			return nil, within(fmt.Sprintf("[%.40s]", bytes.TrimSpace(entry.order)), err)
		}
		pairs[i] = []any{entry.key, savedValue}
	}
	return object{"$map": pairs}, nil
}

// valueError says where in a value something went wrong.
type valueError struct {
	path string
	err  error
}

func (e *valueError) Error() string { return fmt.Sprintf("%.200s: %v", e.path, e.err) }

func (e *valueError) Unwrap() error { return e.err }

// within adds to the front of an error's path.
func within(part string, err error) error {
	if inner, ok := err.(*valueError); ok { //nolint:errorlint // one further down belongs to another value
		return &valueError{part + inner.path, inner.err}
	}
	return &valueError{part, err}
}
