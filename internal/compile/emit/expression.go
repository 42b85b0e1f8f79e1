package emit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/plan"
	"github.com/stgen/stgen/internal/compile/reach"
)

// reader carries the expressions of one state into generated code.
type reader struct {
	*tree
	state *plan.State
	block *block

	selecting bool // states may not be active, and their variables may not be stored
	inGlobal  bool // the state is a root that is not active yet
	plain     bool // it is ordinary Go, with no steps: inside a function literal, or a constant
	ordered   bool // steps follow, so calls must be made as steps too, to keep their turn

	iota      jen.Code
	event     *eventParameter
	copies    *copies             // in a once field
	addressed map[*ast.Ident]bool // the variables that the expression writes to or takes the address of
}

func (t *tree) reader(s *plan.State, b *block) reader { return reader{tree: t, state: s, block: b} }

func (r reader) whileSelecting() reader {
	r.selecting = true
	return r
}

func (r reader) definition() *def.Definition { return r.state.Scope.Def }

func (r reader) info() *types.Info { return r.definition().Package.Info }

// read lowers a whole expression.
func (r reader) read(e ast.Expr) value { return r.checked(r.about(e).lower(e)) }

// checked puts first the test that the states which a value needs are active.
func (r reader) checked(v value) value {
	if v.needs != nil && (r.selecting || r.inGlobal && v.needs == r.state) {
		v.steps = slices.Insert(v.steps, 0, guard(r.isActive(v.needs)))
	}
	return v
}

// lower carries over any syntax, down to the statements of a function literal.
func (r reader) lower(n ast.Node) value {
	if o := packageLevel(r.info().Uses, n); o != nil {
		return value{code: jen.Id(r.object(o))}
	}
	if e, ok := n.(ast.Expr); ok && r.info().Types[e].Value != nil {
		r.plain = true
	}
	switch n := n.(type) {
	case *ast.Ident:
		return r.name(n)
	case *ast.SelectorExpr:
		return r.selector(n)
	case *ast.CallExpr:
		return r.call(n)
	case *ast.BinaryExpr:
		return r.binary(n)
	case *ast.FuncLit:
		return r.functionLiteral(n)
	case *ast.CompositeLit:
		return r.composite(n)
	case *ast.ParenExpr:
		v := r.lower(n.X)
		v.code = jen.Parens(v.code)
		return v
	case *ast.UnaryExpr:
		if n.Op == token.ARROW {
			return r.effect(n, func(r reader) value { return r.splice(n) })
		}
	}
	return r.splice(n)
}

// splice lowers a node's parts, and leaves the rest of it as it was written.
func (r reader) splice(n ast.Node) value {
	parts := partsOf(n)
	v, codes := r.lowerAll(parts)
	v.code = sourceOf(r.definition().Package, n).splice(n, parts, codes)
	return v
}

// lowerAll lowers operands, and returns their code and what must happen before them.
func (r reader) lowerAll(parts []ast.Node) (value, []jen.Code) {
	return r.inOrder(len(parts), func(r reader, i int) value { return r.lower(parts[i]) })
}

// inOrder lowers n operands. It begins with the last, since each must know whether steps follow it.
func (r reader) inOrder(n int, lower func(r reader, i int) value) (all value, codes []jen.Code) {
	values := make([]value, n)
	for i := n - 1; i >= 0; i-- {
		values[i] = lower(r, i)
		r.ordered = r.ordered || len(values[i].steps) > 0
	}
	for _, v := range values {
		codes = append(codes, all.absorb(v))
	}
	return all, codes
}

// effect lowers a call or a receive, and makes it a step if it would otherwise lose its turn.
func (r reader) effect(e ast.Expr, lower func(reader) value) value {
	_, several := r.info().TypeOf(e).(*types.Tuple)
	ordered := r.ordered && !r.plain && !several
	r.ordered = r.ordered && several
	v := lower(r)
	v.calls = true
	if ordered {
		v.hold(r.block.local("result"))
	}
	return v
}

func (r reader) call(e *ast.CallExpr) value {
	info := r.info()
	switch result := info.Types[e]; {
	case def.Word(info, e) != "":
		return r.word(e)
	case result.Value != nil && r.mentionsData(e):
		return r.constantCall(e)
	case info.Types[e.Fun].IsType() || info.Types[e.Fun].IsBuiltin():
		return r.splice(e)
	}
	return r.effect(e, func(r reader) value { return r.splice(e) })
}

// composite adds keys to a literal of another package's struct, as go vet asks: a subtree may come from that package.
func (r reader) composite(e *ast.CompositeLit) value {
	parts := partsOf(e)
	v, codes := r.lowerAll(parts)
	t := node.Deref(r.info().TypeOf(e))
	if named, ok := types.Unalias(t).(*types.Named); ok && node.StructOf(t) != nil && r.isImported(named.Obj()) {
		for i, element := range e.Elts {
			if _, hasKey := element.(*ast.KeyValueExpr); !hasKey {
				at := len(parts) - len(e.Elts) + i
				codes[at] = keyed(node.StructOf(t).Field(i).Name(), codes[at])
			}
		}
	}
	v.code = sourceOf(r.definition().Package, e).splice(e, parts, codes)
	switch e.Type.(type) {
	case *ast.IndexExpr, *ast.IndexListExpr:
		// gofmt does not see that such a literal needs the parentheses around an if's condition, and drops them.
		v.code = jen.Parens(v.code)
	}
	return v
}

func (f *file) isImported(o types.Object) bool {
	return o.Pkg() != f.pkg.Types && reach.IsPackageLevel(o)
}

// isFixed says whether an expression is written wholly in constants and literals.
func (r reader) isFixed(e ast.Expr) bool {
	info, fixed := r.info(), true
	ast.Inspect(e, func(n ast.Node) bool {
		part, _ := n.(ast.Expr)
		if typed := info.Types[part]; !fixed || typed.Value != nil || typed.IsType() || typed.IsNil() {
			return false
		}
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.CallExpr:
			if def.Word(info, n) == "Target" {
				return false
			}
			if name, _ := ast.Unparen(n.Fun).(*ast.Ident); info.Uses[name] == types.Universe.Lookup("new") {
				fixed = r.isFixed(n.Args[0])
				return false
			}
			fixed = info.Types[n.Fun].IsType()
		case *ast.Ident:
			field, ok := info.Uses[n].(*types.Var)
			fixed = ok && field.IsField()
		}
		return fixed
	})
	return fixed
}
