package def

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/access"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/reach"
)

// site is where an expression stands.
type site struct {
	state     *State
	global    bool     // it belongs to a global
	selecting string   // EnterIf or Utility, if it is read before its state is entered
	deadline  bool     // it is the time of an OnTime
	discarded bool     // it is the x of _ = x
	ignored   bool     // Forced ignores it
	inLiteral bool     // it is inside a function literal
	mayBeKept bool     // it is in a literal other than the action, or in a link's argument, which such a literal may read
	action    ast.Expr // the argument of a Do
}

// walk checks one expression, and gathers what it reads.
type walk struct {
	*body
	site
	tasks      []*Node // that it reads, directly or through variables
	conditions []*Node // that it tests
	needs      needs
}

// expression checks an expression that generated code will evaluate.
func (b *body) expression(e ast.Expr, at site) *walk {
	w := &walk{body: b, site: at}
	if m := b.memberOf(e); at.discarded && m.node != nil && m.path == nil && m.method == nil {
		return w
	}
	w.carry(e)
	return w
}

// value checks an expression, and returns it.
func (b *body) value(e ast.Expr, at site) ast.Expr {
	b.expression(e, at)
	return e
}

func (w *walk) carry(e ast.Expr) {
	if !w.discarded {
		w.def.Expressions = append(w.def.Expressions, e)
	}
	ast.Inspect(e, w.visit)
	for _, write := range access.Writes(w.info, e) {
		if v := w.def.Variables[w.info.Uses[write.Name].(*types.Var)]; v != nil && !write.Assigns {
			v.Escapes = true
		}
		w.checkParamWrite(write)
	}
}

// binding checks what a literal sets a node's field to.
func (w *walk) binding(e ast.Expr, f *node.Field) {
	w.carry(e)
	if f.Once {
		w.checkCopies(e, f)
	}
}

func (w *walk) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.FuncLit:
		outer := w.site
		w.inLiteral, w.mayBeKept = true, w.mayBeKept || n != ast.Unparen(w.action)
		ast.Inspect(n.Type, w.visit)
		ast.Inspect(n.Body, w.visit)
		w.site = outer
		return false
	case *ast.CallExpr:
		if word := Word(w.info, n); word != "" {
			w.call(n, word)
			return false
		}
	case *ast.SelectorExpr:
		if m := w.memberOf(n); m.node != nil {
			w.read(m, n)
			return false
		}
	case *ast.Ident:
		w.name(n)
	}
	return true
}

func (w *walk) call(call *ast.CallExpr, word string) {
	switch {
	case w.inLiteral:
		w.errorf(diag.CallInLiteral, call, "%s cannot be called inside a function literal, other than in the return of a Where%s", word, literalAdvice[word])
	case words[word].place != inExpression:
		w.misplaced(call, word)
	case !w.hasArguments(call, word):
	case word == "Test":
		w.probe(call, node.Condition)
	case word == "Score":
		w.probe(call, node.Consideration)
	case word == "Forced":
		ast.Inspect(call.Args[0], w.visit)
		outer := w.ignored
		w.ignored = true
		ast.Inspect(call.Args[1], w.visit)
		w.ignored = outer
	case word == "Target" || word == "In":
		w.refer(call.Args[0], func(s *State) {
			if w.def.Targets[call] = s; word == "Target" {
				w.checkCrossing(w.state, s, call, word)
			}
		})
	case word == "InTag":
		w.def.TagQueries[call] = w.stateTag(call.Args[0])
	case word == "Now" && w.deadline:
		w.errorf(diag.MovingDeadline, call, "the time of OnTime is evaluated again in every tick, so with Now it would move along with the clock; "+
			"use OnTimeout, or put the time in a variable first")
	case word == "TimeInState":
		w.def.Targets[call], w.state.ReadsTime = w.state, true
		w.need(w.state)
	}
}

var literalAdvice = map[string]string{
	"Elapsed": "; use the Elapsed method of the runtime.Context",
	"Now":     "; use the Now method of the runtime.Context",
	"Err":     "; use the Err method of the runtime.Context",
	"Target":  "; put it in a variable first, and use that",
}

func (w *walk) probe(call *ast.CallExpr, kind node.Kind) {
	if n := w.node(call, kind, w); n != nil {
		w.def.Probes[call] = n
	}
}

