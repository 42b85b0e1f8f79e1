package check

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
)

const (
	lostFail       = "Fail only makes a status for a task's Enter or Tick to return, so "
	adviceInDo     = "in a Do it does nothing; end the transition with FailTreeWith(err)"
	adviceInOthers = "here it does nothing; return it from one of those, or return the error from the Func of a nodes.Try"
)

// warnLostFails warns of the calls of Context.Fail whose status no task returns, in all that a definition has run.
func (p *pass) warnLostFails(d *def.Definition) {
	actions := map[ast.Expr]bool{}
	for _, s := range d.States {
		for _, t := range s.Transitions {
			actions[t.Do] = true
		}
		for _, listener := range s.Listeners {
			p.warnFailsOf(listener.Func, adviceInOthers)
		}
	}
	for _, e := range d.Expressions {
		advice := adviceInOthers
		if actions[e] {
			advice = adviceInDo
		}
		p.warnFailsIn(p.pkg, e, advice)
	}
	for _, n := range d.Uses {
		for _, method := range n.Type.Declared {
			p.warnFailsOf(method, adviceInOthers)
		}
	}
}

// warnFailsOf looks into a function that is given a Context.
func (p *pass) warnFailsOf(f *types.Func, advice string) {
	isContext := func(v *types.Var) bool { return node.IsNamed(node.Deref(v.Type()), def.RuntimePath, "Context") }
	if p.searched[f.Origin()] || !slices.ContainsFunc(slices.Collect(f.Signature().Params().Variables()), isContext) || isReadyMade(f) {
		return
	}
	p.searched[f.Origin()] = true
	switch in := p.sourceOf(f); {
	case in == nil:
	case givesStatus(f.Signature()):
		p.warnDroppedFails(in.pkg, in.Body)
	default:
		p.warnFailsIn(in.pkg, in.Body, advice)
	}
}

// isReadyMade saves reading the source of stgen's own nodes.
func isReadyMade(f *types.Func) bool {
	return f.Pkg() == nil || f.Pkg().Path() == def.RuntimePath+"/nodes"
}

func givesStatus(s *types.Signature) bool {
	return slices.ContainsFunc(slices.Collect(s.Results().Variables()), func(v *types.Var) bool { return isStatus(v.Type()) })
}

// warnFailsIn looks at code that has no status to return, and at the functions that it mentions.
func (p *pass) warnFailsIn(pkg *load.Package, code ast.Node, advice string) {
	ast.Inspect(code, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			if signature, ok := pkg.Info.TypeOf(n).(*types.Signature); ok && givesStatus(signature) {
				p.warnDroppedFails(pkg, n.Body)
				return false
			}
		case *ast.Ident:
			if f, ok := pkg.Info.Uses[n].(*types.Func); isRuntimeMethod(f, "Context", "Fail") {
				p.warnIn(pkg, diag.LostFail, n, lostFail+"%s", advice)
			} else if ok {
				p.warnFailsOf(f, advice)
			}
		}
		return true
	})
}

// warnDroppedFails looks at a function that returns a status. To call Fail and then return Failed does work.
func (p *pass) warnDroppedFails(pkg *load.Package, body *ast.BlockStmt) {
	var dropped []ast.Node
	for n := range ast.Preorder(body) {
		switch n := n.(type) {
		case *ast.ExprStmt:
			if call, ok := n.X.(*ast.CallExpr); ok && isRuntimeMethod(typeutil.StaticCallee(pkg.Info, call), "Context", "Fail") {
				dropped = append(dropped, call)
			}
		case *ast.Ident:
			if c, ok := pkg.Info.Uses[n].(*types.Const); ok && isStatus(c.Type()) && outcomeOf(c.Val()) == failed {
				return
			}
		}
	}
	for _, call := range dropped {
		p.warnIn(pkg, diag.LostFail, call, lostFail+"the task goes on as if it had not been called; write return before it")
	}
}
