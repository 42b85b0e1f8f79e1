package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/plan"
)

// stickyField is a field of a step whose binding can lack a value.
type stickyField struct {
	step  *plan.Step
	field *node.Field
}

// binding is what copies a node's live bindings.
type binding struct {
	code   []jen.Code
	probes bool
}

// copying is some assignments that have the same guards.
type copying struct {
	steps  []step
	sets   []jen.Code
	places []place
}

// place is a field that is being bound.
type place struct {
	text     string
	required bool // its task fails if it has no value
}

// stepReader reads the bindings or the initialiser of a step.
func (t *tree) stepReader(s *plan.Step, b *block) reader {
	r := t.reader(s.State, b)
	r.inGlobal, r.selecting = s.Global, s.Kind == plan.EnterCondition
	return r
}

// copyings lowers sources into the fields of the node in a variable, and merges neighbours that have the same guards.
func (r reader) copyings(s *plan.Step, variable string, sources []fieldSource) (all []*copying, probes bool) {
	owner := s.Node.Written
	if s.Slot != nil {
		owner = s.Slot.Type
	}
	for _, source := range sources {
		f, v := source.field, r.checked(source.lower(r))
		to := place{variable + r.field(owner, f.Path), s.Kind == plan.Task && f.Role == node.Input && !f.Optional}
		r.sticky[stickyField{s, f}], probes = v.canLack(), probes || v.probes
		if n := len(all); n == 0 || !sameGuards(all[n-1].steps, v.steps) {
			all = append(all, &copying{steps: v.steps})
		}
		last := all[len(all)-1]
		last.sets, last.places = append(last.sets, set(to.text, v.text)), append(last.places, to)
	}
	return all, probes
}

func sameGuards(a, b []step) bool {
	return onlyGuards(a) && onlyGuards(b) && conjunction(a) == conjunction(b)
}

func (s fieldSource) isLive() bool { return !s.fixed && !s.field.Once }

func keep[T any](list []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !wanted(item) })
}

// bind returns what copies a node's live bindings, if it has any.
func (t *tree) bind(s *plan.Step) binding {
	if _, known := t.bindings[s]; known {
		return t.bindings[s]
	}
	r := t.stepReader(s, t.newBlock())
	all, probes := r.copyings(s, t.slot(s.Slot), keep(r.sourcesOf(s.Node), fieldSource.isLive))
	var body []jen.Code
	for _, c := range all {
		body = append(body, then(c.steps, c.sets...)...)
	}
	if len(all) > 1 || len(all) == 1 && (len(all[0].steps) > 0 || len(body) > 1) {
		doc := "copies the bindings of " + s.Key + " in " + s.State.Path + "."
		body = []jen.Code{jen.Id(call(t.helper("bind"+load.Raise(nounOf(s.Node.Written)), oneLine(doc), jen.Params(), body...)))}
	}
	t.bindings[s] = binding{body, probes}
	return t.bindings[s]
}

// fresh returns what starts a node's data: a literal with what is fixed, and the sources that it leaves over.
func (r reader) fresh(s *plan.Step) (literal string, rest []fieldSource) {
	var fields []setting
	for _, source := range r.sourcesOf(s.Node) {
		f := source.field
		if inLiteral := source.fixed && !(f.Once && source.bound) && len(f.Path) == 1; inLiteral {
			fields = append(fields, setting{f.Path, source.lower(r).text})
			continue
		}
		if f.Default != nil && source.bound && r.keepsDefault(s, source) {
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

// keepsDefault says whether a field's binding can leave it as its default.
func (r reader) keepsDefault(s *plan.Step, source fieldSource) bool {
	v := r.checked(source.lower(r.stepReader(s, r.newBlock())))
	return v.canLack()
}

// prepare returns the statements that give a node fresh data. They return false if a required input has no value.
func (r reader) prepare(s *plan.Step) []jen.Code {
	slot := r.slot(s.Slot)
	literal, rest := r.fresh(s)
	body := []jen.Code{set(slot, r.inSlot(s, literal))}
	for i, f := range s.Node.Type.Fields {
		if plan.IsDelegateOutput(f) {
			id := r.program.DelegateID(plan.Delegate{Step: s, Field: i})
			body = append(body, jen.Id(slot+r.field(s.Slot.Type, f.Path)).Op("=").Id(r.abi("Delegate")).Call(jen.Id(r.self), jen.Lit(id)))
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
		return body
	}
	return slices.Concat([]jen.Code{jen.Id(e.complete).Op(":=").Id(r.builtin("true"))}, body, []jen.Code{jen.Return(jen.Id(e.complete))})
}

// entry copies bindings for the first time. A snapshot that is being restored may hold what they cannot give again.
type entry struct {
	reader
	complete string // the variable that says whether every required input has a value, once one is needed
}

func (e *entry) copy(c *copying, once bool) []jen.Code {
	recall := func(p place) string { return e.core("Recall", "&"+p.text) }
	var otherwise []jen.Code
	for _, p := range c.places {
		switch {
		case !slices.ContainsFunc(c.steps, step.isGuard):
		case p.required && once:
			otherwise = append(otherwise, e.incomplete())
		case p.required:
			otherwise = append(otherwise, when("!"+recall(p)).Block(e.incomplete()))
		case !once:
			otherwise = append(otherwise, jen.Id(recall(p)))
		}
	}
	code := e.thenElse(c.steps, c.sets, otherwise)
	if once {
		return []jen.Code{when("!" + recall(c.places[0])).Block(code...)}
	}
	return code
}

func (e *entry) incomplete() jen.Code {
	if e.complete == "" {
		e.complete = e.block.local("complete")
	}
	return set(e.complete, e.builtin("false"))
}

// thenElse is then, with statements for when a guard fails.
func (r reader) thenElse(steps []step, body, otherwise []jen.Code) []jen.Code {
	switch {
	case len(otherwise) == 0 || len(steps) == 0:
		return then(steps, body...)
	case onlyGuards(steps):
		return []jen.Code{when(conjunction(steps)).Block(body...).Else().Block(otherwise...)}
	}
	reached := r.block.local("reached")
	return slices.Concat(
		[]jen.Code{jen.Id(reached).Op(":=").Id(r.builtin("false"))},
		then(steps, append(body, set(reached, r.builtin("true")))...),
		[]jen.Code{when("!" + reached).Block(otherwise...)})
}
