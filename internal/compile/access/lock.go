package access

import "go/types"

// HoldsLock says whether go vet objects to copying a value of the type: it is, or has within it, a struct that only
// as a pointer has Lock and Unlock.
func HoldsLock(t types.Type) bool {
	switch inner := t.Underlying().(type) {
	case *types.Array:
		return HoldsLock(inner.Elem())
	case *types.Struct:
		if locks(types.NewPointer(t)) && !locks(t) {
			return true
		}
		for field := range inner.Fields() {
			if HoldsLock(field.Type()) {
				return true
			}
		}
	}
	return false
}

func locks(t types.Type) bool {
	methods := types.NewMethodSet(t)
	for _, name := range []string{"Lock", "Unlock"} {
		if m := methods.Lookup(nil, name); m == nil || !types.Identical(m.Type(), new(types.Signature)) {
			return false
		}
	}
	return true
}
