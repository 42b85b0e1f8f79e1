package emit

import (
	"go/ast"
	"strconv"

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
		v.code, v.ifTrue, v.ifFalse = r.abiName("Value").Index(r.builtinName("bool")).Call(v.code), nil, nil
		return v
	case "Target":
		return value{code: r.abiCall("Value", r.runtimeName("StateID").Call(stateName(r.target(e))))}
	case "In":
		return value{code: r.isActive(r.target(e))}
	case "InTag":
		return value{code: r.inTag(r.definition().TagQueries[e])}
	case "TimeInState":
		return value{code: r.coreCall("Since", r.stampAt(r.target(e).Entered)), needs: r.target(e)}
	default: // Err, Elapsed and Now
		return value{code: r.coreCall("Context").Dot(word).Call()}
	}
}

func (r reader) target(e *ast.CallExpr) *plan.State {
	return r.program.State(r.state.Scope.States[r.definition().Targets[e]])
}

// isActive spells a test of whether a state is active.
func (t *tree) isActive(s *plan.State) *jen.Statement {
	if t.in == nil {
		state := t.newBlock().local("state")
		t.in = t.helper("in", "says whether a state is active.",
			jen.Params(jen.Id(state).Id(t.stateType)).Id(t.builtin("bool")),
			jen.Return(t.isIn(t.stateID(jen.Id(state)))))
	}
	return call(t.in, stateName(s))
}

// inTag spells a test of whether any state that has a tag is active.
func (t *tree) inTag(tag string) jen.Code {
	var either jen.Code = t.truth(false)
	for i, s := range t.program.Tree.Tagged(tag) {
		if active := t.isActive(t.program.State(s)); i == 0 {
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
	v, codes := r.inOrder(len(sources), func(r reader, i int) value { return sources[i].lower(r) })
	fields := make([]setting, len(sources))
	for i, s := range sources {
		fields[i] = setting{s.field.Path, codes[i]}
	}
	literal, nested := r.structLiteral(n.Written, fields)
	switch {
	case len(nested) == 0:
		v.code = jen.Parens(address(literal))
	case r.plain:
		// A link's argument that a function literal reads has nowhere to put steps.
		made := value{code: address(literal)}
		r.setNested(&made, r.block.local(nounOf(n.Written)), n.Written, nested)
		v.code = jen.Func().Params().Op("*").Add(r.typeCode(n.Written)).Block(made.returned()...).Call()
	default:
		v.code = literal
		r.setNested(&v, r.block.local(nounOf(n.Written)), n.Written, nested)
	}
	v.code, v.probes = jen.Add(v.code).Dot(method).Call(r.coreCall("Context")), true
	if method == "Score" {
		v.code = r.abiCall("Score", v.code)
	}
	return v
}
