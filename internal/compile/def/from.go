package def

import (
	"go/ast"
	"slices"

	"github.com/stgen/stgen/internal/compile/diag"
)

// loan is one name in a transition's From.
type loan struct {
	*Transition
	to *State
	at ast.Expr
}

func (b *body) from(t *Transition, call *ast.CallExpr) {
	if len(call.Args) == 0 {
		b.errorf(diag.BadFrom, tail(call), "From names no state, so nothing would have this transition; name some, or remove it").Fix = removal(call)
	}
	for _, name := range call.Args {
		b.refer(name, func(s *State) { b.loans = append(b.loans, loan{t, s, name}) })
	}
}

// lendTransitions gives a copy of each transition with From to the states that it names, once targets are resolved.
func (b *body) lendTransitions() {
	for _, l := range b.loans {
		switch {
		case l.to == l.State || !l.State.Contains(l.to):
			b.errorf(diag.BadFrom, l.at, "From names states below the one where it is written, and %s is not below %s; write the transition in a state around %[1]s",
				l.to.Name, l.State.Name)
		case slices.ContainsFunc(l.to.Transitions, func(t *Transition) bool { return t.Call == l.Call }):
			b.errorf(diag.BadFrom, l.at, "From names %s twice; remove one", l.to.Name)
		default:
			lent := *l.Transition
			lent.State = l.to
			l.to.Transitions = append(l.to.Transitions, &lent)
		}
	}
}
