package def

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
)

// typeErrors holds the Go type errors that are in one function, or in declarations that it depends on.
type typeErrors struct {
	sources  load.Sources
	pkg      *load.Package
	decl     *ast.FuncDecl
	reported diag.List
	spoilt   []diag.Span           // the statements whose types cannot be trusted
	broken   map[types.Object]bool // for each object looked at, whether its declaration has an error
}

func findTypeErrors(sources load.Sources, p *load.Package, decl *ast.FuncDecl) *typeErrors {
	e := &typeErrors{sources: sources, pkg: p, decl: decl, broken: map[types.Object]bool{}}
	for _, fault := range e.report(p, decl) {
		if !isUnused(fault) {
			e.spoil(fault.Pos)
		}
	}
	var unexplained *ast.Ident
	for n := range ast.Preorder(decl) {
		name, ok := n.(*ast.Ident)
		if !ok {
			continue
		}
		o := p.Info.Uses[name]
		if o != nil && e.dependOn(o) || isSpoilt(o) {
			e.spoil(name.Pos())
			unexplained = name
		}
	}
	if unexplained != nil {
		e.explain(unexplained, unexplained.Name)
	}
	return e
}

func isUnused(fault types.Error) bool { return strings.HasPrefix(fault.Msg, "declared and not used") }

// isSpoilt says whether an object has lost its type or value to an error.
func isSpoilt(o types.Object) bool {
	switch o := o.(type) {
	case *types.Const:
		return o.Val().Kind() == constant.Unknown
	case *types.Var, *types.Func, *types.TypeName:
		return node.IsInvalid(o.Type())
	}
	return false
}

// explain makes sure that something is reported when go/types has kept quiet about an invalid type.
func (e *typeErrors) explain(at diag.Span, name string) {
	if len(e.reported) > 0 {
		return
	}
	for _, spec := range e.pkg.FileOf(e.decl.Pos()).Syntax.Imports {
		if spec.Name != nil && spec.Name.Name == "." {
			e.report(e.pkg, spec)
		}
	}
	if len(e.reported) == 0 {
		e.reported.Errorf(diag.TypeError, at, "the type of %s is unknown, because of an error in its declaration; go build will show it", name)
	}
}

// report adds the type errors that lie in a span of p, and returns them.
func (e *typeErrors) report(p *load.Package, span diag.Span) []types.Error {
	var within []types.Error
	for _, fault := range p.TypeErrors {
		if span.Pos() <= fault.Pos && fault.Pos < span.End() {
			within = append(within, fault)
			e.describe(p, fault)
		}
	}
	return within
}

// spoil distrusts the statement of a state's body that holds pos.
func (e *typeErrors) spoil(pos token.Pos) {
	if span := e.statementAt(e.decl.Body, pos); span != nil {
		e.spoilt = append(e.spoilt, span)
	}
}

func (e *typeErrors) statementAt(block *ast.BlockStmt, pos token.Pos) diag.Span {
	i, _ := slices.BinarySearchFunc(block.List, pos, func(s ast.Stmt, pos token.Pos) int { return int(s.End() - 1 - pos) })
	if i == len(block.List) || pos < block.List[i].Pos() {
		return nil
	}
	statement := block.List[i]
	if inner := e.stateBody(statement); inner != nil {
		if pos >= inner.Pos() {
			return e.statementAt(inner, pos)
		}
		return diag.Between(statement.Pos(), inner.Pos())
	}
	return statement
}

func (e *typeErrors) stateBody(statement ast.Stmt) *ast.BlockStmt {
	if s, ok := statement.(*ast.ExprStmt); ok {
		if call, ok := ast.Unparen(s.X).(*ast.CallExpr); ok && len(call.Args) > 1 && declaresState(Word(e.pkg.Info, call)) {
			if literal, ok := ast.Unparen(call.Args[1]).(*ast.FuncLit); ok {
				return literal.Body
			}
		}
	}
	return nil
}

