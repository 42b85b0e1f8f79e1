package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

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
	fast   []jen.Code // the same for the fast tick, which spells a short one out
	probes bool
}

// copying is some assignments that have the same guards.
type copying struct {
	steps  []step
	sets   []jen.Code
	places []target
}

// target is a field that is being bound.
type target struct {
	code     jen.Code
	context  jen.Code // the tree's own context, if that is a pointer and is what the field is bound to
	required bool     // its task fails if it has no value
}

// stepReader reads the bindings or the initialiser of a step.
func (t *tree) stepReader(s *plan.Step, b *block) reader {
	r := t.reader(s.State, b)
	r.inGlobal, r.selecting = s.Global, s.Kind == plan.EnterCondition
	return r
}

// copyings lowers sources into the fields of the node in a variable, and merges neighbours that have the same guards.
func (r reader) copyings(s *plan.Step, variable jen.Code, sources []fieldSource) (all []*copying, probes bool) {
	owner := s.Node.Written
	if s.Slot != nil {
		owner = s.Slot.Type
	}
	for _, source := range sources {
		f, v := source.field, r.checked(source.lower(r))
		to := target{code: r.field(variable, owner, f.Path), required: s.Kind == plan.Task && f.Role == node.Input && !f.Optional}
		if source.isContext && isPointer(f.Var().Type()) {
			to.context = v.code
		}
		r.sticky[stickyField{s, f}], probes = r.canComeAndGo(v.steps), probes || v.probes
		if n := len(all); n == 0 || !sameGuards(all[n-1].steps, v.steps) {
			all = append(all, &copying{steps: v.steps})
		}
		last := all[len(all)-1]
		last.sets, last.places = append(last.sets, assign(to.code, v.code)), append(last.places, to)
	}
	return all, probes
}

// quickly is the assignments for a node that has been bound before. The context is there still, unless the node has
// overwritten it, and to compare a pointer costs less than to store one.
func (c *copying) quickly() []jen.Code {
	sets := slices.Clone(c.sets)
	for i, p := range c.places {
		if p.context != nil {
			sets[i] = when(jen.Add(p.code).Op("!=").Add(p.context)).Block(sets[i])
		}
	}
	return sets
}

// canComeAndGo says whether a value can be there at one time in a run and lacking at another. The context cannot.
func (t *tree) canComeAndGo(steps []step) bool {
	return hasGuard(steps) && hasGuard(without(steps, []identity{identify(notNil(t.own("Context")))}))
}

func sameGuards(a, b []step) bool {
	return onlyGuards(a) && onlyGuards(b) && slices.EqualFunc(a, b, func(a, b step) bool { return a.same == b.same && a.same != identity{} })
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
	var body, fast []jen.Code
	fields, hasLocals := 0, false
	for _, c := range all {
		body, fast = append(body, then(c.steps, c.sets...)...), append(fast, then(c.steps, c.quickly()...)...)
		fields, hasLocals = fields+len(c.sets), hasLocals || !onlyGuards(c.steps)
	}
	if fields > 1 || hasLocals {
		doc := "copies the bindings of " + s.Key + " in " + s.State.Path + "."
		body = []jen.Code{t.helper("bind"+stepName(s), oneLine(doc), jen.Params(), body...).Call()}
	}
	const short = 4
	if fields > short || hasLocals {
		fast = body
	}
	t.bindings[s] = binding{body, fast, probes}
	return t.bindings[s]
}
