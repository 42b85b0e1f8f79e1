package def

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
)

// describe reports a type error in the words of go/types, with advice where there is some.
func (e *typeErrors) describe(p *load.Package, fault types.Error) {
	path, _ := astutil.PathEnclosingInterval(p.FileOf(fault.Pos).Syntax, fault.Pos, fault.Pos+1)
	if state := e.stateConstant(p, fault, path); state != nil {
		e.reported.Errorf(diag.GeneratedName, state, "%s depends on this, so it cannot need the value of %s, which is generated; use a variable, a slice or a map",
			e.decl.Name.Name, state.Name)
		return
	}
	d := e.reported.Errorf(diag.TypeError, diag.Between(fault.Pos, fault.Pos), "%s", fault.Msg)
	if plain := plainly(p, fault, path); plain != "" {
		d.Message = plain
		return
	}
	name, ok := path[0].(*ast.Ident)
	if !ok {
		return
	}
	d.End = name.End()
	switch {
	case isUnused(fault):
		d.Message += "; remove the name, or add _ = " + name.Name
	case strings.Contains(fault.Msg, "undefined") || strings.HasPrefix(fault.Msg, "unknown field"):
		if meant := diag.Closest(name.Name, candidates(p, name, path[1:])); meant != "" && !strings.Contains(fault.Msg, "but does have") {
			d.Message += "; did you mean " + meant + "?"
			d.Replace("Change to "+meant, name, meant)
		}
	}
}

// stateConstant returns the state's constant in an expression that is at fault only because the stub has a variable
// in its place, or nil.
func (e *typeErrors) stateConstant(p *load.Package, fault types.Error, path []ast.Node) *ast.Ident {
	if !strings.HasSuffix(fault.Msg, "must be constant") && !strings.HasSuffix(fault.Msg, "is not constant") &&
		!strings.HasPrefix(fault.Msg, "invalid array length") {
		return nil
	}
	whole := path[0]
	for _, n := range path[1:] {
		if _, ok := n.(ast.Expr); ok && n.Pos() == fault.Pos {
			whole = n
		}
	}
	for n := range ast.Preorder(whole) {
		name, _ := n.(*ast.Ident)
		if v, ok := p.Info.Uses[name].(*types.Var); ok && !v.IsField() && e.sources.IsGenerated(v) {
			return name
		}
	}
	return nil
}

// plainly rewords the error for a condition or consideration that lacks its method, which go/types gives in terms of
// a constraint that the user never wrote. It returns "" for any other.
func plainly(p *load.Package, fault types.Error, path []ast.Node) string {
	i := slices.IndexFunc(path, func(n ast.Node) bool { _, ok := n.(*ast.CallExpr); return ok })
	if i < 0 || !strings.Contains(fault.Msg, "does not satisfy") {
		return ""
	}
	call := path[i].(*ast.CallExpr)
	word := Word(p.Info, call)
	result, isProbe := map[string]string{"Test": "bool", "Score": "float64"}[word]
	if !isProbe || len(call.Args) != 1 || p.Info.TypeOf(call.Args[0]) == nil {
		return ""
	}
	t := p.Info.TypeOf(call.Args[0])
	if node.Deref(t) != t {
		return word + " takes a keyed literal of a named struct, not a pointer; remove the &"
	}
	return fmt.Sprintf("%s needs a node with the method %[1]s(*runtime.Context) %s, and %s does not have that", word, result, diag.TypeName(p.Types, t))
}

// candidates lists the names that could stand where an undefined one does.
func candidates(p *load.Package, name *ast.Ident, around []ast.Node) []string {
	switch parent := around[0].(type) {
	case *ast.SelectorExpr:
		if parent.Sel != name {
			break
		}
		qualifier, _ := parent.X.(*ast.Ident)
		if imported, ok := p.Info.Uses[qualifier].(*types.PkgName); ok {
			return slices.DeleteFunc(imported.Imported().Scope().Names(), func(n string) bool { return !ast.IsExported(n) })
		}
		return members(p.Types, p.Info.TypeOf(parent.X))
	case *ast.KeyValueExpr:
		if literal, ok := around[1].(*ast.CompositeLit); ok && parent.Key == name {
			return members(p.Types, p.Info.TypeOf(literal))
		}
	}
	var names []string
	for scope := p.Types.Scope().Innermost(name.Pos()); scope != nil; scope = scope.Parent() {
		for _, candidate := range scope.Names() {
			if _, o := scope.LookupParent(candidate, name.Pos()); o != nil {
				names = append(names, candidate)
			}
		}
	}
	return names
}

// members lists the fields and methods of t that from can select.
func members(from *types.Package, t types.Type) []string {
	if t == nil {
		return nil
	}
	var names []string
	for _, path := range node.VisibleFields(from, t) {
		names = append(names, path[len(path)-1].Name())
	}
	for _, method := range typeutil.IntuitiveMethodSet(t, nil) {
		if method.Obj().Exported() || method.Obj().Pkg() == from {
			names = append(names, method.Obj().Name())
		}
	}
	return names
}
