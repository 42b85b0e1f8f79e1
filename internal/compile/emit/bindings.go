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
