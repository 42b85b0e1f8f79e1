package sttest

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/internal/outline"
	"github.com/stgen/stgen/runtime"
)

// refuseIfStale fails the test if a tagged field has changed since the tree was generated. Start cannot see that,
// because the runtime uses no reflection.
func refuseIfStale(t testing.TB, m runtime.Machine) {
	t.Helper()
	stale := engine.Staleness(engine.Ref(m.Stgen()).Instance().Tree, func(a engine.Assumption) (assumed, now []string) {
		_, assumed = outline.Split(a.As, a.Has)
		return assumed, outline.FieldLines(a.As, reflect.TypeOf(a.Type).Elem(), fieldsOf)
	})
	if stale != "" {
		t.Fatal(stale)
	}
}

func fieldsOf(t reflect.Type) (fields []outline.Field[reflect.Type]) {
	if t.Kind() != reflect.Struct {
		return nil
	}
	for f := range t.Fields() {
		if f.Type.Kind() == reflect.Struct && f.Type.ConvertibleTo(reflect.TypeFor[engine.Core]()) {
			return nil // another tree's own data, which the generator does not see
		}
		tag := reflect.StructTag(strings.TrimSpace(string(f.Tag)))
		field := outline.Field[reflect.Type]{Name: f.Name, Tag: tag, Type: f.Type, Embedded: f.Anonymous}
		if field.Pointer = f.Type.Kind() == reflect.Pointer; field.Pointer {
			field.Type = f.Type.Elem()
		}
		fields = append(fields, field)
	}
	return fields
}
