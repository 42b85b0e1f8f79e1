package snapshot

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
)

// decoder turns what an encoder wrote back into Go values, whose types may have been edited since.
type decoder struct {
	*site
	names  renamer
	report reporter
	owner  string // of the value being decoded, for the report
	depth  int
	memory uintptr
}

// decode returns a new value, so that a failure changes nothing. The name is its own, and the owner's a state or a node.
func (d *decoder) decode(t reflect.Type, saved any, owner, name string) (reflect.Value, error) {
	d.owner = owner + ": " + name
	v := reflect.New(t).Elem()
	if err := d.value(v, saved); err != nil {
		return v, within(d.owner, err)
	}
	return v, nil
}

func misfit(v reflect.Value, saved any) error {
	text, _ := marshal(saved)
	return fmt.Errorf("the saved value %.60s does not fit the type %s", bytes.TrimSpace(text), v.Type())
}

// value sets v, which is zero.
func (d *decoder) value(v reflect.Value, saved any) error {
	if d.depth == maxValueDepth {
		return errTooDeep
	}
	d.depth++
	defer func() { d.depth-- }()

	members, _ := saved.(object)
	if reason, ok := members["$inexact"].(string); ok {
		d.report.doubt("%s %.200s", d.owner, reason)
		saved = members["value"]
		members, _ = saved.(object)
	}
	list, isList := saved.([]any)
	if marshalled, err := decodeMarshalled(v, members); marshalled {
		return err
	}
	path, isText := saved.(string)
	switch kind := v.Kind(); {
	case saved == nil && canBeNil(v.Type()):
		return nil
	case isText && d.isState(v.Type()):
		return d.state(v, path)
	case members["$own"] != nil:
		return d.own(v, members)
	case members != nil && (kind == reflect.Pointer || kind == reflect.Interface):
		return d.reference(v, members)
	case members != nil && kind == reflect.Struct && v.Type() != delegateType:
		return d.fields(v, members)
	case members != nil && kind == reflect.Map:
		return d.entries(v, members)
	case members != nil && isBytes(v.Type()):
		if raw, ok := decodeBytes(members["$bytes"]); ok {
			v.SetBytes(raw)
			return nil
		}
	case isList && (kind == reflect.Slice || kind == reflect.Array && len(list) == v.Len()):
		return d.elements(v, list)
	case decodeScalar(v, saved):
		if f, _ := saved.(float64); kind == reflect.Float32 && f != 0 && f != v.Float() {
			d.report.doubt("%s is rounded to fit a float32", d.owner)
		}
		return nil
	}
	return misfit(v, saved)
}

func canBeNil(t reflect.Type) bool {
	return t == delegateType || slices.Contains([]reflect.Kind{
		reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map, reflect.Func, reflect.Chan, reflect.UnsafePointer,
	}, t.Kind())
}

func (d *decoder) state(v reflect.Value, path string) error {
	id := d.names.find(path)
	if id == 0 && path != "" {
		if !d.Lenient {
			return d.names.gone(path)
		}
		d.report.lose("%s, which was the state %s", d.owner, path)
	}
	v.SetUint(uint64(id))
	return nil
}

func (d *decoder) own(v reflect.Value, members object) error {
	name, _ := members["$own"].(string)
	state, _ := members["state"].(string)
	p := d.names.place(placeRecord{state, name})
	if v.Type() == delegateType {
		if id := d.tree.delegates.id[p]; id != 0 {
			v.Set(reflect.ValueOf(runtime.Delegate(engine.NewDelegate(d.Twin, id))))
		} else {
			d.report.lose("%s, which was the delegate %s", d.owner, name)
		}
		return nil
	}
	for _, a := range d.site.own {
		if a.place == p {
			return assign(v, a.value, "the tree's own "+name)
		}
	}
	return fmt.Errorf("it pointed to %.80q, which the tree no longer has", name)
}

func (d *decoder) reference(v reflect.Value, members object) error {
	if kept := d.error(members); kept != nil {
		return assign(v, reflect.ValueOf(kept), "the saved error")
	}
	if members["$type"] != nil {
		payload, err := d.typed(members)
		if err != nil {
			return err
		}
		return assign(v, payload, "the saved payload")
	}
	id, ok := decodeText(members["$ref"])
	if !ok {
		return misfit(v, members)
	}
	if d.Refs == nil {
		return fmt.Errorf("it was saved as the id %.60q, and needs Options.Refs", id)
	}
	found, err := d.Refs.Value(id)
	if err != nil {
		return fmt.Errorf("Refs.Value(%.60q): %w", id, err)
	}
	if found == nil || isNilPointer(found) {
		d.report.doubt("%s referred to %.60q, which Refs no longer has", d.owner, id)
	}
	return assign(v, reflect.ValueOf(found), fmt.Sprintf("the result of Refs.Value(%.60q)", id))
}

// assign sets v, unless the value is that of a nil interface.
func assign(v, value reflect.Value, what string) error {
	if !value.IsValid() {
		return nil
	}
	if !value.Type().AssignableTo(v.Type()) || !v.CanSet() {
		return fmt.Errorf("%s is a %s, which does not fit the type %s", what, value.Type(), v.Type())
	}
	v.Set(value)
	return nil
}

// fields leaves a struct's new fields zero, and reports those that are gone.
func (d *decoder) fields(v reflect.Value, members object) error {
	for _, name := range slices.Sorted(maps.Keys(members)) {
		f, found := v.Type().FieldByName(name)
		gone := !found || len(f.Index) > 1 || !isReachable(f)
		switch {
		case gone && (name == "" || name[0] == '$' || hiddenField(v.Type()) != ""):
			return misfit(v, members)
		case gone:
			d.report.lose("%s: field %s of %s", d.owner, name, shortName(v.Type()))
		default:
			if err := d.value(v.Field(f.Index[0]), members[name]); err != nil {
				return within("."+name, err)
			}
		}
	}
	return nil
}

// reserve refuses a short list of what would be huge elements.
func (d *decoder) reserve(count int, size uintptr) error {
	if size > 0 && uintptr(count) > (maxMemory-d.memory)/size {
		return fmt.Errorf("the values need more than %d GiB of memory", maxMemory>>30)
	}
	d.memory += uintptr(count) * size
	return nil
}

func (d *decoder) elements(v reflect.Value, list []any) error {
	if v.Kind() == reflect.Slice {
		if err := d.reserve(len(list), v.Type().Elem().Size()); err != nil {
			return err
		}
		v.Set(reflect.MakeSlice(v.Type(), len(list), len(list)))
	}
	for i, saved := range list {
		if err := d.value(v.Index(i), saved); err != nil {
			return within(fmt.Sprintf("[%d]", i), err)
		}
	}
	return nil
}

func (d *decoder) entries(v reflect.Value, members object) error {
	t := v.Type()
	pairs, ok := members["$map"].([]any)
	if !ok {
		return misfit(v, members)
	}
	if err := d.reserve(len(pairs), t.Key().Size()+t.Elem().Size()); err != nil {
		return err
	}
	v.Set(reflect.MakeMapWithSize(t, len(pairs)))
	for i, saved := range pairs {
		pair, _ := saved.([]any)
		if len(pair) != 2 {
			return misfit(v, members)
		}
		key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		if err := d.value(key, pair[0]); err != nil {
			return within("[a key]", err)
		}
		if err := d.value(value, pair[1]); err != nil {
			return within("[a value]", err)
		}
		if key.Comparable() {
			v.SetMapIndex(key, value)
		}
		if v.Len() != i+1 {
			return errors.New("two keys of the map have become the same, or one cannot be a key")
		}
	}
	return nil
}
