package emit

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/access"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/reach"
)

func (r reader) selector(e *ast.SelectorExpr) value {
	if copied, ok := r.copyOfField(e); ok {
		return copied
	}
	selection := r.info().Selections[e]
	v := r.lower(e.X)
	if selection != nil && selection.Kind() != types.MethodExpr && !r.plain {
		fields := selection.Index()
		if selection.Kind() == types.MethodVal {
			fields = fields[:len(fields)-1]
		}
		r.guardPath(&v, selection.Recv(), node.PathOf(selection.Recv(), fields), e.X)
	}
	return v.selecting(e.Sel.Name)
}

// selecting selects a field or a method of the value.
func (v value) selecting(name string) value {
	if v.pointee != nil {
		v.code = v.pointee
	}
	return value{steps: v.steps, code: jen.Add(v.code).Dot(name), calls: v.calls, needs: v.needs, probes: v.probes}
}

// guardPath adds a guard for each pointer through which a path of fields leads from v, whose syntax may be nil.
func (r reader) guardPath(v *value, owner types.Type, path []*types.Var, syntax ast.Expr) {
	if len(path) == 0 {
		return
	}
	var pointers [][]string // the names that lead to each from v
	if isPointer(owner) && v.pointee == nil && !isAddress(syntax) {
		pointers = append(pointers, nil)
	}
	for i, f := range path[:len(path)-1] {
		if !isPointer(f.Type()) {
			continue
		}
		// A pointer that another package embeds and does not export cannot be tested.
		if names, ok := reach.Field(r.pkg.Types, owner, path[:i+1]); ok {
			pointers = append(pointers, names)
		}
	}
	if _, indexed := syntax.(*ast.IndexExpr); len(pointers) > 0 && (v.calls || indexed && isPointer(owner)) {
		if access.HoldsLock(owner) && r.info().Types[syntax].Addressable() {
			v.code = address(v.code)
		}
		v.hold(r.block.local(nounOf(owner)))
	}
	for _, names := range pointers {
		v.steps = append(v.steps, guard(notNil(dots(v.code, names))))
	}
}

func notNil(pointer jen.Code) jen.Code { return jen.Add(pointer).Op("!=").Nil() }

func isNil(pointer jen.Code) jen.Code { return jen.Add(pointer).Op("==").Nil() }

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

func isAddress(e ast.Expr) bool {
	unary, ok := ast.Unparen(e).(*ast.UnaryExpr)
	return ok && unary.Op == token.AND
}

// nounOf suggests a name for a variable of the given type.
func nounOf(t types.Type) string {
	if named, ok := node.Deref(t).(interface{ Obj() *types.TypeName }); ok {
		return named.Obj().Name()
	}
	return "value"
}
