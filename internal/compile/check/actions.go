package check

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/access"
	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
)

// warnLateAction warns of a Do that assigns to something which the selection before it has already read.
func (p *pass) warnLateAction(f *flow, t *def.Transition) {
	if t.Do == nil || t.Target == nil {
		return
	}
	assigned := access.Assignments(p.pkg.Info, f.initialiser(t.Do))
	if len(assigned) == 0 {
		return
	}
	for _, s := range f.trialsOf(t) {
		for _, read := range f.readsOf(s, t) {
			if i := slices.IndexFunc(assigned, func(m access.Mention) bool { return m.Changes(read) }); i >= 0 {
				p.found.Warnf(diag.DoChangesCheck, t.Call, "this Do assigns to %s, but runs after the destination has been selected, so the checks of %s see the old value; "+
					"go to a state with no checks, and from there on with OnTick()", types.ExprString(assigned[i].Syntax), s.Name)
				return
			}
		}
	}
}

// initialiser returns what a variable of the definition is declared as, and any other expression as it is.
func (f *flow) initialiser(e ast.Expr) ast.Expr {
	p, _ := access.PlaceOf(f.def.Package.Info, e)
	if v := f.def.Variables[p.Root]; v != nil && p.Path == "" && v.SetBy != nil && v.SetBy.Value != nil {
		return f.initialiser(v.SetBy.Value)
	}
	return e
}

// readsOf returns what is read to try a state for a transition, which is nil as a subtree is entered.
func (f *flow) readsOf(s trial, t *def.Transition) []access.Place {
	var checks []ast.Expr
	if !s.above || !s.SkipChecks {
		checks = s.Checks()
	}
	if s.scored {
		checks = append(checks, s.Weight, s.Score)
	}
	if s.Select == def.FollowTransitions {
		for _, followed := range s.Transitions {
			checks = append(checks, f.conditionsOf(followed)...)
		}
	}
	r := &reading{flow: f, by: t, seen: map[access.Place]bool{}}
	for _, e := range checks {
		r.addPart(e, "")
	}
	if l := s.Link; l != nil && l.To.Kind == load.Subtree {
		for _, inner := range f.flowOf(l.To).readsOnEntry() {
			if i := slices.Index(l.To.Params, inner.Root); i >= 0 {
				r.addPart(l.Args[i], inner.Path)
			} else {
				r.add(inner)
			}
		}
	}
	return r.places
}

// readsOnEntry returns what is read to select a subtree.
func (f *flow) readsOnEntry() []access.Place {
	if f.entryReads == nil {
		f.entryReads = &reading{flow: f, seen: map[access.Place]bool{}}
		for _, s := range f.trialsOnEntry() {
			for _, p := range f.readsOf(s, nil) {
				f.entryReads.add(p)
			}
		}
	}
	return f.entryReads.places
}

// reading gathers places, each once. It looks through the variables that a selection reads as their initialisers.
type reading struct {
	*flow
	by     *def.Transition
	places []access.Place
	seen   map[access.Place]bool
}

func (r *reading) addPart(e ast.Expr, path string) {
	if e != nil {
		for _, p := range access.Part(r.def.Package.Info, e, path) {
			r.add(p)
		}
	}
}

func (r *reading) add(p access.Place) {
	if r.seen[p] {
		return
	}
	r.seen[p] = true
	switch v := r.def.Variables[p.Root]; {
	case v == nil || v.Global || r.by != nil && v.State.Contains(r.by.State) && !r.by.Target.Contains(v.State):
		r.places = append(r.places, p)
	case v.SetBy != nil:
		r.addPart(v.SetBy.Value, p.Path)
	}
}
