package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/plan"
)

// ids are the constants that stand for a tree's ids, each list in their order. They are named by path, so that an edit
// of one state changes only that state's part of the output.
type ids struct {
	steps, transitions, conditions, listeners, delegates []string
}

func (x *ids) step(s *plan.Step) *jen.Statement { return jen.Id(x.steps[s.ID-1]) }

func (x *ids) transition(t *plan.Transition) *jen.Statement { return jen.Id(x.transitions[t.ID-1]) }

func (x *ids) condition(c *plan.Condition) *jen.Statement { return jen.Id(x.conditions[c.ID-1]) }

func (x *ids) listener(l *plan.Listener) *jen.Statement { return jen.Id(x.listeners[l.ID-1]) }

func (x *ids) delegate(id int) *jen.Statement { return jen.Id(x.delegates[id-1]) }

// pathName is a state's path as a part of a name.
func pathName(s *plan.State) string {
	if s.Above == nil || s.Above.Above == nil {
		return load.Raise(s.Name)
	}
	return pathName(s.Above) + load.Raise(s.Name)
}

// stepName is a step's path, and what the definition calls it.
func stepName(s *plan.Step) string {
	switch {
	case s.Node == nil:
		return pathName(s.State) + load.Raise(s.Variables[0].Var.Name())
	case s.Node.Var != nil && s.Node.Var.Name() != "_":
		return pathName(s.State) + load.Raise(s.Node.Var.Name())
	}
	return pathName(s.State) + load.Raise(nounOf(s.Node.Written))
}

// transitionName is a transition's path and its trigger.
func transitionName(t *plan.Transition) string {
	if t.Trigger == def.OnEvent {
		return pathName(t.From) + "On" + load.Raise(nounOf(t.Event))
	}
	return pathName(t.From) + t.Trigger.String()
}

func (t *tree) nameIDs() {
	p, x := t.program, &t.ids
	name := func(wanted string) string { return t.global(p.Tree.Def.Name + wanted) }
	for _, s := range p.Steps {
		x.steps = append(x.steps, name(stepName(s)))
	}
	x.conditions = make([]string, len(p.Conditions))
	for _, s := range p.States {
		for _, c := range s.EnterIf {
			x.conditions[c.ID-1] = name(pathName(s) + "EnterIf")
		}
	}
	for _, tr := range p.Transitions {
		x.transitions = append(x.transitions, name(transitionName(tr)))
		for _, c := range tr.If {
			x.conditions[c.ID-1] = t.global(x.transitions[tr.ID-1] + "If")
		}
	}
	for _, l := range p.Listeners {
		x.listeners = append(x.listeners, name(stepName(l.Step)+load.Raise(l.Method)))
	}
	for _, d := range p.Delegates {
		x.delegates = append(x.delegates, name(stepName(d.Step)+d.Step.Node.Type.Fields[d.Field].Var().Name()))
	}
}

func (t *tree) idConstants() []jen.Code {
	list := func(what string, names []string) []jen.Code {
		if len(names) == 0 {
			return nil
		}
		return []jen.Code{jen.Commentf("The %s of %s.", what, t.program.Tree.Def.Name).Line().Add(t.enumerate(names, nil, jen.Lit(1)))}
	}
	x := &t.ids
	return slices.Concat(list("nodes and variables", x.steps), list("transitions", x.transitions), list("conditions", x.conditions),
		list("listeners", x.listeners), list("delegates", x.delegates))
}

// enumerate declares constants that count up from first. Their type may be nil.
func (f *file) enumerate(names []string, of, first jen.Code) jen.Code {
	return jen.Const().DefsFunc(func(g *jen.Group) {
		for i, name := range names {
			switch declared := g.Id(name); {
			case f.pkg.Shadows("iota"):
				declared.Add(of).Op("=").Lit(i).Op("+").Add(first)
			case i == 0:
				declared.Add(of).Op("=").Iota().Op("+").Add(first)
			}
		}
	})
}
