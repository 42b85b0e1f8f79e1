package node

import (
	"go/ast"
	"go/types"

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
