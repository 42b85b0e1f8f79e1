package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/plan"
)

// fresh returns what starts a node's data: a literal with what is fixed, and the sources that it leaves over.
func (r reader) fresh(s *plan.Step) (literal jen.Code, rest []fieldSource) {
	var fields []setting
	for _, source := range r.sourcesOf(s.Node) {
		f := source.field
		if source.fixed && (!f.Once || !source.bound) && len(f.Path) == 1 && len(r.sample(s, source).steps) == 0 {
			fields = append(fields, setting{f.Path, source.lower(r).code})
			continue
		}
		if f.Default != nil && source.bound && r.sample(s, source).canLack() {
			if len(f.Path) == 1 {
				fields = append(fields, setting{f.Path, r.defaultOf(f)})
			} else {
				rest = append(rest, r.defaultSource(f))
			}
		}
		rest = append(rest, source)
	}
	literal, _ = r.structLiteral(s.Node.Written, fields)
	return literal, rest
}

// sample lowers a field's source aside, to see what steps it has.
func (r reader) sample(s *plan.Step, source fieldSource) *value {
	return new(r.checked(source.lower(r.stepReader(s, r.newBlock()))))
}

// preparation is a method that gives a step fresh data, for Prepare and the routes to share.
type preparation struct {
	call     jen.Code
	fallible bool
}

func (t *tree) preparationOf(s *plan.Step) preparation {
	if _, known := t.preparations[s]; !known {
		code, fallible := t.stepReader(s, t.newBlock()).prepare(s)
		signature := jen.Params()
		if fallible {
			signature.Id(t.builtin("bool"))
		}
		doc := oneLine("gives fresh data to " + s.Key + " in " + s.State.Path + ".")
		t.preparations[s] = preparation{call(t.helper("prepare"+stepName(s), doc, signature, code...)), fallible}
	}
	return t.preparations[s]
}

// prepare returns the statements that give a step fresh data. If they are fallible, they end by returning whether
// every required input has a value.
func (r reader) prepare(s *plan.Step) (_ []jen.Code, fallible bool) {
	if s.Node == nil {
		return r.setVariables(s), false
	}
	slot := r.slot(s.Slot)
	literal, rest := r.fresh(s)
	body := []jen.Code{assign(slot, r.inSlot(s, literal))}
	for i, f := range s.Node.Type.Fields {
		if plan.IsDelegateOutput(f) {
			id := r.program.DelegateID(plan.Delegate{Step: s, Field: i})
			body = append(body, assign(r.field(slot, s.Slot.Type, f.Path), r.abiCall("Delegate", r.receiverName(), r.ids.delegate(id))))
		}
	}
	e := entry{reader: r}
	for len(rest) > 0 {
		once := func(s fieldSource) bool { return s.field.Once && s.bound }
		n := 1
		for !once(rest[0]) && n < len(rest) && !once(rest[n]) {
			n++
		}
		all, _ := r.copyings(s, slot, rest[:n])
		for _, c := range all {
			body = append(body, e.copy(c, once(rest[0]))...)
		}
		rest = rest[n:]
	}
	if e.complete == "" {
		return body, false
	}
	return slices.Concat([]jen.Code{jen.Id(e.complete).Op(":=").Id(r.builtin("true"))}, body, []jen.Code{jen.Return(jen.Id(e.complete))}), true
}

// entry copies bindings for the first time. A snapshot that is being restored may hold what they cannot give again.
type entry struct {
	reader
	complete string // the variable that says whether every required input has a value, once one is needed
}

func (e *entry) copy(c *copying, once bool) []jen.Code {
	recall := func(p target) jen.Code { return e.coreCall("Recall", address(p.code)) }
	var otherwise []jen.Code
	recalls, failed := !once && e.canComeAndGo(c.steps), false
	for _, p := range c.places {
		switch {
		case recalls && p.required:
			otherwise = append(otherwise, when(not(recall(p))).Block(e.incomplete()))
		case recalls:
			otherwise = append(otherwise, recall(p))
		case p.required && hasGuard(c.steps) && !failed:
			otherwise, failed = append(otherwise, e.incomplete()), true
		}
	}
	code := e.thenElse(c.steps, c.sets, otherwise)
	if once {
		return []jen.Code{when(not(recall(c.places[0]))).Block(code...)}
	}
	return code
}

func (e *entry) incomplete() jen.Code {
	if e.complete == "" {
		e.complete = e.block.local("complete")
	}
	return assign(jen.Id(e.complete), e.truth(false))
}
