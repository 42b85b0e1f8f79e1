package emit

import (
	"go/types"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/plan"
)

// eventMethods declares the tick for a lone event on a path with no OnTick transition, if the tree can have one.
func (t *tree) eventMethods() []jen.Code {
	scans := t.program.EventScans()
	if len(scans) == 0 {
		return nil
	}
	b := t.newBlock()
	leaf := b.local("leaf")
	var passes []jen.Code
	for _, tried := range scans {
		p := t.newPass("dispatch", leaf)
		p.count = func(s *plan.State) int { return len(tried[s]) }
		p.up = func(r reader) []jen.Code { return scan{reader: r, pass: p}.transitions(tried[r.state]) }
		passes = append(passes, p.run(b)...)
	}
	dt, status := b.local("dt"), jen.Id(t.runtime("Status"))
	return []jen.Code{
		t.method("tickWithEvent", "dispatches a lone event itself, and has the engine run any other tick that is not fast.",
			jen.Params(jen.Id(dt).Id(t.time("Duration"))).Add(status),
			jen.If(jen.Id(leaf).Op(":=").Id(t.core("BeginEvent", "&"+t.tables, t.self, dt)), jen.Id(leaf+" != 0")).Block(
				jen.Id(call(t.member("dispatch"), call(t.stateType, leaf))),
				jen.Id(t.core("EndEvent"))),
			jen.Return(jen.Id(t.core("Status")))),
		t.method("dispatch", "takes the transition that a lone event leads to.",
			jen.Params(jen.Id(leaf).Id(t.stateType)).Add(status), append(passes, jen.Return(jen.Id(t.core("Settle", t.self))))...),
	}
}

// listensFor returns the guards by which the triggering event is one that a transition listens for.
func (t *tree) listensFor(tr *plan.Transition) (steps []step) {
	if tr.Trigger == def.OnEvent {
		steps = append(steps, t.brings(tr.Event))
	}
	if tr.Tag != "" {
		steps = append(steps, guard(t.core("Tagged", strconv.Quote(tr.Tag))))
	}
	return steps
}

// brings is a guard that there is a triggering event of the given type.
func (t *tree) brings(payload types.Type) step {
	return guard(call(t.abi("Brings")+"["+t.typeName(payload)+"]", "&"+t.member(t.coreField)))
}
