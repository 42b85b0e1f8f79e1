// Package access finds where Go code writes to a variable or takes its address, and what it must not copy.
package access

import (
	"go/ast"
	"go/token"
	"go/types"
)

// Write is an assignment to a variable or a part of it, or a use of its address.
type Write struct {
	Name    *ast.Ident // the variable
	Target  ast.Expr   // the variable or its part
	Assigns bool       // otherwise only the address is taken
	Method  string     // the pointer method that takes the address, if that is how
}

// Writes returns the writes in a piece of syntax. What goes through a pointer, a slice or a map is not one.
func Writes(info *types.Info, syntax ast.Node) []Write {
	var writes []Write
	add := func(w Write) {
		if w.Name = holder(info, w.Target); w.Name != nil {
			writes = append(writes, w)
		}
	}
	for n := range ast.Preorder(syntax) {
		for _, target := range assigned(n) {
			add(Write{Target: target, Assigns: true})
		}
		switch n := n.(type) {
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				add(Write{Target: n.X})
			}
		case *ast.SliceExpr:
			if isArray(info.TypeOf(n.X)) {
				add(Write{Target: n.X})
			}
		case *ast.SelectorExpr:
			if takesAddress(info.Selections[n]) {
				add(Write{Target: n.X, Method: n.Sel.Name})
			}
		}
	}
	return writes
}

func assigned(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}
	case *ast.RangeStmt:
		return []ast.Expr{n.Key, n.Value}
	}
	return nil
}

// holder returns the name of the variable in whose own memory e lies, or nil.
func holder(info *types.Info, e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if _, ok := info.Uses[e].(*types.Var); ok {
			return e
		}
	case *ast.SelectorExpr:
		if s := info.Selections[e]; s != nil && s.Kind() == types.FieldVal && !s.Indirect() {
			return holder(info, e.X)
		}
	case *ast.IndexExpr:
		if isArray(info.TypeOf(e.X)) {
			return holder(info, e.X)
		}
	}
	return nil
}

// takesAddress says whether x.M stands for (&x).M, or for the same on a struct embedded in x by value.
func takesAddress(s *types.Selection) bool {
	if s == nil || s.Kind() != types.MethodVal || !HasPointerReceiver(s.Obj().(*types.Func)) {
		return false
	}
	t := s.Recv()
	for _, i := range s.Index()[:len(s.Index())-1] {
		owner, ok := t.Underlying().(*types.Struct)
		if !ok {
			return false
		}
		t = owner.Field(i).Type()
	}
	_, isPointer := t.Underlying().(*types.Pointer)
	return !isPointer
}

// HasPointerReceiver says whether a method is declared on a pointer.
func HasPointerReceiver(method *types.Func) bool {
	receiver := method.Signature().Recv()
	if receiver == nil {
		return false
	}
	_, ok := types.Unalias(receiver.Type()).(*types.Pointer)
	return ok
}

func isArray(t types.Type) bool {
	if t == nil {
		return false
	}
	_, ok := t.Underlying().(*types.Array)
	return ok
}
