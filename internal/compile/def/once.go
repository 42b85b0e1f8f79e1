package def

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/access"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
)

// checkCopies checks the function literals of a once field, which keep copies of what they mention.
func (b *body) checkCopies(e ast.Expr, f *node.Field) {
	for _, write := range access.Writes(b.info, e) {
		if v := b.info.Uses[write.Name].(*types.Var); write.Assigns && (b.isCopied(v) || b.def.Nodes[v] != nil) {
			b.errorf(diag.OnceAssigns, write.Target, "%s is a once field, so its function keeps a copy of %s and cannot assign to it; return the value, or assign in a transition's Do",
				f.Var().Name(), brief(write.Target))
		}
	}
	ast.Inspect(e, func(n ast.Node) bool {
		literal, ok := n.(*ast.FuncLit)
		if ok {
			b.refuseLocks(literal, f)
		}
		return !ok
	})
}

// isCopied leaves out a subtree's parameters, which have rules of their own.
func (b *body) isCopied(v *types.Var) bool {
	return b.def.Variables[v] != nil || b.def.Kind == load.Tree && slices.Contains(b.def.Params, v)
}

func (b *body) refuseLocks(literal *ast.FuncLit, f *node.Field) {
	ast.Inspect(literal, func(n ast.Node) bool {
		copied := b.copiedBy(n)
		if copied != nil && access.HoldsLock(copied.Type()) {
			b.errorf(diag.CopiesLock, n, "%s is a once field, so its function keeps a copy of %s, which holds a lock; mention a pointer to it instead",
				f.Var().Name(), copied.Name())
		}
		return copied == nil
	})
}

// copiedBy returns the variable, parameter or node field that a piece of syntax mentions, or nil.
func (b *body) copiedBy(n ast.Node) *types.Var {
	switch n := n.(type) {
	case *ast.Ident:
		if v, ok := b.info.Uses[n].(*types.Var); ok && b.isCopied(v) {
			return v
		}
	case *ast.SelectorExpr:
		if m := b.memberOf(n); m.node != nil && m.node.Type.FieldAt(m.path) != nil {
			return m.node.Type.FieldAt(m.path).Var()
		}
	}
	return nil
}

// IsData says whether an object is a parameter, a variable or a node of the definition.
func (d *Definition) IsData(o types.Object) bool {
	v, ok := o.(*types.Var)
	return ok && (d.Variables[v] != nil || d.Nodes[v] != nil || slices.Contains(d.Params, v))
}

// WritesToData returns where an expression assigns to the definition's data, or takes its address.
func (d *Definition) WritesToData(e ast.Expr) []access.Write {
	info := d.Package.Info
	return slices.DeleteFunc(access.Writes(info, e), func(w access.Write) bool { return !d.IsData(info.Uses[w.Name]) })
}

// MentionsLock says whether an expression mentions data of the definition that must not be copied.
func (d *Definition) MentionsLock(e ast.Expr) bool {
	info := d.Package.Info
	for n := range ast.Preorder(e) {
		if name, ok := n.(*ast.Ident); ok && d.IsData(info.Uses[name]) && access.HoldsLock(info.TypeOf(name)) {
			return true
		}
	}
	return false
}
