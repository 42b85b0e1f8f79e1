package emit

import (
	"go/types"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/plan"
)

// provided names the fields that hold an external.
type provided struct {
	value jen.Code
	ok    jen.Code // whether it was given; nil if it is required, or no default can stand in for it
}

func (r reader) external(e *link.External, f *node.Field) value {
	kept := r.providedFor(e)
	v := value{code: kept.value}
	if kept.ok == nil || f.Default == nil {
		return v
	}
	v.code = r.abiName("Either").Index(r.typeCode(f.Var().Type())).Call(kept.ok, kept.value, r.defaultOf(f))
	return v
}

func (t *tree) providedFor(e *link.External) provided {
	if _, known := t.externals[e]; !known {
		kept := provided{value: t.addField(e.Method.Name(), e.Type)}
		if !e.Required && t.defaulted[e] {
			kept.ok = t.addField("has"+e.Method.Name(), types.Typ[types.Bool])
		}
		t.externals[e] = kept
	}
	return t.externals[e]
}

func defaultedExternals(p *plan.Program) map[*link.External]bool {
	defaulted := map[*link.External]bool{}
	for _, s := range p.States {
		if !s.IsRoot() {
			continue
		}
		for _, bindings := range s.Scope.Bindings {
			for _, b := range bindings {
				defaulted[b.External] = defaulted[b.External] || b.Field.Default != nil
			}
		}
	}
	return defaulted
}

// providers declares Provide, if any tree has externals.
func (t *tree) providers() []jen.Code {
	d := t.newDispatch("state")
	for _, s := range keep(t.program.States, (*plan.State).HasExternals) {
		r := d.readerIn(s)
		var body []jen.Code
		for _, e := range s.Scope.Externals {
			body = append(body, r.provide(e)...)
		}
		d.addState(s, body...)
	}
	return d.optional("Provide", "fetches the externals of the tree with the given root.", nil, jen.Id(t.builtin("error")), jen.Return(jen.Nil()))
}

func (r reader) provide(e *link.External) []jen.Code {
	r.block = r.block.inner()
	kept, provider := r.providedFor(e), r.contextMember(e.Method)
	noValue := jen.Return(jen.Id(r.runtime("ErrNoValue")))
	var before, otherwise []jen.Code
	if e.Required {
		otherwise = []jen.Code{noValue}
	} else if e.Fallible || provider.canLack() {
		before = []jen.Code{r.zero(kept.value)}
	}
	store := []jen.Code{assign(kept.value, call(provider.code))}
	if kept.ok != nil {
		before = append(before, assign(kept.ok, r.truth(false)))
		store = append(store, assign(kept.ok, r.wasGiven(kept.value, e.Type)))
	}
	if e.Fallible {
		given, err := jen.Id(r.block.local("given")), jen.Id(r.block.local("err"))
		fetch := define(jen.List(given, err), call(provider.code))
		store[0] = assign(kept.value, given)
		fetched := jen.If(fetch, isNil(err)).Block(store...)
		if e.Required {
			fetched.Else().Block(jen.Return(err))
		}
		store = []jen.Code{fetched}
	}
	if e.Required && isNilable(e.Type) {
		store = append(store, when(isNil(kept.value)).Block(noValue))
	}
	code := slices.Concat(before, r.thenElse(provider.steps, store, otherwise))
	if !onlyGuards(provider.steps) {
		return []jen.Code{jen.Null().Block(code...)} // the next external has the same locals
	}
	return code
}

func (f *file) wasGiven(external jen.Code, t types.Type) jen.Code {
	if isNilable(t) {
		return notNil(external)
	}
	return f.truth(true)
}

func isNilable(t types.Type) bool {
	return types.AssignableTo(types.Typ[types.UntypedNil], t)
}
