package emit

import (
	"go/ast"
	"go/types"

	"github.com/dave/jennifer/jen"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/reach"
)

// constantCall lowers a call that is constant though it mentions data, as len(hero.Bag) is of an array. That would not
// stay constant behind an accessor, so it is taken from the array's type, and follows it when the type changes.
func (r reader) constantCall(e *ast.CallExpr) value {
	builtin, _ := typeutil.Callee(r.info(), e).(*types.Builtin)
	switch {
	case builtin != nil && (builtin.Name() == "len" || builtin.Name() == "cap"):
		if array, name := r.standIn(e.Args[0]); array != nil {
			return value{code: jen.Id(r.lengthConstant(name, jen.Id(builtin.Name()).Call(array)))}
		}
	case builtin == nil || builtin.Parent() == types.Universe: // a conversion, or min and the like
		return r.splice(e)
	}
	result := r.info().Types[e]
	return value{code: r.convert(result.Type, literal(result.Value, result.Type))}
}

// standIn returns an expression that has the type of e and mentions no data, with a name for it, or else nil.
func (r reader) standIn(e ast.Expr) (_ *jen.Statement, name string) {
	t := node.Deref(r.info().TypeOf(e))
	switch t.Underlying().(type) {
	case *types.Array, *types.Struct:
		declared, isDeclared := t.(interface{ Obj() *types.TypeName })
		if _, ok := reach.Type(r.pkg.Types, t); ok && isDeclared {
			return jen.Id(r.typeName(t)).Values(), declared.Obj().Name()
		}
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.StarExpr:
		return r.standIn(e.X)
	case *ast.SelectorExpr:
		if r.info().Selections[e] == nil {
			break
		}
		if owner, name := r.standIn(e.X); owner != nil {
			return owner.Dot(e.Sel.Name), name + load.Raise(e.Sel.Name)
		}
	case *ast.IndexExpr:
		switch list := r.info().TypeOf(e.X).Underlying().(type) {
		case *types.Array:
			if list.Len() == 0 {
				return nil, ""
			}
		case *types.Slice:
		default:
			return nil, ""
		}
		if list, name := r.standIn(e.X); list != nil {
			return list.Index(jen.Lit(0)), name + "Element"
		}
	}
	return nil, ""
}

// lengthConstant declares an array's length once. As a constant, it stops compiling if the array becomes a slice.
func (f *file) lengthConstant(wanted string, length jen.Code) string {
	if f.lengths == nil {
		f.lengths = map[identity]string{}
	}
	key := identify(length)
	if f.lengths[key] == "" {
		f.lengths[key] = f.global(wanted + "Length")
		f.constantDecls = append(f.constantDecls, jen.Const().Id(f.lengths[key]).Op("=").Add(length))
	}
	return f.lengths[key]
}
