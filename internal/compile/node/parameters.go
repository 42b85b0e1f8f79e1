package node

import (
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/reach"
)

// defaultedFields returns the fields that have defaults in a tree's parameters, or in the struct at a path within them.
func (s *study) defaultedFields(t types.Type, path []*types.Var) []*Field {
	var fields []*Field
	structure := StructOf(t)
	for i := range structure.NumFields() {
		v := structure.Field(i)
		f := &Field{Path: append(slices.Clone(path), v)}
		_, byValue := v.Type().Underlying().(*types.Struct)
		switch {
		case s.readDefault(f, structure.Tag(i)):
			fields = append(fields, f)
		case byValue:
			fields = append(fields, s.defaultedFields(v.Type(), f.Path)...)
		case v.Embedded() && !f.IsNested() && StructOf(v.Type()) != nil && s.hidesTags(v, defaultKey):
		default:
			s.warnHiddenDefaults(v)
		}
	}
	return fields
}

// readDefault says whether a field has a default. The tags of a nested struct may be meant for some other library, so a
// fault in one is only a warning.
func (s *study) readDefault(f *Field, tag string) bool {
	before := len(s.found)
	if text, found := s.lookup(f, tag, defaultKey); found {
		f.Default = s.evaluate(f.Var(), text)
	}
	if f.IsNested() && len(s.found) > before {
		fault := s.found[before]
		s.found = s.found[:before]
		s.warnf(diag.IgnoredDefault, s.declarationOf(f.Var()), "%s starts as zero in a tree's parameters: %s", f.Var().Name(), fault.Message)
	}
	return f.Default != nil
}

// warnHiddenDefaults warns of a field that leads to defaults through a pointer, a slice, an array or a map.
func (s *study) warnHiddenDefaults(v *types.Var) {
	if hidden := firstDefault(v.Type(), v.Pkg(), map[types.Type]bool{s.owner.Underlying(): true}); hidden != nil {
		s.warnf(diag.IgnoredDefault, s.declarationOf(v), "the default of %s does not apply behind %s, of type %s, which starts as zero; "+
			"hold the struct by value, or have the host fill it in", hidden.Name(), v.Name(), typeName(v, v.Type()))
	}
}

// firstDefault finds a field with a default that a package can reach from a type. Those of nodes are not its concern.
func firstDefault(t types.Type, from *types.Package, seen map[types.Type]bool) *types.Var {
	if t = t.Underlying(); seen[t] {
		return nil
	}
	seen[t] = true
	switch t := t.(type) {
	case *types.Chan:
	case interface{ Elem() types.Type }:
		return firstDefault(t.Elem(), from, seen)
	case *types.Struct:
		for i := range t.NumFields() {
			v := t.Field(i)
			if _, ofNode, _ := lookup(t.Tag(i), roleKey); ofNode || !v.Exported() && !v.Embedded() && v.Pkg() != from {
				continue
			}
			if _, found, _ := lookup(t.Tag(i), defaultKey); found {
				return v
			}
			if inner := firstDefault(v.Type(), from, seen); inner != nil {
				return inner
			}
		}
	}
	return nil
}

// IsNested says whether a field of a tree's parameters lies in a struct that is not embedded.
func (f *Field) IsNested() bool {
	return slices.ContainsFunc(f.Path[:len(f.Path)-1], func(v *types.Var) bool { return !v.Embedded() })
}

// Applies says whether code in a package sets a field's default. It passes over a nested one that it cannot spell.
func (f *Field) Applies(in *types.Package, owner types.Type) bool {
	if !f.IsNested() {
		return true
	}
	_, ok := reach.Field(in, owner, f.Path)
	if ok && types.IsInterface(f.Var().Type()) {
		_, ok = reach.Type(in, f.Default.Type)
	}
	return ok
}

// Applicable returns the fields of a tree's parameters whose defaults code in a package sets.
func Applicable(fields []*Field, in *types.Package, owner types.Type) []*Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f *Field) bool { return !f.Applies(in, owner) })
}
