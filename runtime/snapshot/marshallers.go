package snapshot

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"time"
)

// marshaller is one of the standard pairs of methods by which a type writes and reads itself.
type marshaller struct {
	member    string
	pair      reflect.Type
	marshal   func(pointer any) ([]byte, error)
	unmarshal func(pointer any, data []byte) error
}

type (
	textPair interface {
		encoding.TextMarshaler
		encoding.TextUnmarshaler
	}
	jsonPair interface {
		json.Marshaler
		json.Unmarshaler
	}
	binaryPair interface {
		encoding.BinaryMarshaler
		encoding.BinaryUnmarshaler
	}
)

func marshallerOf[P any](member string, marshal func(P) ([]byte, error), unmarshal func(P, []byte) error) marshaller {
	return marshaller{
		member, reflect.TypeFor[P](),
		func(pointer any) ([]byte, error) { return marshal(pointer.(P)) },
		func(pointer any, data []byte) error { return unmarshal(pointer.(P), data) },
	}
}

var marshallers = []marshaller{
	marshallerOf("$text", textPair.MarshalText, textPair.UnmarshalText),
	marshallerOf("$json", jsonPair.MarshalJSON, jsonPair.UnmarshalJSON),
	marshallerOf("$binary", binaryPair.MarshalBinary, binaryPair.UnmarshalBinary),
}

func (m marshaller) fits(t reflect.Type) bool { return reflect.PointerTo(t).Implements(m.pair) }

// marshalled saves a value that could not be taken apart, for the given reason, by the first of its marshallers that
// gives it back exactly, or else by the first that works.
func (e *encoder) marshalled(v reflect.Value, reason error) (any, error) {
	var failures []error
	var rough func() any
	for _, m := range marshallers {
		if !m.fits(v.Type()) {
			continue
		}
		var data []byte
		var loss string
		saved := func() any { return object{m.member: e.text(string(data))} }
		if err := guarded(func() (err error) { data, err = m.marshal(addressOf(v)); return err }); err != nil {
			failures = append(failures, err)
		} else if m.isPromoted(v, data) {
			continue
		} else if len(data) > e.limit-e.size {
			failures = append(failures, errTooLarge)
		} else if err := guarded(func() (err error) { loss, err = m.check(v, data); return err }); err != nil {
			failures = append(failures, err)
		} else if loss == "" {
			return saved(), nil
		} else if rough == nil {
			rough = func() any { return e.inexact(saved(), loss) }
		}
	}
	switch {
	case rough != nil:
		return rough(), nil
	case failures != nil:
		return nil, fmt.Errorf("the marshaller of %s: %w", v.Type(), errors.Join(failures...))
	}
	return nil, reason
}

var errLossy = errors.New("what it writes does not read back as the same value")

// check reads back what a marshaller wrote for a value, since some leave a part out. It fails if the difference
// certainly matters. Any other may be no more than a cache, so it is only described.
func (m marshaller) check(v reflect.Value, data []byte) (loss string, err error) {
	original, back := addressOf(v), reflect.New(v.Type()).Interface()
	if err := m.unmarshal(back, bytes.Clone(data)); err != nil || reflect.DeepEqual(original, back) {
		return "", err
	}
	if differsUnseen(original, back) {
		return "", errLossy
	}
	// The order may differ if it ranges over a map.
	again, err := m.marshal(back)
	if err == nil && !bytes.Equal(slices.Sorted(slices.Values(data)), slices.Sorted(slices.Values(again))) {
		return "", errLossy
	}
	return describeLoss(original, back), err
}

// describeLoss returns "" if two values that differ in memory are known to behave alike. Both are given by pointer.
func describeLoss(original, back any) string {
	alike := saysEqual(original, back)
	switch v := original.(type) {
	case *time.Time:
		if !inSameZone(*v, *back.(*time.Time)) {
			return "holds a time that kept its instant and offset, but not its zone, " + v.Location().String()
		}
	case *big.Int:
		alike = v.Cmp(back.(*big.Int)) == 0
	case *big.Rat:
		alike = v.Cmp(back.(*big.Rat)) == 0
	}
	if alike {
		return ""
	}
	return fmt.Sprintf("holds a %s that its marshaller did not give back exactly", shortName(reflect.TypeOf(original).Elem()))
}

// saysEqual asks a type's own Equal method, if it has one.
func saysEqual(original, back any) bool {
	method, other := reflect.ValueOf(original).MethodByName("Equal"), reflect.ValueOf(back)
	for _, argument := range []reflect.Value{other, other.Elem()} {
		if method.IsValid() && method.Type() == reflect.FuncOf([]reflect.Type{argument.Type()}, []reflect.Type{reflect.TypeFor[bool]()}, false) {
			return method.Call([]reflect.Value{argument})[0].Bool()
		}
	}
	return false
}

// inSameZone says whether two times go by the same clocks, at least until those next change.
func inSameZone(a, b time.Time) bool {
	aName, _ := a.Zone()
	bName, _ := b.Zone()
	_, aEnd := a.ZoneBounds()
	_, bEnd := b.ZoneBounds()
	return (aName == bName || aName == "") && aEnd.Equal(bEnd)
}

// differsUnseen says whether two values differ in what their text leaves out: the seconds of a zone's offset, or the
// bits of a number beyond its shortest decimal.
func differsUnseen(original, back any) bool {
	switch v := original.(type) {
	case *time.Time:
		return !v.Equal(*back.(*time.Time))
	case *big.Float:
		return v.Cmp(back.(*big.Float)) != 0
	}
	return false
}

// isPromoted says whether what a struct's marshaller wrote is that of one embedded field, and so leaves the others out.
func (m marshaller) isPromoted(v reflect.Value, data []byte) bool {
	if v.Kind() != reflect.Struct {
		return false
	}
	for f, field := range v.Fields() {
		if field.Kind() == reflect.Pointer && !field.IsNil() {
			field = field.Elem()
		}
		if !f.Anonymous || !m.fits(field.Type()) {
			continue
		}
		if !field.CanInterface() {
			return v.NumField() > 1 // there is no telling
		}
		var own []byte
		_ = guarded(func() (err error) { own, err = m.marshal(addressOf(field)); return err })
		if bytes.Equal(own, data) {
			return v.NumField() > 1 || f.Type.Kind() == reflect.Pointer || m.isPromoted(field, data)
		}
	}
	return false
}

// decodeMarshalled reports whether a marshaller wrote what was saved, and if so reads it.
func decodeMarshalled(v reflect.Value, members object) (bool, error) {
	for _, m := range marshallers {
		saved, found := members[m.member]
		if !found {
			continue
		}
		data, ok := decodeText(saved)
		if !ok || !m.fits(v.Type()) || !v.CanInterface() {
			return true, misfit(v, members)
		}
		if err := guarded(func() error { return m.unmarshal(v.Addr().Interface(), []byte(data)) }); err != nil {
			return true, fmt.Errorf("the unmarshaller of %s: %w", v.Type(), err)
		}
		return true, nil
	}
	return false, nil
}

// addressOf returns a pointer to a value, or to a copy if it has no address.
func addressOf(v reflect.Value) any {
	if v.CanAddr() {
		return v.Addr().Interface()
	}
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	return pointer.Interface()
}

// guarded calls a marshaller, which may not have been written with damaged data in mind.
func guarded(call func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	return call()
}
