package node

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
)

// Reader reads node types and trees' parameters, each once.
type Reader struct {
	sources  load.Sources
	kinds    [Consideration + 1]typeutil.Map // to *Type
	defaults typeutil.Map                    // to *Parameters
}

// NewReader returns a reader of the types that sources knows.
func NewReader(sources load.Sources) *Reader { return &Reader{sources: sources} }

// Read describes a named struct type as one kind of node. Use is where a mistake goes if its source is lost.
func (r *Reader) Read(t *types.Named, kind Kind, use diag.Span) *Type {
	if known, ok := r.kinds[kind].At(t).(*Type); ok {
		return known
	}
	read := &Type{Go: t, Kind: kind}
	s := &study{sources: r.sources, owner: t, use: use}
	read.Fields = s.taggedFields(t, nil)
	s.methods(read)
	read.Diagnostics = s.found
	r.kinds[kind].Set(t, read)
	return read
}

// Parameters reads the defaults of a tree's parameters, which are a struct.
func (r *Reader) Parameters(t types.Type, use diag.Span) *Parameters {
	if known, ok := r.defaults.At(t).(*Parameters); ok {
		return known
	}
	s := &study{sources: r.sources, owner: t, use: use}
	read := &Parameters{Defaults: s.defaultedFields(t, nil)}
	read.Diagnostics = s.found
	r.defaults.Set(t, read)
	return read
}

// study is the reading of one type.
type study struct {
	sources load.Sources
	owner   types.Type
	use     diag.Span
	found   diag.List
}

// declaration is the source of a field or method. All but at are nil if that cannot be found.
type declaration struct {
	at   diag.Span
	pkg  *load.Package
	file *ast.File
	name *ast.Ident
}

func (s *study) declarationOf(o types.Object) declaration {
	switch generic := o.(type) {
	case *types.Var:
		o = generic.Origin()
	case *types.Func:
		o = generic.Origin()
	}
	pkg, name := s.sources.Declaration(o)
	if pkg == nil || name == nil || pkg.FileOf(name.Pos()) == nil {
		return declaration{at: s.use}
	}
	return declaration{at: name, pkg: pkg, file: pkg.FileOf(name.Pos()).Syntax, name: name}
}

// enclosing returns the innermost node of type N around a declaration's name, or nil.
func enclosing[N ast.Node](d declaration) (innermost N) {
	if d.file == nil {
		return innermost
	}
	ast.Inspect(d.file, func(n ast.Node) bool {
		if n == nil || d.name.Pos() < n.Pos() || n.End() <= d.name.Pos() {
			return false
		}
		if match, ok := n.(N); ok {
			innermost = match
		}
		return true
	})
	return innermost
}

// warnf warns at a declaration, unless its line says not to, or the user cannot edit it.
func (s *study) warnf(code diag.Code, d declaration, format string, args ...any) *diag.Diagnostic {
	warning := s.found.Warnf(code, d.at, format, args...)
	if d.file != nil && (d.pkg.Output.ReadOnly || diag.Silenced(d.pkg.Fset, d.file, warning)) {
		s.found = s.found[:len(s.found)-1]
	}
	return warning
}

// typeName spells a type as the package of a field or method does.
func typeName(in types.Object, t types.Type) string { return diag.TypeName(in.Pkg(), t) }

// FieldAt returns the tagged field that path leads to or through, or nil.
func (t *Type) FieldAt(path []*types.Var) *Field {
	for _, f := range t.Fields {
		if HasPrefix(path, f.Path) {
			return f
		}
	}
	return nil
}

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

// isNamed says whether t is the type that a package declares under a name, be that an alias.
func isNamed(t types.Type, path, name string) bool {
	declared, ok := t.(interface{ Obj() *types.TypeName })
	if !ok {
		return false
	}
	if o := declared.Obj(); o.Pkg() != nil && o.Pkg().Path() == path && o.Name() == name {
		return true
	}
	alias, ok := t.(*types.Alias)
	return ok && isNamed(alias.Rhs(), path, name)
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
