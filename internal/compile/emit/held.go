package emit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/plan"
)

// heldFields finds the fields of a node that a restore cannot simply bind again: their sources may have changed, and
// something can read them before the node's next Tick, if it has one.
func (t *tree) heldFields(s *plan.Step) map[*node.Field]bool {
	seesAll := s.Has(node.Exit|node.Stop|node.Completed|node.NextTick) ||
		slices.ContainsFunc(t.program.Listeners, func(l *plan.Listener) bool { return l.Step == s })
	r, held := t.stepReader(s, t.newBlock()), map[*node.Field]bool{}
	read := r.mentionedFields(s.Node)
	for _, b := range s.State.Scope.Bindings[s.Node] {
		f, e := b.Field, s.Node.Set[b.Field]
		switch {
		case f.Once && !canBeBoundAgain(f.Var().Type()), !f.Once && !seesAll && !read[f]:
		case e != nil:
			held[f] = !r.isSteady(e, f.Once)
		case b.WholeContext:
			held[f] = !isOwnContext(s.State.Scope.Host, 0)
		default:
			held[f] = b.ContextField != nil
		}
	}
	return held
}

// canBeBoundAgain says whether a once field may hold what a snapshot leaves out.
func canBeBoundAgain(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Signature, *types.Chan, *types.Interface:
		return true
	}
	return false
}

// isSteady says whether a binding gives the same throughout a run.
func (r reader) isSteady(e ast.Expr, once bool) bool {
	if _, isFunction := packageLevel(r.info().Uses, e).(*types.Func); isFunction || r.isContext(e) {
		return true
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.FuncLit:
		return !once || !r.copiesMoreThanContext(e)
	case *ast.UnaryExpr:
		if e.Op == token.AND && r.staysInPlace(e.X) {
			return true
		}
	case *ast.SelectorExpr:
		if s := r.info().Selections[e]; s != nil && s.Kind() == types.MethodVal && len(s.Index()) == 1 && r.isContext(e.X) {
			return true
		}
	}
	return r.isFixed(e)
}

// isContext says whether an expression is the instance's own context, or a link's parameter that is given it.
func (r reader) isContext(e ast.Expr) bool {
	name, _ := ast.Unparen(e).(*ast.Ident)
	v, _ := r.info().Uses[name].(*types.Var)
	return isOwnContext(r.state.Scope, slices.Index(r.definition().Params, v))
}

// staysInPlace says whether an expression is a variable, or a field that is reached through no pointer but the context.
func (r reader) staysInPlace(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return true
	case *ast.SelectorExpr:
		s := r.info().Selections[e]
		return s == nil || r.isContext(e.X) && len(s.Index()) == 1 || !s.Indirect() && r.staysInPlace(e.X)
	}
	return false
}

// copiesMoreThanContext says whether a function literal in a once field keeps a copy of something that can change.
func (r reader) copiesMoreThanContext(literal *ast.FuncLit) bool {
	for n := range ast.Preorder(literal) {
		if name, ok := n.(*ast.Ident); ok && r.isData(r.info().Uses[name]) && !r.isContext(name) {
			return true
		}
	}
	return false
}

// mentionedFields finds the fields of a node that the definition reads.
func (r reader) mentionedFields(n *def.Node) map[*node.Field]bool {
	fields := map[*node.Field]bool{}
	if n.Var == nil {
		return fields
	}
	for _, selector := range r.selectorsByFirstName()[n.Var] {
		_, path := r.nodePath(selector)
		fields[n.Type.FieldAt(path)] = true
	}
	return fields
}

// selectorIndex lists a definition's selector expressions under the a of a.b.c.
type selectorIndex map[types.Object][]*ast.SelectorExpr

// selectorsByFirstName walks each definition once, since a walk for each node would grow as the square of the tree.
func (r reader) selectorsByFirstName() selectorIndex {
	d := r.definition()
	if index, known := r.selectorIndexes[d]; known {
		return index
	}
	index := selectorIndex{}
	for _, e := range d.Expressions {
		for part := range ast.Preorder(e) {
			if selector, ok := part.(*ast.SelectorExpr); ok {
				first := r.info().Uses[firstName(selector)]
				index[first] = append(index[first], selector)
			}
		}
	}
	r.selectorIndexes[d] = index
	return index
}

// firstName returns the a of a.b.c.
func firstName(e ast.Expr) *ast.Ident {
	if selector, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		return firstName(selector.X)
	}
	name, _ := ast.Unparen(e).(*ast.Ident)
	return name
}
