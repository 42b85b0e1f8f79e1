package emit

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/plan"
)

// take returns the steps by which a transition whose conditions hold wins, and the statements that then end the tick.
func (r reader) take(tr *plan.Transition) ([]step, []jen.Code) {
	id := strconv.Itoa(tr.ID)
	if tr.EndsLink() {
		return nil, r.endLink(id)
	}
	if !tr.Routed {
		return []step{{guard: r.core("Offer", r.self, id), calls: true}}, []jen.Code{jen.Return(jen.Id(r.core("Status")))}
	}
	var code []jen.Code
	if tr.Trigger.IsEvent() {
		code = append(code, jen.Id(r.core("Claim")))
	}
	if tr.Destination != def.Stay {
		steps, move := r.route(id, tr.To)
		return steps, append(code, move...)
	}
	if tr.Do != nil {
		code = append(code, jen.Id(r.core("Conditions")), jen.Id(call(r.member("Do"), id)))
	}
	return nil, append(code, r.arrive(r.core("Leaf"), id)...)
}

// attempt returns statements that take a transition if the steps let them, and says whether they always do.
func attempt(steps []step, take []jen.Code) (_ []jen.Code, certain bool) {
	return then(steps, take...), !slices.ContainsFunc(steps, step.isGuard)
}

// endLink ends the subtree or linked tree of the reader's state, and follows the completion of the linking state.
func (r reader) endLink(transition string) []jen.Code {
	return []jen.Code{
		when(r.core("EndLink", r.self, transition)).Block(jen.Return(jen.Id(call(r.member("follow"), r.state.Scope.Caller.Const)))),
		jen.Return(jen.Id(r.core("Status"))),
	}
}

// arrive ends a tick whose transition has been taken.
func (t *tree) arrive(leaf, transition string) []jen.Code {
	return []jen.Code{
		when(t.core("Arrive", leaf)).Block(jen.Return(jen.Id(t.runtime("Running")))),
		jen.Return(jen.Id(t.core("AfterTransition", t.self, transition))),
	}
}

// route selects a target from the reader's state, and moves there.
func (r reader) route(transition string, target *plan.State) (steps []step, code []jen.Code) {
	var ancestors []step
	for s := target.Above; s != nil && !s.Holds(r.state); s = s.Above {
		passes := r.passes(s)
		if passes != "" && r.state.Holds(s) {
			passes = "(" + r.isActive(s) + " || " + passes + ")"
		}
		if passes != "" {
			ancestors = append(ancestors, step{guard: passes, calls: true})
		}
	}
	slices.Reverse(ancestors)
	if len(ancestors) > 0 {
		steps = append(steps, statement(jen.Id(r.core("Conditions"))))
	}
	steps = append(steps, ancestors...)

	trial := r.try(target)
	to := trial.text
	if !trial.constant {
		to = r.block.local("to")
		steps = append(steps, statement(r.beforeTrying(target)), statement(jen.Id(to).Op(":=").Id(trial.text)), guard(to+" != 0"))
	}
	r.moves = true
	return steps, []jen.Code{jen.Return(jen.Id(call(r.member("move"), transition, target.Const, to)))}
}

// beforeTrying tells the core from which depth variables read as their initialisers.
func (r reader) beforeTrying(target *plan.State) jen.Code {
	depth := 0
	for s := target; s != nil; s = s.Above {
		depth++
	}
	inactive, active := jen.Id(r.core("Select", "0")), jen.Id(r.core("Select", strconv.Itoa(depth)))
	switch {
	case target.Holds(r.state):
		return active
	case r.state.Holds(target):
		return when(r.isActive(target)).Block(active).Else().Block(inactive)
	}
	return inactive
}

// passes spells the checks of a target's ancestor, or is "" if it has none.
func (t *tree) passes(s *plan.State) string {
	switch {
	case s.Def.Disabled:
		return call(t.abi("Value"), t.builtin("false"))
	case s.Def.SkipChecks || !s.HasConditions():
		return ""
	}
	body := t.returnWhether(t.reader(s, t.newBlock()).checks())
	return call(t.helper("mayEnter"+load.Raise(s.Name), oneLine("tests the enter conditions of "+s.Path+"."), jen.Params().Id(t.builtin("bool")), body...))
}

// returnWhether is the body of a function that says whether every guard holds.
func (f *file) returnWhether(steps []step) []jen.Code {
	code, always := f.returnIfReached(steps)
	if always {
		return code
	}
	return append(code, jen.Return(jen.Id(f.builtin("false"))))
}

// returnIfReached returns the last guards as a result, and says whether that return is always reached.
func (f *file) returnIfReached(steps []step) (_ []jen.Code, always bool) {
	last := len(steps)
	for last > 0 && steps[last-1].isGuard() {
		last--
	}
	result := conjunction(without(steps[last:], proven(steps[:last])))
	if result == "" {
		result = f.builtin("true")
	}
	return then(steps[:last], jen.Return(jen.Id(result))), !slices.ContainsFunc(steps[:last], step.isGuard)
}
