package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/plan"
)

// fieldsMethod declares Fields. It relies on Prepare having found which bindings can lack a value.
func (t *tree) fieldsMethod() jen.Code {
	d := t.newDispatch("step")
	list := func(rows []jen.Code) []jen.Code {
		if len(rows) == 0 {
			return nil
		}
		return []jen.Code{jen.Return(jen.Index().Id(t.abi("Field")).Add(lines(rows)))}
	}
	var own []jen.Code
	for _, name := range []string{"Context", "Params"}[:len(t.program.Tree.Def.Params)] {
		own = append(own, jen.Values(t.fieldRow(name, "", t.own(name))...))
	}
	d.add(jen.Lit(0), list(own)...)
	for _, s := range t.program.Steps {
		d.addStep(s, list(t.fieldRows(s))...)
	}
	return d.declare("Fields", "points to a step's data, for snapshots and traces. Step 0 is the tree's own.", nil, jen.Index().Id(t.abi("Field")), jen.Return(jen.Nil()))
}

func (t *tree) fieldRows(s *plan.Step) (rows []jen.Code) {
	for _, v := range s.Variables {
		rows = append(rows, jen.Values(t.fieldRow(v.Var.Name(), "Variable", t.slot(t.program.Variable(s.State.Scope, v)))...))
	}
	if s.Slot == nil {
		return rows
	}
	held := t.heldFields(s)
	for _, f := range s.Node.Type.Fields {
		role := ""
		switch {
		case plan.IsDelegateOutput(f):
			continue
		case f.Role == node.Output:
			role = "Output"
		case f.Once:
			role = "Once"
		case t.sticky[stickyField{s, f}]:
			role = "Sticky"
		}
		r := t.fieldRow(dotted(f), role, t.field(t.slot(s.Slot), s.Slot.Type, f.Path))
		if held[f] {
			r.add("Held", jen.Id(t.builtin("true")))
		}
		rows = append(rows, jen.Values(r...))
	}
	return rows
}

func (t *tree) fieldRow(name, role string, place jen.Code) (r row) {
	r.add("Name", jen.Lit(name))
	if role != "" {
		r.add("Role", t.abiName(role))
	}
	r.add("Pointer", address(place))
	return r
}
