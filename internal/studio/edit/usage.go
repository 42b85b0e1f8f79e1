package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/reach"
	"github.com/stgen/stgen/internal/studio/body"
	"github.com/stgen/stgen/internal/studio/scope"
)

// usage is how a file uses its imports, and how one function uses the variables of its states.
type usage struct {
	info       *types.Info
	imports    map[string]bool // by path: whether it is used
	unresolved map[string]int  // how often each unknown x stands in an x.y
	variables  []*variable
}

type variable struct {
	name    *ast.Ident
	stmt    ast.Stmt
	block   *ast.BlockStmt
	reads   int
	keepers []ast.Stmt // each _ = x
}

func usageIn(file *ast.File, info *types.Info, function string) *usage {
	u := &usage{info: info, imports: map[string]bool{}, unresolved: map[string]int{}}
	for _, name := range qualifiers(file) {
		if imported, ok := info.Uses[name].(*types.PkgName); ok {
			u.imports[imported.Imported().Path()] = true
		} else if info.Uses[name] == nil {
			u.unresolved[name.Name]++
		}
	}
	for n := range ast.Preorder(file) { // for dot imports
		name, _ := n.(*ast.Ident)
		if o := info.Uses[name]; reach.IsPackageLevel(o) {
			u.imports[o.Pkg().Path()] = true
		}
	}
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && decl.Recv == nil && decl.Name.Name == function && decl.Body != nil {
			u.declare(decl.Body)
			u.count(decl.Body)
		}
	}
	return u
}

// declare notes the variables of a state's body, and of the states in it.
func (u *usage) declare(block *ast.BlockStmt) {
	for _, stmt := range block.List {
		ast.Inspect(stmt, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.Ident:
				if v, ok := u.info.Defs[n].(*types.Var); ok && v.Kind() == types.LocalVar && n.Name != "_" {
					u.variables = append(u.variables, &variable{name: n, stmt: stmt, block: block})
				}
			case *ast.CallExpr:
				if body.WordNamed(u.word(n)).Role == body.Container && len(n.Args) == 2 {
					if literal, ok := ast.Unparen(n.Args[1]).(*ast.FuncLit); ok {
						u.declare(literal.Body)
					}
				}
				return false
			case *ast.FuncLit:
				return false
			}
			return true
		})
	}
}

// word is like def.Word, but works for a call that did not type-check.
func (u *usage) word(call *ast.CallExpr) string {
	if name, ok := wordOf(call).(*ast.Ident); ok {
		if o := u.info.Uses[name]; o != nil && o.Pkg() != nil && o.Pkg().Path() == def.AnnotationsPath {
			return o.Name()
		}
	}
	return ""
}

func (u *usage) count(root ast.Node) {
	declared := map[types.Object]*variable{}
	for _, v := range u.variables {
		declared[u.info.Defs[v.name]] = v
	}
	assigned := map[ast.Node]bool{} // to assign to a variable is not to use it
	ast.Inspect(root, func(n ast.Node) bool {
		if v := declared[u.info.Uses[keptBy(n)]]; v != nil {
			v.keepers = append(v.keepers, n.(ast.Stmt))
			return false
		}
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, left := range n.Lhs {
				assigned[ast.Unparen(left)] = n.Tok == token.ASSIGN || n.Tok == token.DEFINE
			}
		case *ast.Ident:
			if v := declared[u.info.Uses[n]]; v != nil && !assigned[n] {
				v.reads++
			}
		}
		return true
	})
}

// had says whether a variable of this name was never read, and was kept by a _ = x or not.
func (u *usage) had(name string, kept bool) bool {
	return slices.ContainsFunc(u.variables, func(v *variable) bool {
		return v.name.Name == name && v.reads == 0 && len(v.keepers) > 0 == kept
	})
}

// tidyVariables keeps each variable that has lost its last reader, and lets go of one that has found its first.
func (p *patch) tidyVariables(before, after *usage) {
	for _, v := range after.variables {
		switch name := v.name.Name; {
		case v.reads > 0 && len(v.keepers) == 1 && before.had(name, true) && !p.hasComment(v.keepers[0]):
			p.remove(v.keepers[0])
		case v.reads > 0 || len(v.keepers) > 0 || before.had(name, false):
		case name != p.chosen && after.isNamedForItsType(v) && !p.hasCommentIn(p.offset(v.stmt.Pos()), p.offset(unnamedPart(v.stmt).Pos())):
			p.splice(p.offset(v.stmt.Pos()), p.offset(unnamedPart(v.stmt).Pos()), "")
		default:
			p.putIn(v.block, v.stmt, p.written("_ = "+name))
		}
	}
}

// isNamedForItsType says whether a variable names a node as the studio would, so that nothing is lost with the name.
func (u *usage) isNamedForItsType(v *variable) bool {
	assign, ok := v.stmt.(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 1 {
		return false
	}
	call, ok := assign.Rhs[0].(*ast.CallExpr)
	if !ok || !body.Kind(u.word(call)).IsNode() || len(call.Args) == 0 {
		return false
	}
	literal, ok := call.Args[0].(*ast.CompositeLit)
	if !ok || literal.Type == nil {
		return false
	}
	typeName := types.ExprString(wordOf(&ast.CallExpr{Fun: literal.Type}).(ast.Expr))
	number, ok := strings.CutPrefix(v.name.Name, scope.Lower(typeName))
	return ok && strings.Trim(number, "0123456789") == ""
}
