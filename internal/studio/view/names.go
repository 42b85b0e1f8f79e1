package view

import (
	"go/ast"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/studio/body"
)

// link says what a link calls and passes, from which the page unfolds it as the compiler does.
func (r *reader) link(l *def.Link, out *Item) {
	out.Names = r.named(l.Call.Fun, l.To)
	for i, arg := range l.Args {
		if named := r.named(arg, l.Passed[i]); named != (Named{}) {
			out.Calls[0].Args[i].Passes = &named
		}
	}
}

// named describes an expression, given the definition that it stands for, if any.
func (r *reader) named(e ast.Expr, d *def.Definition) Named {
	switch param := r.ParamNamed(e); {
	case param != nil:
		return Named{Param: param.Name()}
	case d != nil:
		return Named{Definition: body.DefinitionID(d)}
	}
	return Named{State: r.targetOf(ast.Unparen(e))}
}

// targetOf returns the ID of the state that a call of Target names, or "" for anything else.
func (r *reader) targetOf(n ast.Node) string {
	if call, ok := n.(*ast.CallExpr); ok && r.Targets[call] != nil && def.Word(r.Package.Info, call) == "Target" {
		return r.ids[r.Targets[call]]
	}
	return ""
}

func (r *reader) transition(t *def.Transition, out *Item) {
	if out.Names.State = r.ids[t.Target]; t.TargetParam != nil {
		out.Names.Param = t.TargetParam.Name()
	}
	if !slices.Contains(t.State.Lent, t) {
		return
	}
	for _, s := range r.States {
		if i := slices.IndexFunc(s.Transitions, func(lent *def.Transition) bool { return lent.Call == t.Call }); i >= 0 {
			out.From = append(out.From, Loan{r.ids[s], r.ids[s.Transitions[i].Target]})
		}
	}
}
