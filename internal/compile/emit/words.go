package emit

import (
	"go/ast"
	"go/types"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/plan"
)

// word lowers a call of annotations that stands in an expression.
func (r reader) word(e *ast.CallExpr) value {
	switch word := def.Word(r.info(), e); word {
	case "Test", "Score":
		return r.effect(e, func(r reader) value { return r.probe(r.definition().Probes[e], word) })
	case "Forced":
		// The call keeps it from being a constant, as it was not one in the definition.
		v := r.lower(e.Args[0])
		v.text, v.ifTrue, v.ifFalse = call(r.abi("Value")+"["+r.builtin("bool")+"]", v.text), nil, nil
		return v
	case "Target":
		return value{text: call(r.abi("Value"), call(r.runtime("StateID"), r.target(e).Const))}
	case "In":
		return value{text: r.isActive(r.target(e))}
	case "InTag":
		return value{text: r.inTag(r.definition().TagQueries[e])}
	case "TimeInState":
		return value{text: r.core("Since", r.stamp(r.target(e).Entered)), needs: r.target(e)}
	default: // Err, Elapsed and Now
		return value{text: call(r.core("Context") + "." + word)}
	}
}

func (r reader) target(e *ast.CallExpr) *plan.State {
	return r.program.State(r.state.Scope.States[r.definition().Targets[e]])
}

// isActive spells a test of whether a state is active.
func (t *tree) isActive(s *plan.State) string {
	if t.in == "" {
		state := t.newBlock().local("state")
		t.in = t.helper("in", "says whether a state is active.",
			jen.Params(jen.Id(state).Id(t.stateType)).Id(t.builtin("bool")),
			jen.Return(jen.Id(t.core("In", "&"+t.tables, call(t.abi("StateID"), state)))))
	}
	return call(t.in, s.Const)
}

// inTag spells a test of whether any state that has a tag is active.
func (t *tree) inTag(tag string) string {
	var either jen.Code = t.truth(false)
	for i, s := range t.program.Tree.Tagged(tag) {
		if active := jen.Id(t.isActive(t.program.State(s))); i == 0 {
			either = active
		} else {
			either = jen.Add(either).Op("||").Line().Add(active)
		}
	}
	return call(t.helper("inTag", "says whether a state that has the tag "+strconv.QuoteToASCII(tag)+" is active.",
		jen.Params().Id(t.builtin("bool")), jen.Return(either)))
}

// probe makes a fresh condition or consideration, and calls its method.
func (r reader) probe(n *def.Node, method string) value {
	sources := r.sourcesOf(n)
	v, texts := r.inOrder(len(sources), func(r reader, i int) value { return sources[i].lower(r) })
	fields := make([]setting, len(sources))
	for i, s := range sources {
		fields[i] = setting{s.field.Path, texts[i]}
	}
	literal, nested := r.structLiteral(n.Written, fields)
	receiver := "(&" + literal + ")"
	if len(nested) > 0 && r.plain {
		// A link's argument that a function literal reads has nowhere to put steps.
		name := r.block.local(nounOf(n.Written))
		receiver = "func() *" + r.typeName(n.Written) + " {" + name + " := &" + literal + "\n"
		for _, s := range nested {
			receiver += name + r.field(n.Written, s.path) + " = " + s.text + "\n"
		}
		receiver += "return " + name + "}()"
	} else if len(nested) > 0 {
		v.text = literal
		v.hold(r.block.local(nounOf(n.Written)))
		receiver = v.text
		for _, s := range nested {
			v.steps = append(v.steps, statement(set(receiver+r.field(n.Written, s.path), s.text)))
		}
	}
	v.text, v.probes = call(receiver+"."+method, r.core("Context")), true
	if method == "Score" {
		v.text = call(r.abi("Score"), v.text)
	}
	return v
}

// setting gives a field of a struct its value.
type setting struct {
	path []*types.Var
	text string
}

// structLiteral spells a literal with the given fields, and returns those of embedded structs, which it cannot set:
// their types may be out of reach.
func (f *file) structLiteral(t types.Type, fields []setting) (literal string, nested []setting) {
	var elements []string
	for _, s := range fields {
		if len(s.path) == 1 {
			elements = append(elements, s.path[0].Name()+": "+s.text)
		} else {
			nested = append(nested, s)
		}
	}
	const longest = 90
	if list := strings.Join(elements, ", "); len(list) <= longest {
		return f.typeName(t) + "{" + list + "}", nested
	}
	return f.typeName(t) + "{\n" + strings.Join(elements, ",\n") + ",\n}", nested
}
