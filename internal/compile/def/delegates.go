package def

import (
	"go/ast"
	"go/types"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/node"
)

// member is a chain of selectors that starts at a node's name.
type member struct {
	node   *Node
	name   *ast.Ident
	path   []*types.Var // the fields selected, embedded ones too
	method *types.Func  // if it ends in one
}

// memberOf returns the chain that e is. Its node is nil if e is anything else.
func (b *body) memberOf(e ast.Expr) member {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v, _ := b.info.Uses[e].(*types.Var)
		return member{node: b.def.Nodes[v], name: e}
	case *ast.SelectorExpr:
		m, selection := b.memberOf(e.X), b.info.Selections[e]
		if m.node == nil || selection == nil {
			return member{}
		}
		if method, ok := selection.Obj().(*types.Func); ok {
			m.method = method
		} else {
			m.path = append(m.path, node.PathOf(selection.Recv(), selection.Index())...)
		}
		return m
	}
	return member{}
}

// isRefusedNode says whether a chain starts at a name whose declaration was at fault.
func (b *body) isRefusedNode(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return b.isRefusedNode(e.X)
	case *ast.Ident:
		v, ok := b.info.Uses[e].(*types.Var)
		return ok && b.def.Decl.Body.Pos() < v.Pos() && v.Pos() < b.def.Decl.End() && b.def.Nodes[v] == nil && b.def.Variables[v] == nil
	}
	return false
}

func (b *body) delegate(e ast.Expr, word string) Delegate {
	m := b.memberOf(e)
	if m.node != nil {
		f := m.node.Type.FieldAt(m.path)
		if f != nil && len(f.Path) == len(m.path) && (f.Faulty || f.IsDelegate && f.Role == node.Output) {
			return Delegate{Node: m.node, Field: f}
		}
	}
	if !b.isRefusedNode(e) {
		b.errorf(diag.NotADelegate, e, `%s takes exactly node.Field, where the field is a runtime.Delegate tagged st:"output", and %s is not that`, word, brief(e))
	}
	return Delegate{}
}

func (b *body) listen(s *State, call *ast.CallExpr) {
	to, m := b.delegate(call.Args[0], "Listen"), b.memberOf(call.Args[1])
	switch {
	case b.isRefusedNode(call.Args[1]):
	case m.method == nil || len(m.path) > 0:
		b.errorf(diag.NotAListener, call.Args[1], "Listen takes exactly task.Method, and %s is not that; to run any other function, use OnDelegate(…).Do(…).Stay()",
			brief(call.Args[1]))
	case m.node.Type.Kind != node.Task:
		b.errorf(diag.NotAListener, call.Args[1], "only a task can listen, and %s is an evaluator; make it a GlobalTask", m.name.Name)
	default:
		s.Listeners = append(s.Listeners, &Listener{Call: call, To: to, Task: m.node, Method: m.method.Name(), Func: m.method})
		b.elsewhere = append(b.elsewhere, b.reader.nodes.LostWrites(m.method)...)
	}
}
