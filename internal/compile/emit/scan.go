package emit

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/plan"
)

// scan tries the OnTick or the event transitions of one state.
type scan struct {
	reader
	pass  *pass
	flags map[*plan.State]string // what says that a state's transition is already there, if one may be
}

func (s scan) transitions(list []*plan.Transition) (code []jen.Code) {
	for _, tr := range list {
		tried, certain := s.transition(tr)
		if code = append(append(code, jen.Comment(oneLine(describe(tr)))), tried...); certain {
			s.pass.returnsAt(s.state)
			break
		}
	}
	return code
}

func (s scan) transition(tr *plan.Transition) (code []jen.Code, certain bool) {
	steps := s.conditions(tr)
	taking, take := s.take(tr)

	var restart, there []jen.Code
	if tr.For != nil {
		restart = []jen.Code{set(s.stamp(tr.Stamp), "0")}
	}
	if tr.MayBeThere() && tr.HidesAny() {
		code = s.declareFlag(tr)
		there = []jen.Code{set(s.flags[s.state], s.builtin("true"))}
	} else if tr.MayBeThere() {
		steps = append(steps, guard("!("+s.pass.within(tr.To)+")"))
	}
	if tr.For == nil && there == nil {
		return attempt(append(steps, taking...), take)
	}

	var span value
	if tr.For != nil {
		span = s.delay(tr, tr.For)
		span.steps = append(span.steps, step{guard: s.core("Held", "&"+s.stamp(tr.Stamp), span.text), calls: true})
	}
	body := then(append(span.steps, taking...), take...)
	if there != nil {
		body = []jen.Code{when(s.pass.within(tr.To)).Block(append(there, restart...)...).Else().Block(body...)}
	}
	return append(code, s.thenElse(steps, body, restart)...), false
}

// conditions returns the steps by which a transition triggers.
func (s scan) conditions(tr *plan.Transition) (steps []step) {
	if flag := s.flags[s.state]; flag != "" {
		steps = append(steps, guard("!"+flag))
	}
	if tr.Trigger.IsEvent() {
		steps = append(steps, s.listensFor(tr)...)
	}
	if tr.After != nil {
		steps = append(steps, guard(s.stamp(tr.Stamp)+" == 0"))
	}
	return append(steps, s.allHold(tr.If)...)
}

// allHold returns the steps by which conditions hold, in the middle of a fast tick.
func (r reader) allHold(conditions []*plan.Condition) (steps []step) {
	probes := false
	for i, c := range conditions {
		v := r.condition(c)
		if i > 0 {
			// Joined by &&, two conditions could look to go vet like a mistake in one.
			steps = append(steps, statement(jen.Null()))
		}
		steps, probes = append(steps, v.steps...), probes || v.probes
	}
	if probes && !conditions[0].Selecting {
		steps = slices.Insert(steps, 0, statement(jen.Id(r.core("Conditions"))))
	}
	return steps
}

// declareFlag makes the state's flag, unless it has one: a local, or a field if later passes need it.
func (s scan) declareFlag(tr *plan.Transition) []jen.Code {
	if s.flags[s.state] != "" {
		return nil
	}
	if slices.ContainsFunc(s.state.Transitions, func(other *plan.Transition) bool { return other.Trigger == def.OnTick && other.Priority < tr.Priority }) {
		s.flags[s.state] = s.addField("thereFrom"+load.Raise(s.state.Name), types.Typ[types.Bool])
		return []jen.Code{set(s.flags[s.state], s.builtin("false"))}
	}
	s.flags[s.state] = s.block.local("there")
	return []jen.Code{jen.Id(s.flags[s.state]).Op(":=").Id(s.builtin("false"))}
}

// delay reads a transition's duration, with no guards: it is zero if it has no value.
func (r reader) delay(tr *plan.Transition, e ast.Expr) value {
	v := r.read(e)
	if len(v.steps) == 0 && !v.probes {
		return v
	}
	name := r.block.local("delay")
	return value{text: name, steps: []step{
		statement(jen.Id(r.core("Conditions"))),
		statement(jen.List(jen.Id(name), jen.Id("_")).Op(":=").Id(call(r.member("Delay"), strconv.Itoa(tr.ID)))),
	}}
}
