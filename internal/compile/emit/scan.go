package emit

import (
	"go/types"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/plan"
)

// scan tests the OnTick transitions of one state.
type scan struct {
	reader
	pass  *pass
	flags map[*plan.State]string // what says that a state's transition is already there, if one may be
}

func (s scan) transitions(priority int8) (code []jen.Code) {
	for _, tr := range s.state.TickTransitions(priority) {
		code = append(code, jen.Comment(oneLine(describe(tr))))
		code = append(code, s.transition(tr)...)
	}
	return code
}

func (s scan) transition(tr *plan.Transition) (code []jen.Code) {
	steps := s.conditions(tr)
	offer := s.core("Offer", s.self, strconv.Itoa(tr.ID))
	won := jen.Return(jen.Id(s.core("Status")))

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
		return append(code, then(append(steps, step{guard: offer, calls: true}), won)...)
	}

	var span value
	if tr.For != nil {
		if span = s.read(tr.For); len(span.steps) > 0 || span.probes {
			span = value{text: s.block.local("span")}
			span.steps = []step{statement(jen.List(jen.Id(span.text), jen.Id("_")).Op(":=").Id(call(s.member("Delay"), strconv.Itoa(tr.ID))))}
		}
		span.steps = append(span.steps, step{guard: s.core("Held", "&"+s.stamp(tr.Stamp), span.text), calls: true})
	}
	body := then(append(span.steps, step{guard: offer, calls: true}), won)
	if there != nil {
		body = []jen.Code{when(s.pass.within(tr.To)).Block(append(there, restart...)...).Else().Block(body...)}
	}
	return append(code, s.thenElse(steps, body, restart)...)
}

// conditions returns the steps by which a transition triggers.
func (s scan) conditions(tr *plan.Transition) (steps []step) {
	if flag := s.flags[s.state]; flag != "" {
		steps = append(steps, guard("!"+flag))
	}
	if tr.After != nil {
		steps = append(steps, guard("!"+s.stamp(tr.Stamp)+".IsSet()"))
	}
	probes := false
	for i, c := range tr.If {
		v := s.condition(c)
		if i > 0 {
			// Joined by &&, two conditions could look to go vet like a mistake in one.
			steps = append(steps, statement(jen.Null()))
		}
		steps, probes = append(steps, v.steps...), probes || v.probes
	}
	if probes {
		steps = slices.Insert(steps, 0, statement(jen.Id(s.core("Conditions"))))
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
