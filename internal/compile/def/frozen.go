package def

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/reach"
)

// Frozen is a use of a package-level constant whose value, and not whose name, goes into generated code: in a state's
// name, a tag, a priority, a choice, or the length of an array in a type that generated code spells.
type Frozen struct {
	Constant *types.Const
	At       diag.Span
}

// freeze notes the package-level constants behind an expression of p.
func (s *source) freeze(p *load.Package, e ast.Expr, at diag.Span) {
	for c := range load.ConstantsBehind(s.sources, p, e, func(c *types.Const) bool { return !reach.IsPackageLevel(c) }) {
		if reach.IsPackageLevel(c) {
			s.frozen = append(s.frozen, Frozen{c, at})
		}
	}
}

// freezeTypes notes the lengths of the arrays in the types that generated code spells for the definition.
func (b *body) freezeTypes() {
	d := b.def
	for i, p := range d.Params {
		b.freezeLengths(p.Type(), d.ParamSyntax(i))
	}
	for _, n := range d.Uses {
		b.freezeLengths(n.Written, n.Literal.Type)
	}
	for _, s := range d.States {
		if s.EnterOn != nil {
			b.freezeLengths(s.EnterOn.Type, s.EnterOn.Call)
		}
		for _, t := range s.Transitions {
			b.freezeLengths(t.Event, t.Call)
		}
	}
	for n := range ast.Preorder(d.Decl.Body) {
		var names []ast.Expr
		switch n := n.(type) {
		case *ast.AssignStmt:
			names = n.Lhs
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names = append(names, name)
			}
		}
		for _, name := range names {
			name, _ := name.(*ast.Ident)
			if v, ok := b.info.Defs[name].(*types.Var); ok && d.Variables[v] != nil {
				b.freezeLengths(v.Type(), n)
			}
		}
	}
}

// freezeLengths looks for where the arrays in t are written: in the syntax that gives t, or in the declaration of a
// field, a variable or a function that it mentions.
func (s *source) freezeLengths(t types.Type, from ast.Node) {
	lengths := lengthsIn(t)
	if lengths == nil {
		return
	}
	search := func(p *load.Package, within ast.Node, at diag.Span) {
		for n := range ast.Preorder(within) {
			if written, ok := n.(*ast.ArrayType); ok && written.Len != nil {
				if array, ok := p.Info.TypeOf(written).(*types.Array); ok && slices.Contains(lengths, array.Len()) {
					s.freeze(p, written.Len, at)
				}
			}
		}
	}
	search(s.pkg, from, from)
	for n := range ast.Preorder(from) {
		name, _ := n.(*ast.Ident)
		if o := s.info.Uses[name]; o != nil && lengthsIn(o.Type()) != nil {
			if p, declaration := load.DeclarationOf(s.sources, o); declaration != nil {
				search(p, declaration, from)
			}
		}
	}
}

// lengthsIn returns the length of each array that is spelt out when t is.
func lengthsIn(t types.Type) (lengths []int64) {
	var parts []types.Type
	switch t := t.(type) {
	case *types.Array:
		lengths, parts = []int64{t.Len()}, []types.Type{t.Elem()}
	case *types.Map:
		parts = []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		parts = []types.Type{t.Elem()}
	case interface{ TypeArgs() *types.TypeList }:
		parts = slices.Collect(t.TypeArgs().Types())
	case *types.Signature:
		parts = []types.Type{t.Params(), t.Results()}
	case *types.Tuple:
		for v := range t.Variables() {
			parts = append(parts, v.Type())
		}
	case *types.Struct:
		for f := range t.Fields() {
			parts = append(parts, f.Type())
		}
	}
	for _, part := range parts {
		lengths = append(lengths, lengthsIn(part)...)
	}
	return lengths
}
