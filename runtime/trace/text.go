package trace

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"
)

// basicText writes a number, a boolean or a string.
func basicText(v reflect.Value) string {
	if v.Type().Implements(reflect.TypeFor[fmt.Stringer]()) {
		// A copy can be asked even if the value is in an unexported field.
		return clip(safely("String", copyOf(v).Interface().(fmt.Stringer).String))
	}
	switch {
	case v.Kind() == reflect.String:
		return quote(v.String())
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	}
	return strconv.FormatComplex(v.Complex(), 'g', -1, v.Type().Bits())
}

func copyOf(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	switch {
	case v.Kind() == reflect.String:
		c.SetString(v.String())
	case v.Kind() == reflect.Bool:
		c.SetBool(v.Bool())
	case v.CanInt():
		c.SetInt(v.Int())
	case v.CanUint():
		c.SetUint(v.Uint())
	case v.CanFloat():
		c.SetFloat(v.Float())
	default:
		c.SetComplex(v.Complex())
	}
	return c
}

func errorText(err error) string { return safely("Error", err.Error) }

// safely keeps the panic of a method that only the trace calls away from the tree.
func safely(name string, method func() string) (text string) {
	defer func() {
		if recover() != nil {
			text = "(" + name + " panicked)"
		}
	}()
	return method()
}

func quote(s string) string { return strconv.Quote(clip(s)) }

// clip cuts text at the limit, and makes it valid UTF-8, so that it reads back from a file as it was.
func clip(s string) string {
	if len(s) > maxText {
		end := maxText
		for end > maxText-utf8.UTFMax && !utf8.RuneStart(s[end]) {
			end--
		}
		s = s[:end] + ellipsis
	}
	return strings.ToValidUTF8(s, "?")
}
