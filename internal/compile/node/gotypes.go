package node

import (
	"go/types"
	"slices"
)

// HasPrefix says whether one path of fields begins with another, both starting at the same type. It goes by name,
// because each instance of a generic type has field objects of its own.
func HasPrefix(path, prefix []*types.Var) bool {
	return len(prefix) <= len(path) &&
		slices.EqualFunc(path[:len(prefix)], prefix, func(a, b *types.Var) bool { return a.Id() == b.Id() })
}

// PathOf returns the fields that an index of go/types leads through, starting at t.
func PathOf(t types.Type, index []int) []*types.Var {
	path := make([]*types.Var, len(index))
	for i, at := range index {
		path[i] = StructOf(t).Field(at)
		t = path[i].Type()
	}
	return path
}

// StructOf returns the struct that t is or points to, or nil.
func StructOf(t types.Type) *types.Struct {
	if t == nil {
		return nil
	}
	s, _ := Deref(t).Underlying().(*types.Struct)
	return s
}

// Deref returns what t points to, or t if it is no pointer.
func Deref(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// IsNamed says whether t is the type that a package declares under a name, be that an alias.
func IsNamed(t types.Type, path, name string) bool {
	declared, ok := t.(interface{ Obj() *types.TypeName })
	if !ok {
		return false
	}
	if o := declared.Obj(); o.Pkg() != nil && o.Pkg().Path() == path && o.Name() == name {
		return true
	}
	alias, ok := t.(*types.Alias)
	return ok && IsNamed(alias.Rhs(), path, name)
}

// IsInvalid says whether a type error has spoilt t. It does not look at the fields of named types.
func IsInvalid(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case nil:
		return true
	case *types.Basic:
		return t.Kind() == types.Invalid
	case *types.Named:
		return t.Underlying() == types.Typ[types.Invalid] || slices.ContainsFunc(slices.Collect(t.TypeArgs().Types()), IsInvalid)
	case *types.Map:
		return IsInvalid(t.Key()) || IsInvalid(t.Elem())
	case interface{ Elem() types.Type }:
		return IsInvalid(t.Elem())
	case *types.Signature:
		return IsInvalid(t.Params()) || IsInvalid(t.Results())
	case *types.Tuple:
		return slices.ContainsFunc(slices.Collect(t.Variables()), func(v *types.Var) bool { return IsInvalid(v.Type()) })
	}
	return false
}

// VisibleFields returns the path to each field that from can select by name from a value of type t, shallowest first.
func VisibleFields(from *types.Package, t types.Type) [][]*types.Var {
	var paths [][]*types.Var
	seenType, seenName := map[*types.Struct]bool{}, map[string]bool{}
	for queue := []*types.Struct{StructOf(t)}; len(queue) > 0; queue = queue[1:] {
		if queue[0] == nil || seenType[queue[0]] {
			continue
		}
		seenType[queue[0]] = true
		for v := range queue[0].Fields() {
			if v.Embedded() {
				queue = append(queue, StructOf(v.Type()))
			}
			found, index, _ := types.LookupFieldOrMethod(t, true, from, v.Name())
			if _, isField := found.(*types.Var); isField && !seenName[v.Name()] {
				seenName[v.Name()] = true
				paths = append(paths, PathOf(t, index))
			}
		}
	}
	return paths
}
