package def

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/node"
)

func (b *body) nodeLiteral(call *ast.CallExpr, kind node.Kind) (*ast.CompositeLit, *types.Named) {
	e := ast.Unparen(call.Args[0])
	literal, ok := e.(*ast.CompositeLit)
	if !ok {
		fault := b.errorf(diag.NotANode, e, "%s must be written as a keyed literal of a named struct, such as Walk{Speed: 2}", article(kind))
		if address, ok := e.(*ast.UnaryExpr); ok && address.Op == token.AND {
			fault.Message += "; remove the &: stgen keeps the node and calls its pointer methods"
			fault.Replace("Remove the &", diag.Between(address.Pos(), address.X.Pos()), "")
		}
		return nil, nil
	}
	t := b.info.TypeOf(literal)
	named, _ := types.Unalias(t).(*types.Named)
	if named == nil || node.StructOf(named) == nil || node.Deref(named) != named {
		b.errorf(diag.NotANode, literal, "%s must be a named struct type, and %s is not", article(kind), brief(literal.Type))
		return nil, nil
	}
	if given := b.typeArgument(call); !node.IsInvalid(given) && !types.Identical(given, t) {
		b.errorf(diag.NotANode, call.Fun, "the type argument %s is not the type of the literal; leave it out", b.typeName(given))
		return nil, nil
	}
	b.typeExpression(literal.Type)
	return literal, named
}

// fields reads the elements of a node's literal, or of one nested in it at path. It says whether it could read them all.
func (b *body) fields(n *Node, literal *ast.CompositeLit, path []*types.Var, w *walk) bool {
	whole := true
	for _, element := range literal.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			b.unkeyed(literal)
			return false
		}
		step := b.keyPath(literal, pair)
		whole = step != nil && b.field(n, pair, slices.Concat(path, step), w) && whole
	}
	return whole
}

// keyPath returns the fields that lead from a struct literal's type to a key, or nil.
func (b *body) keyPath(literal *ast.CompositeLit, pair *ast.KeyValueExpr) []*types.Var {
	key, ok := pair.Key.(*ast.Ident)
	t := b.info.TypeOf(literal)
	if !ok || t == nil {
		return nil
	}
	found, index, _ := types.LookupFieldOrMethod(t, true, b.pkg.Types, key.Name)
	if _, isField := found.(*types.Var); !isField {
		return nil
	}
	return node.PathOf(t, index)
}

func (b *body) unkeyed(literal *ast.CompositeLit) {
	fault := b.errorf(diag.NotANode, literal, "a node's literal must name each field that it sets")
	s := node.StructOf(b.info.TypeOf(literal))
	if s == nil || s.NumFields() != len(literal.Elts) {
		return
	}
	fault.Message += ", as in " + s.Field(0).Name() + ": " + brief(literal.Elts[0])
	fault.Fix = &diag.Fix{Title: "Add the names"}
	for i, e := range literal.Elts {
		fault.Fix.Edits = append(fault.Fix.Edits, diag.Edit{Pos: e.Pos(), End: e.Pos(), Text: s.Field(i).Name() + ": "})
	}
}

func (b *body) field(n *Node, pair *ast.KeyValueExpr, path []*types.Var, w *walk) bool {
	v, owner := path[len(path)-1], b.typeName(n.Written)
	f := n.Type.FieldAt(path)
	holdsTagged := slices.ContainsFunc(n.Type.Fields, func(f *node.Field) bool { return node.HasPrefix(f.Path, path) })
	nested, isLiteral := ast.Unparen(pair.Value).(*ast.CompositeLit)
	switch {
	case f == nil && v.Embedded() && isLiteral && node.StructOf(v.Type()) != nil:
		b.typeExpression(nested.Type)
		return b.fields(n, nested, path, w)
	case f == nil && holdsTagged:
		b.errorf(diag.NotANode, pair.Value, "the embedded %s of %s must be set by a nested literal, as in %s: %s{…}",
			v.Name(), owner, v.Name(), b.typeName(v.Type()))
		return false
	case f == nil:
		b.errorf(diag.PrivateField, pair.Key, `%s has no st tag, so it is the own state of %s and cannot be set; tag it st:"parameter"`, v.Name(), owner)
	case len(f.Path) < len(path):
		b.errorf(diag.NotANode, pair.Key, "%s is a part of the %s %s of %s, which must be set as a whole", v.Name(), f.Role, f.Var().Name(), owner)
		return false
	case f.Role == node.Output && !f.Faulty:
		b.errorf(diag.NotSettable, pair.Key, "%s is an output, which %s writes itself, so it cannot be set; remove it", v.Name(), owner)
	case f.Role == node.External && !f.Faulty:
		b.errorf(diag.NotSettable, pair.Key, `%s of %s is an external, which comes from a method of the context, so it cannot be set; remove it, or tag it st:"input"`,
			v.Name(), owner)
	default:
		n.Set[f] = pair.Value
		w.binding(pair.Value, f)
	}
	return true
}

func (b *body) requireInputs(n *Node) {
	var missing []string
	for _, f := range n.Type.Fields {
		if f.Role == node.Input && !f.Optional && !f.Faulty && n.Set[f] == nil {
			missing = append(missing, f.Var().Name())
		}
	}
	if len(missing) > 0 {
		b.errorf(diag.MissingInput, n.Literal, `%s needs a value for %s; set each input, or tag it st:"input,optional"`,
			b.typeName(n.Written), diag.Enumerate(missing, "and"))
	}
}