func (w *walk) need(s *State) {
	if !w.inLiteral && !w.ignored {
		w.needs.states = append(w.needs.states, s)
	}
}

// read checks a mention of a node.
func (w *walk) read(m member, e ast.Expr) {
	switch {
	case m.node.Type.FieldAt(m.path) != nil:
	case len(m.path) > 0 && !slices.ContainsFunc(m.node.Type.Fields, func(f *node.Field) bool { return node.HasPrefix(f.Path, m.path) }):
		w.errorf(diag.PrivateField, e, `%s has no st tag, so it is the own state of %s and cannot be read; tag it st:"output"`,
			m.path[slices.IndexFunc(m.path, func(v *types.Var) bool { return !v.Embedded() || v == m.path[len(m.path)-1] })].Name(), m.name.Name)
	default:
		w.errorf(diag.WholeNode, e, "%s uses the node %s as a whole, but only its tagged fields can be read; have it write an output", brief(e), m.name.Name)
	}
	if !m.node.Global {
		w.need(m.node.State)
		w.readTask(m.node, m.name, "")
	}
}

func (w *walk) readTask(task *Node, at *ast.Ident, through string) {
	if !slices.Contains(w.tasks, task) {
		w.tasks = append(w.tasks, task)
	}
	switch {
	case w.global:
		w.errorf(diag.GlobalReadsState, at, "a global starts before any state, so it cannot read %s, a task of the root state; make that a GlobalTask, or move this into a state",
			task.Var.Name())
	case w.selecting != "" && task.State == w.state:
		w.errorf(diag.ReadsOwnTask, at, "%s is read before state %s is entered, so it cannot read that state's task %s%s; move the task to a state around this one, or use an evaluator",
			w.selecting, w.state.Name, task.Var.Name(), through)
	}
}

func (w *walk) name(name *ast.Ident) {
	if m := w.memberOf(name); m.node != nil {
		w.read(m, name)
		return
	}
	o := w.info.Uses[name]
	if v, ok := o.(*types.Var); ok && w.def.Variables[v] != nil {
		w.variable(w.def.Variables[v], name)
		return
	}
	if v, ok := o.(*types.Var); ok && slices.Contains(w.def.Params, v) {
		w.param(v)
	}
	switch {
	case wordOf(o) != "":
		w.errorf(diag.MisplacedCall, name, "%s is read by stgen and never run, so it must be called, not used as a value", name.Name)
	case w.reader.definitionOf(o) != nil:
		w.errorf(diag.MisplacedCall, name, "%s is a definition, which is never run; it can only be linked, by a call that is a statement of a state's body, "+
			"or passed to a subtree", name.Name)
	default:
		w.refuseGenerated(name)
	}
}

func (w *walk) param(v *types.Var) {
	if !w.inLiteral && !w.ignored {
		w.needs.params = append(w.needs.params, v)
	}
	if w.deadline {
		w.def.demands[v] |= AFixedTime
	}
	if w.def.passedFor(v) != nil && !w.discarded {
		w.def.demands[v] |= AValue
	}
}

func (w *walk) variable(v *Variable, at *ast.Ident) {
	v.Escapes = v.Escapes || w.mayBeKept
	switch {
	case v.Global:
	case w.global:
		w.errorf(diag.GlobalReadsState, at, "a global starts before any state, so it cannot read %s, the payload of the root state; move this into a state", at.Name)
	default:
		for _, task := range w.tasksBehind[v] {
			w.readTask(task, at, ", which "+at.Name+" comes from")
		}
	}
}

// typeExpression checks the names in a type, if one is written.
func (b *body) typeExpression(e ast.Expr) {
	if e == nil {
		return
	}
	for n := range ast.Preorder(e) {
		if name, ok := n.(*ast.Ident); ok {
			b.refuseGenerated(name)
		}
	}
}

// refuseGenerated refuses a name that stgen declares.
func (b *body) refuseGenerated(name *ast.Ident) {
	if o := b.info.Uses[name]; reach.IsPackageLevel(o) && b.sources.IsGenerated(o) {
		b.errorf(diag.GeneratedName, name, "a definition cannot mention %s, which is generated; name a state with In or Target, and keep a tree in the context", name.Name)
	}
}
