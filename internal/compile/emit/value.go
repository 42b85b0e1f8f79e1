package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/plan"
)

// value is an expression of a definition, as generated code evaluates it: first its steps, then its code.
type value struct {
	steps []step
	code  jen.Code

	pointee jen.Code    // if the code is the address of a variable, that variable
	calls   bool        // the code makes a call, so it cannot be repeated or moved
	needs   *plan.State // the deepest state without which it has no value
	probes  bool        // it tests or scores a node

	ifTrue, ifFalse []identity // the guards that a result of true, or of false, shows to hold
}

// step is a statement, or a guard without which the value is lacking.
type step struct {
	code jen.Code
	test jen.Code // of a guard
	same identity // of a guard that can be repeated or left out
}

// check is a guard that must be tested just where it stands.
func check(test jen.Code) step { return step{test: test} }

func hasGuard(steps []step) bool { return slices.ContainsFunc(steps, step.isGuard) }

// guard is one that need not be tested again once it has been passed.
func guard(test jen.Code) step { return step{test: test, same: identify(test)} }

func statement(code jen.Code) step { return step{code: code} }

// absorb takes over what must happen before a part of the value, and returns that part's code.
func (v *value) absorb(part value) jen.Code {
	v.steps = append(v.steps, part.steps...)
	v.calls, v.probes = v.calls || part.calls, v.probes || part.probes
	v.need(part.needs)
	return part.code
}

// need adds a state that must be active. Those of one expression lie on one path, so the deepest stands for all.
func (v *value) need(s *plan.State) {
	if s != nil && (v.needs == nil || s.ID > v.needs.ID) {
		v.needs = s
	}
}

// hold evaluates the code into a new variable.
func (v *value) hold(name string) {
	v.steps = append(v.steps, statement(jen.Id(name).Op(":=").Add(v.code)))
	v.code, v.calls = jen.Id(name), false
}

// canLack says whether the value can be missing.
func (v *value) canLack() bool { return hasGuard(v.steps) }

func (s step) isGuard() bool { return s.code == nil }

func onlyGuards(steps []step) bool {
	return !slices.ContainsFunc(steps, func(s step) bool { return !s.isGuard() })
}

// without leaves out the guards that are known to hold.
func without(steps []step, known []identity) []step {
	return slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return slices.Contains(known, s.same) })
}

// proven returns the guards among the steps that can be relied on once they have been passed.
func proven(steps []step) []identity {
	var guards []identity
	for _, s := range steps {
		if s.same != (identity{}) {
			guards = append(guards, s.same)
		}
	}
	return guards
}

// conjunction joins guards, each once.
func conjunction(guards []step) jen.Code {
	joined := jen.Null()
	for i, g := range guards {
		if slices.Contains(proven(guards[:i]), g.same) {
			continue
		}
		if i > 0 {
			joined.Op("&&")
		}
		joined.Add(g.test)
	}
	return joined
}

// then returns statements that take the steps and, if every guard holds, run the body.
func then(steps []step, body ...jen.Code) []jen.Code {
	if len(steps) == 0 {
		return body
	}
	if !steps[0].isGuard() {
		return append([]jen.Code{steps[0].code}, then(steps[1:], body...)...)
	}
	end := 1
	for end < len(steps) && steps[end].isGuard() {
		end++
	}
	rest := without(steps[end:], proven(steps[:end]))
	return []jen.Code{jen.If(jen.Parens(conjunction(steps[:end]))).Block(then(rest, body...)...)}
}

// when begins an if. A composite literal needs the parentheses, and gofmt drops them where they are not needed.
func when(condition jen.Code) *jen.Statement { return jen.If(jen.Parens(condition)) }

// assign returns statements that store the value in a place, unless it is lacking.
func (v value) assign(place jen.Code) []jen.Code { return then(v.steps, assign(place, v.code)) }

// returned returns statements that return the value, unless it is lacking.
func (v value) returned() []jen.Code { return then(v.steps, jen.Return(v.code)) }

// thenElse is then, with statements for when a guard fails.
func (r reader) thenElse(steps []step, body, otherwise []jen.Code) []jen.Code {
	switch {
	case len(otherwise) == 0 || len(steps) == 0:
		return then(steps, body...)
	case onlyGuards(steps):
		return []jen.Code{jen.If(jen.Parens(conjunction(steps))).Block(body...).Else().Block(otherwise...)}
	}
	reached := jen.Id(r.block.local("reached"))
	return slices.Concat(
		[]jen.Code{define(reached, r.truth(false))},
		then(steps, append(body, assign(reached, r.truth(true)))...),
		[]jen.Code{when(not(reached)).Block(otherwise...)})
}

// returnWhether is the body of a function that says whether every guard holds.
func (f *file) returnWhether(steps []step) []jen.Code {
	code, always := f.returnIfReached(steps)
	if always {
		return code
	}
	return append(code, jen.Return(f.truth(false)))
}

// returnIfReached returns the last guards as a result, and says whether that return is always reached.
func (f *file) returnIfReached(steps []step) (_ []jen.Code, always bool) {
	last := len(steps)
	for last > 0 && steps[last-1].isGuard() {
		last--
	}
	var result jen.Code = f.truth(true)
	if guards := without(steps[last:], proven(steps[:last])); len(guards) > 0 {
		result = conjunction(guards)
	}
	return then(steps[:last], jen.Return(result)), !hasGuard(steps[:last])
}
