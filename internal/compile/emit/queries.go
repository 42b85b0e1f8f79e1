package emit

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/plan"
)

// expressions declares the twin's methods that evaluate the expressions of states and transitions.
func (t *tree) expressions() []jen.Code {
	return slices.Concat([]jen.Code{t.testMethod()}, t.doMethod(), t.causeMethod(), t.delayMethod(), t.timeMethod(), t.utilityMethod(),
		t.durationMethod("Cooldown", true, func(s *def.State) ast.Expr { return s.Cooldown }),
		t.durationMethod("TickEvery", false, func(s *def.State) ast.Expr { return s.TickEvery }))
}

func (t *tree) testMethod() jen.Code {
	d := t.newDispatch("condition")
	for _, c := range t.program.Conditions {
		code, _ := t.returnIfReached(d.readerIn(c.State).condition(c).steps)
		d.add(t.ids.condition(c), code...)
	}
	return d.declare("Test", "evaluates a condition, which is false if it has no value.", nil,
		jen.Id(t.builtin("bool")), jen.Return(jen.Id(t.builtin("false"))))
}

func (t *tree) doMethod() []jen.Code {
	d := t.newDispatch("transition")
	for _, tr := range t.program.Transitions {
		if tr.Do == nil {
			continue
		}
		arguments := []jen.Code{t.coreCall("Context")}
		if tr.Trigger == def.OnEvent {
			arguments = append(arguments, t.trigger(tr.Event, tr.After == nil))
		}
		action := d.readerIn(tr.From).action(tr)
		d.addTransition(tr, then(action.steps, call(action.code, arguments...))...)
	}
	return d.optional("Do", "runs a transition's Do.", nil, nil)
}

// action reads a transition's Do. A function literal becomes a method, which needs no closure.
func (r reader) action(tr *plan.Transition) value {
	literal, ok := ast.Unparen(tr.Do).(*ast.FuncLit)
	if !ok {
		v := r.read(tr.Do)
		switch tr.Do.(type) {
		case *ast.UnaryExpr, *ast.StarExpr:
			v.code = jen.Parens(v.code)
		}
		return v
	}
	r.plain = true
	var body []jen.Code
	for _, s := range literal.Body.List {
		body = append(body, r.lower(s).code)
	}
	doc := "is the Do of " + describe(tr) + " in " + tr.From.Path + "."
	return value{code: r.helper("do"+transitionName(tr), oneLine(doc), r.lower(literal.Type.Params).code, body...)}
}

// store returns statements that put an expression, which may be nil, in a named result.
func (r reader) store(result string, e ast.Expr) []jen.Code {
	if e == nil {
		return nil
	}
	return r.read(e).assign(jen.Id(result))
}

func (t *tree) delayMethod() []jen.Code {
	d := t.newDispatch("transition")
	delay, jitter := d.block.local("delay"), d.block.local("jitter")
	for _, tr := range t.program.Transitions {
		r := d.readerIn(tr.From)
		d.addTransition(tr, append(r.store(delay, cmp.Or(tr.Timeout, tr.Period, tr.After, tr.For)), r.store(jitter, tr.Jitter)...)...)
	}
	return d.optional("Delay", "evaluates a transition's OnTimeout, After or For, and its Jitter.", nil,
		jen.Params(jen.Id(delay), jen.Id(jitter).Id(t.time("Duration"))), jen.Return(jen.Id(delay), jen.Id(jitter)))
}

func (t *tree) timeMethod() []jen.Code {
	d := t.newDispatch("transition")
	for _, tr := range t.program.Transitions {
		if tr.Time != nil {
			d.addTransition(tr, d.readerIn(tr.From).read(tr.Time).returned()...)
		}
	}
	return d.optional("Time", "evaluates a transition's OnTime.", nil, jen.Id(t.time("Time")), jen.Return(jen.Id(t.time("Time")).Values()))
}

func (t *tree) causeMethod() []jen.Code {
	d := t.newDispatch("transition")
	for _, tr := range t.program.Transitions {
		if tr.Cause != nil {
			d.addTransition(tr, d.readerIn(tr.From).read(tr.Cause).returned()...)
		}
	}
	return d.optional("Cause", "evaluates the cause that a FailTreeWith names.", nil, jen.Id(t.builtin("error")), jen.Return(jen.Id(t.builtin("nil"))))
}

func (t *tree) utilityMethod() []jen.Code {
	d := t.newDispatch("state")
	weight, score := d.block.local("weight"), d.block.local("score")
	for _, s := range t.program.States {
		r := d.readerIn(s).whileSelecting()
		d.addState(s, append(r.store(weight, s.Def.Weight), r.store(score, s.Def.Score)...)...)
	}
	return d.optional("Utility", "evaluates a state's Utility.", nil,
		jen.Params(jen.Id(weight), jen.Id(score).Id(t.builtin("float64"))), jen.Return(jen.Id(weight), jen.Id(score)))
}

func (t *tree) durationMethod(name string, selecting bool, of func(*def.State) ast.Expr) []jen.Code {
	d := t.newDispatch("state")
	for _, s := range t.program.States {
		if e := of(s.Def); e != nil {
			r := d.readerIn(s)
			r.selecting = selecting
			d.addState(s, r.read(e).returned()...)
		}
	}
	return d.optional(name, "evaluates a state's "+name+".", nil, jen.Id(t.time("Duration")), jen.Return(jen.Lit(0)))
}
