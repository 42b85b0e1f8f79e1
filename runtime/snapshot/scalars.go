package snapshot

import (
	"encoding"
	"encoding/base64"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"
)

// object is a JSON object. In a value, the members whose names begin with $ mark what is not a struct.
type object = map[string]any

// maxExact is the largest integer that every JSON tool leaves as it is.
const maxExact = 1<<53 - 1

// isPlain says whether JSON tools can hold a string. PostgreSQL's jsonb refuses NUL.
func isPlain(s string) bool { return utf8.ValidString(s) && !strings.Contains(s, "\x00") }

func encodeText(s string) any {
	if isPlain(s) {
		return s
	}
	return object{"$bytes": base64.StdEncoding.EncodeToString([]byte(s))}
}

func optionalText(s string) any {
	if s == "" {
		return nil
	}
	return encodeText(s)
}

func decodeText(saved any) (string, bool) {
	if members, ok := saved.(object); ok {
		raw, ok := decodeBytes(members["$bytes"])
		return string(raw), ok
	}
	text, ok := saved.(string)
	return text, ok
}

func decodeBytes(saved any) ([]byte, bool) {
	text, ok := saved.(string)
	raw, err := base64.StdEncoding.DecodeString(text)
	return raw, ok && err == nil
}

func encodeInteger(v reflect.Value) any {
	if name, ok := enumName(v); ok {
		return name
	}
	switch {
	case v.CanUint() && v.Uint() > maxExact:
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanUint():
		return v.Uint()
	case v.Int() > maxExact || v.Int() < -maxExact:
		return strconv.FormatInt(v.Int(), 10)
	}
	return v.Int()
}

// enumName is the text of an integer that has one and comes back from it, which outlasts a change of numbers.
func enumName(v reflect.Value) (string, bool) {
	if reflect.PointerTo(v.Type()).NumMethod() == 0 {
		return "", false
	}
	m, ok := addressOf(v).(encoding.TextMarshaler)
	if !ok {
		return "", false
	}
	var text []byte
	err := guarded(func() (err error) { text, err = m.MarshalText(); return err })
	name, back := string(text), reflect.New(v.Type()).Elem()
	return name, err == nil && isPlain(name) && decodeInteger(back, name) && back.Equal(v)
}

func decodeInteger(v reflect.Value, saved any) bool {
	text, ok := saved.(string)
	if number, isNumber := saved.(float64); isNumber && math.Abs(number) <= maxExact {
		text = strconv.FormatFloat(number, 'f', -1, 64)
	} else if !ok {
		return false
	}
	if v.CanInt() {
		if n, err := strconv.ParseInt(text, 10, v.Type().Bits()); err == nil {
			v.SetInt(n)
			return true
		}
	} else if n, err := strconv.ParseUint(text, 10, v.Type().Bits()); err == nil {
		v.SetUint(n)
		return true
	}
	u, named := v.Addr().Interface().(encoding.TextUnmarshaler)
	return ok && named && guarded(func() error { return u.UnmarshalText([]byte(text)) }) == nil
}

func encodeFloat(f float64) any {
	switch bits := math.Float64bits(f); {
	case math.IsNaN(f) && bits != math.Float64bits(math.NaN()):
		return fmt.Sprintf("NaN:%016x", bits)
	case math.IsNaN(f) || math.IsInf(f, 0) || f == 0 && math.Signbit(f):
		return strconv.FormatFloat(f, 'g', -1, 64)
	}
	return f
}

func decodeFloat(saved any) (float64, bool) {
	text, ok := saved.(string)
	if !ok {
		f, ok := saved.(float64)
		return f, ok
	}
	if hex, ok := strings.CutPrefix(text, "NaN:"); ok {
		bits, err := strconv.ParseUint(hex, 16, 64)
		return math.Float64frombits(bits), err == nil && math.IsNaN(math.Float64frombits(bits))
	}
	f, err := strconv.ParseFloat(text, 64)
	return f, err == nil && encodeFloat(f) == text
}

// decodeScalar sets a bool, a number or a string, and reports whether what was saved fits it.
func decodeScalar(v reflect.Value, saved any) (ok bool) {
	switch {
	case v.CanInt() || v.CanUint():
		return decodeInteger(v, saved)
	case v.CanFloat():
		f, ok := decodeFloat(saved)
		v.SetFloat(f)
		return ok && !v.OverflowFloat(f)
	case v.CanComplex():
		if parts, _ := saved.([]any); len(parts) == 2 {
			re, reOK := decodeFloat(parts[0])
			im, imOK := decodeFloat(parts[1])
			v.SetComplex(complex(re, im))
			return reOK && imOK && !v.OverflowComplex(complex(re, im))
		}
	case v.Kind() == reflect.Bool:
		b, ok := saved.(bool)
		v.SetBool(b)
		return ok
	case v.Kind() == reflect.String:
		text, ok := decodeText(saved)
		v.SetString(text)
		return ok
	}
	return false
}
