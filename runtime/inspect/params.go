package inspect

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stgen/stgen/internal/engine"
)

// param is a number, a boolean, a string or a duration among a tree's parameters.
type param struct {
	Name  string  `json:"name"` // dotted, inside a struct
	Type  string  `json:"type"`
	Value *string `json:"value,omitempty"`

	typ   reflect.Type
	index []int
}

var durationType = reflect.TypeFor[time.Duration]()

// paramsField returns an instance's field Params, if it has one. It reads nothing, so any goroutine may call it.
func paramsField(in engine.Instance) (field reflect.Value, ok bool) {
	for _, f := range in.Twin.Fields(0) {
		if f.Name == "Params" {
			return reflect.ValueOf(f.Pointer).Elem(), true
		}
	}
	return reflect.Value{}, false
}

// paramsOf lists what can be tuned, without the values. Any goroutine may call it.
func paramsOf(in engine.Instance) []param {
	field, ok := paramsField(in)
	if !ok {
		return []param{}
	}
	t := field.Type()
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return appendParams([]param{}, t, "", nil)
}

func appendParams(all []param, of reflect.Type, prefix string, index []int) []param {
	for f := range of.Fields() {
		name, index := prefix+f.Name, slices.Concat(index, f.Index)
		switch kind := f.Type.Kind(); {
		case kind == reflect.Struct && (f.IsExported() || f.Anonymous):
			all = appendParams(all, f.Type, name+".", index)
		case f.IsExported() && (kind == reflect.String || reflect.Bool <= kind && kind <= reflect.Float64):
			all = append(all, param{Name: name, Type: f.Type.String(), typ: f.Type, index: index})
		}
	}
	return all
}

// readParams is paramsOf with the values. Only the instance's owner may call it.
func readParams(in engine.Instance) []param {
	all := paramsOf(in)
	field, _ := paramsField(in)
	if values := reflect.Indirect(field); values.IsValid() {
		for i, p := range all {
			all[i].Value = new(spell(values.FieldByIndex(p.index)))
		}
	}
	return all
}

// spell writes a value as parse reads it, and so not by a String method of its own.
func spell(v reflect.Value) string {
	switch {
	case v.Type() == durationType:
		return time.Duration(v.Int()).String()
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	default:
		return v.String()
	}
}

// parse reads a JSON string, or for any type but a string the same text without quotes.
func (p param) parse(given json.RawMessage) (reflect.Value, error) {
	text := string(given)
	quoted := strings.HasPrefix(text, `"`) && json.Unmarshal(given, &text) == nil
	var value any
	var err error
	want, trimmed := "", strings.TrimSpace(text)
	switch zero := reflect.Zero(p.typ); {
	case p.typ == durationType:
		want = "a duration, such as 1.5s or 200ms"
		value, err = time.ParseDuration(trimmed)
	case zero.CanInt():
		most := int64(math.MaxInt64) >> (64 - p.typ.Bits())
		want = fmt.Sprintf("a whole number from %d to %d", -most-1, most)
		value, err = strconv.ParseInt(trimmed, 10, p.typ.Bits())
	case zero.CanUint():
		want = fmt.Sprintf("a whole number from 0 to %d", uint64(math.MaxUint64)>>(64-p.typ.Bits()))
		value, err = strconv.ParseUint(trimmed, 10, p.typ.Bits())
	case zero.CanFloat():
		want = "a finite number that fits a " + p.typ.Kind().String()
		value, err = parseFinite(trimmed, p.typ.Bits())
	case zero.Kind() == reflect.Bool:
		want = "true or false"
		value, err = strconv.ParseBool(trimmed)
	case quoted:
		value = text
	default:
		want, err = "a string", strconv.ErrSyntax
	}
	if err != nil {
		return reflect.Value{}, fmt.Errorf("%s takes %s, not %.60s", p.Name, want, given)
	}
	return reflect.ValueOf(value).Convert(p.typ), nil
}

func parseFinite(text string, bits int) (float64, error) {
	f, err := strconv.ParseFloat(text, bits)
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return 0, strconv.ErrRange
	}
	return f, err
}

// ownParams returns an instance's parameters, to be changed. Those behind a pointer are copied first, since instances
// on other goroutines may share them. Only the instance's owner may call it.
func ownParams(in engine.Instance) (reflect.Value, error) {
	field, _ := paramsField(in)
	if field.Kind() != reflect.Pointer {
		return field, nil
	}
	if field.IsNil() {
		return reflect.Value{}, errors.New("the parameters are nil")
	}
	own := reflect.New(field.Type().Elem())
	own.Elem().Set(field.Elem())
	field.Set(own)
	return own.Elem(), nil
}
