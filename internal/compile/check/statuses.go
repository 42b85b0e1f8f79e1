package check

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/runtime"
)

// finishes returns how a task of the definition can complete its state, going by the source of its methods.
func (f *flow) finishes(n *def.Node) outcomes {
	if !n.Counted() || f.runsForever(n) {
		return 0
	}
	r := &statusReader{flow: f, task: n, seen: map[types.Object]bool{}}
	for _, method := range n.Type.Declared {
		if method.Name() == "Enter" || method.Name() == "Tick" && !n.Options.NoTick {
			r.results(method)
		}
	}
	takesHandle := false
	for _, method := range n.Type.Declared {
		takesHandle = r.handles(method, map[*types.Func]bool{}) || takesHandle
	}
	if takesHandle && r.found == 0 {
		return unknownOutcome // something out of sight is to finish it
	}
	return r.found
}

const (
	unknownOutcome  = failed  // a status that is worked out at run time has to be expected to be a failure
	harmlessOutcome = stopped // it can end a state, and gets no warning
)

func (f *flow) runsForever(n *def.Node) bool {
	return types.TypeString(n.Type.Go, nil) == def.RuntimePath+"/nodes.Delay" &&
		slices.ContainsFunc(n.Type.Fields, func(field *node.Field) bool { return field.Var().Name() == "RunForever" && f.isTrue(n.Set[field]) })
}

// statusReader gathers the statuses that one task can give.
type statusReader struct {
	*flow
	task  *def.Node
	seen  map[types.Object]bool // functions and their variables
	found outcomes
}

// results adds what a function returns.
func (r *statusReader) results(f *types.Func) {
	if r.seen[f] || !returnsStatus(f.Signature()) {
		return
	}
	r.seen[f] = true
	in := r.sourceOf(f)
	if in == nil {
		r.found |= unknownOutcome
		return
	}
	ast.Inspect(in.Body, func(n ast.Node) bool {
		if statement, ok := n.(*ast.ReturnStmt); ok && len(statement.Results) > 0 {
			r.value(in, statement.Results[0])
		} else if ok && len(in.Type.Results.List[0].Names) > 0 {
			r.variable(in, in.pkg.Info.Defs[in.Type.Results.List[0].Names[0]])
		}
		_, isLiteral := n.(*ast.FuncLit)
		return !isLiteral
	})
}

func (r *statusReader) value(in *function, e ast.Expr) {
	info := in.pkg.Info
	if value := info.Types[e].Value; value != nil {
		r.found |= outcomeOf(value)
		return
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.CallExpr:
		r.call(in, e)
	case *ast.Ident:
		r.variable(in, info.Uses[e])
	case *ast.SelectorExpr:
		r.field(e.Sel.Name)
	default:
		r.found |= unknownOutcome
	}
}

// call takes it that a function may return any status that it is given.
func (r *statusReader) call(in *function, call *ast.CallExpr) {
	callee := typeutil.StaticCallee(in.pkg.Info, call)
	switch {
	case callee == nil || !returnsStatus(callee.Signature()):
		r.found |= unknownOutcome
	case isRuntimeMethod(callee, "Context", "Fail"):
		r.found |= failed
	default:
		r.results(callee)
		for _, argument := range call.Args {
			if isStatus(in.pkg.Info.TypeOf(argument)) {
				r.value(in, argument)
			}
		}
	}
}

// variable adds all that a function assigns to a variable of its own.
func (r *statusReader) variable(in *function, v types.Object) {
	if v == nil || v.Pos() < in.Pos() || in.End() <= v.Pos() {
		r.found |= unknownOutcome
		return
	}
	if r.seen[v] {
		return
	}
	r.seen[v] = true
	assign := func(name ast.Expr, i, of int, values []ast.Expr) {
		if name, ok := name.(*ast.Ident); !ok || in.pkg.Info.ObjectOf(name) != v || len(values) == 0 {
			return
		}
		if len(values) == of {
			r.value(in, values[i])
		} else {
			r.found |= unknownOutcome
		}
	}
	for n := range ast.Preorder(in.Body) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for i, name := range n.Lhs {
				assign(name, i, len(n.Lhs), n.Rhs)
			}
		case *ast.ValueSpec:
			for i, name := range n.Names {
				assign(name, i, len(n.Names), n.Values)
			}
		}
	}
}

// field adds a status that the definition gives to the task. A task of so general a kind may as well be set up never to
// finish, so a success is not taken as plain.
func (r *statusReader) field(name string) {
	i := slices.IndexFunc(r.task.Type.Fields, func(f *node.Field) bool { return f.Var().Name() == name && f.Role <= node.Parameter })
	var value constant.Value
	if i >= 0 {
		f := r.task.Type.Fields[i]
		if e := r.task.Set[f]; e != nil {
			value = r.def.Package.Info.Types[e].Value
		} else if value = constant.MakeInt64(0); f.Default != nil {
			value = f.Default.Value
		}
	}
	if value == nil {
		r.found |= unknownOutcome
	} else if outcome := outcomeOf(value); outcome == succeeded {
		r.found |= harmlessOutcome
	} else {
		r.found |= outcome
	}
}

// handles adds what a function, and those of its package that it mentions, give to a Handle. It says whether they take one.
func (r *statusReader) handles(f *types.Func, seen map[*types.Func]bool) (takes bool) {
	in := r.sourceOf(f)
	if in == nil || seen[f.Origin()] {
		return false
	}
	seen[f.Origin()] = true
	for n := range ast.Preorder(in.Body) {
		if call, ok := n.(*ast.CallExpr); ok && len(call.Args) == 1 && isRuntimeMethod(typeutil.StaticCallee(in.pkg.Info, call), "Handle", "Finish") {
			r.value(in, call.Args[0])
		}
		name, _ := n.(*ast.Ident)
		switch used, _ := in.pkg.Info.Uses[name].(*types.Func); {
		case used == nil:
		case isRuntimeMethod(used, "Handle", "Fail"):
			r.found |= failed
		case isRuntimeMethod(used, "Context", "Handle"):
			takes = true
		case used.Pkg() == in.pkg.Types:
			takes = r.handles(used, seen) || takes
		}
	}
	return takes
}

func outcomeOf(status constant.Value) outcomes {
	n, _ := constant.Int64Val(constant.ToInt(status))
	return outcomeByStatus[runtime.Status(n)]
}

var outcomeByStatus = map[runtime.Status]outcomes{runtime.Succeeded: succeeded, runtime.Failed: failed, runtime.Stopped: stopped}
