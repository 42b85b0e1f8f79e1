package emit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/plan"
)

func (r reader) binary(e *ast.BinaryExpr) value {
	switch {
	case r.plain:
	case e.Op == token.LAND || e.Op == token.LOR:
		return r.shortCircuit(e)
	case r.info().Types[e.Y].IsNil():
		// The user's own test for nil spares a guard.
		v := r.lower(e.X)
		var facts []identity
		if !v.calls {
			facts = []identity{identify(notNil(v.code))}
		}
		v.code, v.pointee = jen.Add(v.code).Op(e.Op.String()).Nil(), nil
		if v.ifTrue = facts; e.Op == token.EQL {
			v.ifTrue, v.ifFalse = nil, facts
		}
		return v
	}
	return r.splice(e)
}

// shortCircuit lowers && and ||, whose right side must not be evaluated, or found lacking, unless it is reached.
func (r reader) shortCircuit(e *ast.BinaryExpr) value {
	ordered := r.ordered
	r.ordered = false
	left, right := r.lower(e.X), r.lower(e.Y)
	var v value
	reached, skipped, known := so, not, left.ifTrue
	if e.Op == token.LAND {
		v.ifTrue = slices.Concat(left.ifTrue, right.ifTrue)
	} else {
		reached, skipped, known = not, so, left.ifFalse
		v.ifFalse = slices.Concat(left.ifFalse, right.ifFalse)
	}
	later := without(right.steps, slices.Concat(known, proven(left.steps)))
	right.steps = nil
	v.code = v.absorb(left)
	v.absorb(right)
	if len(later) == 0 {
		v.code = jen.Add(v.code).Op(e.Op.String()).Add(right.code)
		if ordered && v.calls {
			r.holdBool(&v, e)
		}
		return v
	}

	r.holdBool(&v, e)
	finish := []jen.Code{assign(v.code, right.code)}
	if !slices.ContainsFunc(later, step.isGuard) {
		v.steps = append(v.steps, statement(when(reached(v.code)).Block(then(later, finish...)...)))
		return v
	}
	ok, settled := jen.Id(r.block.local("ok")), skipped(v.code)
	if hasOwnBoolType(r.info().TypeOf(e)) { // ok may be joined to other guards
		settled = r.builtinName("bool").Call(settled)
	}
	v.steps = append(v.steps,
		statement(define(ok, settled)),
		statement(when(not(ok)).Block(then(later, append(finish, assign(ok, r.truth(true)))...)...)),
		guard(ok))
	return v
}

// so is the opposite of not.
func so(test jen.Code) *jen.Statement { return jen.Add(test) }

func hasOwnBoolType(t types.Type) bool {
	return !types.Identical(types.Default(t), types.Typ[types.Bool])
}

// holdBool puts a truth value in a variable of the type that e has.
func (r reader) holdBool(v *value, e ast.Expr) {
	if t := r.info().TypeOf(e); hasOwnBoolType(t) {
		v.code = r.convert(t, v.code)
	}
	v.hold(r.block.local("holds"))
}

// condition lowers a condition to steps alone: it holds if every guard does.
func (r reader) condition(c *plan.Condition) value {
	r.selecting = c.Selecting
	r.event = &eventParameter{variable: c.Event}
	var v value
	r.about(c.Value).conjuncts(&v, c.Value)
	v.steps = append(r.event.steps, v.steps...)
	return r.checked(v)
}

// conjuncts adds the operands of && as guards: to be false and to have no value come to the same there.
func (r reader) conjuncts(all *value, e ast.Expr) {
	binary, _ := ast.Unparen(e).(*ast.BinaryExpr)
	if binary != nil && binary.Op == token.LAND {
		r.conjuncts(all, binary.X)
		r.conjuncts(all, binary.Y)
		return
	}
	v := r.lower(ast.Unparen(e))
	if binary != nil && binary.Op == token.LOR {
		v.code = jen.Parens(v.code)
	}
	last := check
	if !v.calls {
		last = guard
	}
	v.steps = append(without(v.steps, proven(all.steps)), last(v.code))
	all.absorb(v)
}
