package emit

import (
	"go/ast"
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/node"
)

// copies are what a function literal in a once field keeps, in place of the instance's own data.
type copies struct {
	outside reader // reads what is copied, just before the literal
	inside  bool   // a literal is being lowered
	linked  bool   // what is being lowered is a link's argument
	before  value
	names   map[string]jen.Code // by what they copy, as written
}

func (r reader) functionLiteral(e *ast.FuncLit) value {
	var v value
	if !r.keepsCopies(e) {
		r.copies = nil
	}
	outermost := r.copies != nil && !r.copies.inside
	if outermost {
		outside := r
		outside.copies, outside.ordered = &copies{}, false
		r.copies = &copies{outside: outside, inside: true, names: map[string]jen.Code{}}
	}
	r.plain, r.iota = true, nil
	v.code = r.splice(e).code
	if outermost {
		v.absorb(r.copies.before)
	}
	return v
}

// keepsCopies says whether a literal works on copies. A link's argument need not meet the rules of a once field, and one
// that writes to the tree's data, which gets a warning, or that mentions a lock, would lose its meaning with them.
func (r reader) keepsCopies(e *ast.FuncLit) bool {
	d := r.definition()
	return r.copies != nil && (!r.copies.linked || len(d.WritesToData(e)) == 0 && !d.MentionsLock(e))
}

// of returns the copy of something that a literal mentions.
func (c *copies) of(written, noun string, read func(reader) value) value {
	if c.names[written] == nil {
		v := read(c.outside)
		v.hold(c.outside.block.local(noun))
		c.names[written] = c.before.absorb(v)
	}
	return value{code: c.names[written]}
}

// copyOfField copies one field of a node, where copying the node would take its own state too.
func (r reader) copyOfField(e *ast.SelectorExpr) (value, bool) {
	if r.copies == nil || !r.copies.inside {
		return value{}, false
	}
	n, path := r.nodePath(e)
	if n == nil || n.FieldAt(path) == nil {
		return value{}, false
	}
	if _, shorter := r.nodePath(e.X); n.FieldAt(shorter) != nil {
		return value{}, false
	}
	return r.copies.of(types.ExprString(e), e.Sel.Name, func(r reader) value { return r.selector(e) }), true
}

// nodePath returns the type of the node whose field e is, if it is one, and the fields that lead to it.
func (r reader) nodePath(e ast.Expr) (*node.Type, []*types.Var) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := r.info().Uses[e].(*types.Var); ok && r.definition().Nodes[v] != nil {
			return r.definition().Nodes[v].Type, nil
		}
	case *ast.SelectorExpr:
		selection := r.info().Selections[e]
		if n, path := r.nodePath(e.X); n != nil && selection.Kind() == types.FieldVal {
			return n, append(path, node.PathOf(selection.Recv(), selection.Index())...)
		}
	}
	return nil, nil
}

// kept reads an expression whose value is going to be stored.
func (r reader) kept(e ast.Expr) value { return r.checked(r.about(e).lowerKept(e)) }

// lowerKept makes a function literal only once for each instance, since storing one that reads the instance allocates.
func (r reader) lowerKept(e ast.Expr) value {
	v := r.lower(e)
	literal, ok := ast.Unparen(e).(*ast.FuncLit)
	inWhere := r.event != nil && r.event.variable != nil // the payload is a local, which a method cannot see
	if !ok || r.keepsCopies(literal) || inWhere || !r.mentionsData(literal) {
		return v
	}
	same := identify(v.code)
	if r.closures[same] == nil {
		field := r.addField("closure", r.info().TypeOf(literal))
		r.closures[same] = r.helper(pathName(r.state)+"Func", "gives a function literal of "+r.state.Path+", which it makes only once.",
			jen.Params().Id(r.typeName(r.info().TypeOf(literal))),
			when(isNil(field)).Block(assign(field, v.code)),
			jen.Return(field))
	}
	return value{code: call(r.closures[same]), calls: true}
}
