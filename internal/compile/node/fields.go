package node

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
)

// taggedFields returns the tagged fields of a node's struct, or of the one that it embeds at a path.
func (s *study) taggedFields(t types.Type, path []*types.Var) []*Field {
	var fields []*Field
	structure := StructOf(t)
	for i := range structure.NumFields() {
		v := structure.Field(i)
		f := &Field{Path: append(slices.Clone(path), v)}
		switch {
		case s.taggedField(f, structure.Tag(i)):
			fields = append(fields, f)
		case !v.Embedded() || StructOf(v.Type()) == nil:
		case Deref(v.Type()) == v.Type():
			fields = append(fields, s.taggedFields(v.Type(), f.Path)...)
		case s.hidesTags(v, roleKey):
			fields = append(fields, f.excused())
		}
	}
	return fields
}

// hidesTags reports an embedded pointer with tagged fields behind it.
func (s *study) hidesTags(pointer *types.Var, key string) bool {
	seen := map[*types.Struct]bool{}
	tagged := firstTagged(StructOf(pointer.Type()), key, seen)
	if tagged == nil {
		return false
	}
	d := s.declarationOf(pointer)
	fault := s.found.Errorf(diag.EmbeddedPointer, d.at,
		"%s is embedded as a pointer, so stgen cannot set its tagged field %s; embed it by value", pointer.Name(), tagged.Name())
	if field := enclosing[*ast.Field](d); field != nil {
		if star, ok := field.Type.(*ast.StarExpr); ok {
			fault.Replace("Embed by value", diag.Between(star.Star, star.X.Pos()), "")
		}
	}
	return true
}

func firstTagged(t *types.Struct, key string, seen map[*types.Struct]bool) *types.Var {
	if t == nil || seen[t] {
		return nil
	}
	seen[t] = true
	for i := range t.NumFields() {
		if _, found, _ := lookup(t.Tag(i), key); found {
			return t.Field(i)
		}
		if t.Field(i).Embedded() {
			if v := firstTagged(StructOf(t.Field(i).Type()), key, seen); v != nil {
				return v
			}
		}
	}
	return nil
}

// excused marks a field whose tag is at fault, and gives it the role that asks least of its users.
func (f *Field) excused() *Field {
	f.Faulty, f.Role, f.Optional, f.Once = true, Parameter, false, false
	return f
}

func (s *study) taggedField(f *Field, tag string) bool {
	f.IsDelegate = IsNamed(f.Var().Type(), load.RuntimePath, "Delegate")
	value, tagged := s.lookup(f, tag, roleKey)
	if tagged {
		if err := parseRole(value, f); err != nil {
			s.badTag(f, err)
		}
	}
	if f.Faulty {
		return true
	}
	text, hasDefault := s.lookup(f, tag, defaultKey)
	switch name := f.Var().Name(); {
	case !hasDefault:
	case !tagged:
		s.found.Errorf(diag.MisplacedDefault, s.tagOf(f.Var()),
			`%s has a default but no st tag, so it is the node's own state and starts as zero; add st:"parameter"`, name)
		f.excused()
	case f.Role != Parameter && !f.Optional:
		advice := `make it st:"` + f.Role.String() + `,optional", or remove the default`
		if f.Role == Output {
			advice = "set it in Enter or Start instead"
		}
		s.found.Errorf(diag.MisplacedDefault, s.tagOf(f.Var()),
			"%s %s cannot have a default: only a parameter or an optional field can; %s", f.Role, name, advice)
		f.Faulty = true
	default:
		f.Default = s.evaluate(f.Var(), text)
	}
	return tagged || f.Faulty
}

// lookup returns the value of a key in a field's tag, and reports a malformed one.
func (s *study) lookup(f *Field, tag, key string) (string, bool) {
	value, found, err := lookup(tag, key)
	if found && f.Var().Name() == "_" {
		err = tagErrorf("a blank field can be neither set nor read; name it")
	}
	if err != nil {
		s.badTag(f, err)
	}
	return value, found && err == nil
}

func (s *study) badTag(f *Field, err *tagError) {
	f.excused()
	at := s.tagOf(f.Var())
	fault := s.found.Errorf(diag.BadTag, at, "bad tag on %s: %s", f.Var().Name(), err.message)
	literal, ok := at.(*ast.BasicLit)
	if !ok || err.right == "" {
		return
	}
	before, value, _ := strings.Cut(literal.Value, roleKey+`:"`)
	if i := strings.LastIndex(value[:max(strings.IndexByte(value, '"'), 0)], err.wrong); i >= 0 {
		pos := literal.Pos() + token.Pos(len(before)+len(roleKey+`:"`)+i)
		fault.Replace("Change to "+err.right, diag.Between(pos, pos+token.Pos(len(err.wrong))), err.right)
	}
}

// tagOf returns where a field's tag is written.
func (s *study) tagOf(v *types.Var) diag.Span {
	d := s.declarationOf(v)
	if field := enclosing[*ast.Field](d); field != nil && field.Tag != nil {
		return field.Tag
	}
	return d.at
}
