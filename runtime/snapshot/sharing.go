package snapshot

import "reflect"

// memory holds the maps and slices that have been saved, by their address or by where their array ends, which slices of
// one array have in common. Each comes back as a copy, so a write through one would no longer be seen through another.
type memory map[uintptr]reflect.Value

// isShared notes a value that has been saved, and says whether it is a map or a slice whose memory has been met before.
func (e *encoder) isShared(v reflect.Value) bool {
	var address uintptr
	switch {
	case e.memory == nil:
		return false
	case v.Kind() == reflect.Map && !v.IsNil():
		address = v.Pointer()
	case v.Kind() == reflect.Slice && v.Len() > 0 && v.Type().Elem().Size() > 0:
		address = v.Pointer() + uintptr(v.Cap())*v.Type().Elem().Size() - 1
	default:
		return false
	}
	first, met := e.memory[address]
	if !met {
		e.memory[address] = v
		return v.Kind() == reflect.Map && e.isOfContext(v)
	}
	// An output may be a Persist field too.
	return !first.CanAddr() || !v.CanAddr() || first.Addr().Pointer() != v.Addr().Pointer()
}

// isOfContext says whether a map is a field of the context. It reads no other kind of field, and nothing deeper, since
// that may be another goroutine's to change.
func (s *site) isOfContext(v reflect.Value) bool {
	for _, a := range s.own {
		context := reflect.Indirect(a.value)
		if a.place != (place{name: "Context"}) || context.Kind() != reflect.Struct {
			continue
		}
		for f, field := range context.Fields() {
			if f.Type == v.Type() && field.Pointer() == v.Pointer() {
				return true
			}
		}
	}
	return false
}

// canShare says whether a value of a type may hold a map or a slice, other than behind a pointer.
func canShare(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Map, reflect.Slice:
		return true
	case reflect.Array:
		return canShare(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if canShare(f.Type) {
				return true
			}
		}
	}
	return false
}
