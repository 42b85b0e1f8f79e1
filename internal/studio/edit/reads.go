package edit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/studio/body"
)

// positionAfter returns a position that has the scope of a statement put after another in a state's body.
func (e *editor) positionAfter(s *def.State, after ast.Stmt) token.Pos {
	switch {
	case after != nil:
		return after.End()
	case s.Body != nil:
		return s.Body.Lbrace + 1
	}
	return s.Call.Args[1].Pos()
}

func (e *editor) meaning(name string, at token.Pos) types.Object {
	_, o := e.Package.Types.Scope().Innermost(at).LookupParent(name, at)
	return o
}

// checkReads refuses to move a statement to where a name in it would mean something else, or nothing.
func (e *editor) checkReads(stmt ast.Stmt, to token.Pos) error {
	for name, o := range e.uses(stmt) {
		if holds(stmt, o.Pos()) || e.meaning(name.Name, name.Pos()) != o {
			continue // it is the statement's own, or a field or a method
		}
		switch e.meaning(name.Name, to) {
		case o:
		case nil:
			return fmt.Errorf("line %d reads %s, which is not in scope there", e.line(name.Pos()), name.Name)
		default:
			return fmt.Errorf("line %d reads %s, which means something else there", e.line(name.Pos()), name.Name)
		}
	}
	return nil
}

// checkPassing refuses to move a declaration past statements that mention its names: they would lose it, or find it.
func (e *editor) checkPassing(item body.Item, to token.Pos, keepers map[*ast.Ident]ast.Stmt) error {
	from, until := min(item.Stmt.End(), to), max(item.Stmt.Pos(), to)
	for name, o := range e.uses(e.state.Body) {
		for _, declared := range item.Names {
			inner := from <= o.Pos() && o.Pos() < until
			if name.Name == declared.Name && from <= name.Pos() && name.Pos() < until && o.Parent() != nil && !inner && keepers[name] == nil {
				return fmt.Errorf("line %d reads %s, so this cannot be moved past it", e.line(name.Pos()), name.Name)
			}
		}
	}
	return nil
}

// uses yields the names in a piece of syntax that refer to something.
func (e *editor) uses(root ast.Node) func(func(*ast.Ident, types.Object) bool) {
	return func(yield func(*ast.Ident, types.Object) bool) {
		for n := range ast.Preorder(root) {
			if name, ok := n.(*ast.Ident); ok && e.Package.Info.Uses[name] != nil && !yield(name, e.Package.Info.Uses[name]) {
				return
			}
		}
	}
}

// mentions returns the uses of a declared name.
func (e *editor) mentions(declared *ast.Ident) []*ast.Ident {
	var found []*ast.Ident
	for name, o := range e.uses(e.state.Body) {
		if o == e.Package.Info.Defs[declared] {
			found = append(found, name)
		}
	}
	return found
}

// keepers returns the statements of this state, such as _ = x, that do nothing but mention an item's names.
func (e *editor) keepers(item body.Item) map[*ast.Ident]ast.Stmt {
	keepers := map[*ast.Ident]ast.Stmt{}
	for _, other := range e.items(e.state) {
		for _, declared := range item.Names {
			if name := keptBy(other.Stmt); name != nil && e.Package.Info.Uses[name] == e.Package.Info.Defs[declared] {
				keepers[name] = other.Stmt
			}
		}
	}
	return keepers
}

// keptBy returns the x of _ = x, or nil.
func keptBy(stmt ast.Node) *ast.Ident {
	assign, ok := stmt.(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 1 || types.ExprString(assign.Lhs[0]) != "_" {
		return nil
	}
	name, _ := assign.Rhs[0].(*ast.Ident)
	return name
}

func (e *editor) line(pos token.Pos) int { return e.Package.Fset.PositionFor(pos, false).Line }

// hasComment says whether removing a statement would remove a comment.
func (p *patch) hasComment(stmt ast.Node) bool {
	end, _ := p.tail(p.offset(stmt.End()))
	return p.hasCommentIn(p.offset(stmt.Pos()), end)
}
