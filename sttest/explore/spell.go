package explore

import (
	"fmt"
	"reflect"
	"strings"
)

// spell prints a payload much as Go source would. It gives no address, since a step must have the same name in every run.
func spell(v reflect.Value, depth int) string {
	switch kind := v.Kind(); {
	case !v.IsValid() || (kind == reflect.Pointer || kind == reflect.Interface) && v.IsNil():
		return "nil"
	case v.CanInterface() && v.Type().Implements(reflect.TypeFor[error]()):
		return fmt.Sprintf("error(%v)", v)
	case kind == reflect.Interface:
		return spell(v.Elem(), depth)
	case kind == reflect.String:
		return fmt.Sprintf("%q", v)
	case kind <= reflect.Complex128:
		return fmt.Sprint(v)
	case depth == 0:
		return "…"
	case kind == reflect.Pointer:
		return "&" + spell(v.Elem(), depth-1)
	}
	var parts []string
	switch v.Kind() {
	case reflect.Struct:
		for f, field := range v.Fields() {
			if !field.IsZero() {
				parts = append(parts, f.Name+": "+spell(field, depth-1))
			}
		}
	case reflect.Slice, reflect.Array:
		for _, element := range v.Seq2() {
			parts = append(parts, spell(element, depth-1))
		}
	default:
		parts = append(parts, "…")
	}
	return v.Type().Name() + "{" + strings.Join(parts, ", ") + "}"
}