func (e *typeErrors) spoils(pos token.Pos) bool {
	return slices.ContainsFunc(e.spoilt, func(s diag.Span) bool { return s.Pos() <= pos && pos < s.End() })
}

// dependOn reports the errors in what gives an object its type or value, and says whether there are any.
func (e *typeErrors) dependOn(o types.Object) bool {
	if broken, seen := e.broken[o]; seen || o.Pkg() == nil || e.decl.Pos() <= o.Pos() && o.Pos() < e.decl.End() {
		return broken
	}
	e.broken[o] = false
	p := e.sources.Package(o.Pkg())
	if p == nil || len(p.TypeErrors) == 0 && !isSpoilt(o) || p.FileOf(o.Pos()) == nil {
		return false
	}
	for _, part := range declaringParts(p.FileOf(o.Pos()).Syntax, o) {
		broken := len(e.report(p, part)) > 0
		for n := range ast.Preorder(part) {
			if name, ok := n.(*ast.Ident); ok && p.Info.Uses[name] != nil {
				broken = e.dependOn(p.Info.Uses[name]) || broken
			}
		}
		e.broken[o] = e.broken[o] || broken
	}
	return e.broken[o]
}

// declaringParts returns the syntax that decides an object's type, or a constant's value. It leaves out
// the bodies of functions, and the members of a struct or interface, which are objects of their own.
func declaringParts(file *ast.File, o types.Object) []ast.Node {
	path, _ := astutil.PathEnclosingInterval(file, o.Pos(), o.Pos()+1)
	for i, n := range path {
		switch n := n.(type) {
		case *ast.ImportSpec:
			return []ast.Node{n}
		case *ast.Field:
			return []ast.Node{n.Type}
		case *ast.FuncDecl:
			if n.Type.Results == nil {
				return []ast.Node{n.Type.Params}
			}
			return []ast.Node{n.Type.Params, n.Type.Results}
		case *ast.TypeSpec:
			switch n.Type.(type) {
			case *ast.StructType, *ast.InterfaceType:
				return []ast.Node{n.Name}
			}
			return []ast.Node{n}
		case *ast.ValueSpec:
			_, isVar := o.(*types.Var)
			switch {
			case isVar && n.Type != nil:
				return []ast.Node{n.Type}
			case isVar && !isSpoilt(o):
				return nil
			case n.Values == nil:
				return path[i+1 : i+2]
			}
			return []ast.Node{n}
		}
	}
	return nil
}

// dependOnFields depends on the chosen fields of a struct, and of the structs that it embeds by value.
func (e *typeErrors) dependOnFields(t types.Type, chosen func(v *types.Var, tag string) bool, at diag.Span) {
	s := node.StructOf(t)
	for i := range s.NumFields() {
		v := s.Field(i)
		if chosen(v, s.Tag(i)) {
			e.dependOnMember(v, at)
		}
		if _, byValue := v.Type().Underlying().(*types.Struct); byValue && v.Embedded() {
			e.dependOnFields(v.Type(), chosen, at)
		}
	}
}

func (e *typeErrors) dependOnMember(o types.Object, at diag.Span) {
	if !e.dependOn(o) && isSpoilt(o) {
		e.explain(at, o.Name())
	}
}

func taggedOrEmbedded(v *types.Var, tag string) bool {
	return v.Embedded() || strings.Contains(tag, `st:"`)
}

func defaultedOrEmbedded(v *types.Var, tag string) bool {
	return v.Embedded() || strings.Contains(tag, `default:"`)
}

// TypeErrorsOf returns the type errors in the declaration of an object that d turns out to depend on.
func (r *Reader) TypeErrorsOf(d *Definition, o types.Object, at diag.Span) diag.List {
	e := &typeErrors{sources: r.sources, pkg: d.Package, decl: d.Decl, broken: map[types.Object]bool{}}
	e.dependOnMember(o, at)
	return e.reported
}
