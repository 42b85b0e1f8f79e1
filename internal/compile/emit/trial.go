package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/plan"
)

// trial is an expression that tries a state, and gives the leaf, or zero.
type trial struct {
	text     string
	constant bool // it is a leaf, whatever happens
	certain  bool // it is never zero
}

func (t *tree) try(s *plan.State) trial {
	if _, known := t.tries[s]; !known {
		t.tries[s] = t.newTrial(s)
	}
	return t.tries[s]
}

func (t *tree) newTrial(s *plan.State) trial {
	switch {
	case s.EngineTries():
		return trial{text: call(t.stateType, t.core("Try", t.self, t.id(s)))}
	case s.Def.Disabled:
		return trial{text: call(t.stateType, "0")}
	case !s.HasConditions() && s.IsSelectedAsLeaf():
		return trial{text: s.Const, constant: true, certain: true}
	}
	children := enabledBelow(s)
	if !s.HasConditions() && s.Def.Select == def.InOrder && len(children) > 0 && t.try(children[0]).certain {
		return t.try(children[0])
	}
	b := t.newBlock()
	checks := t.reader(s, b).checks()
	descent, certain := t.descend(s, b)
	body := then(checks, descent...)
	if !certain || len(checks) > 0 {
		body = append(body, jen.Return(jen.Lit(0)))
	}
	method := t.helper("try"+load.Raise(s.Name), oneLine("selects a leaf for "+s.Path+", or gives zero."), jen.Params().Id(t.stateType), body...)
	return trial{text: call(method), certain: certain && len(checks) == 0}
}

// checks returns the steps by which the reader's state passes its EnterOn and its EnterIfs.
func (r reader) checks() (steps []step) {
	if on := r.state.Def.EnterOn; on != nil {
		steps = append(steps, r.brings(on.Type))
	}
	return append(steps, r.allHold(r.state.EnterIf)...)
}

// descend returns statements that return the leaf of a state that has passed its checks, and says if they always do.
func (t *tree) descend(s *plan.State, b *block) (code []jen.Code, certain bool) {
	if s.IsSelectedAsLeaf() {
		return []jen.Code{jen.Return(jen.Id(s.Const))}, true
	}
	if s.Def.Select == def.Unselectable {
		return nil, false
	}
	if s.Def.Select == def.HighestUtility {
		return t.descendToBest(s, b), false
	}
	leaf := b.inner().local("leaf")
	for _, child := range enabledBelow(s) {
		if child.IsSelectedAsLeaf() && child.HasConditions() && !child.EngineTries() {
			code = append(code, then(t.reader(child, b).checks(), jen.Return(jen.Id(child.Const)))...)
			continue
		}
		trial := t.try(child)
		if trial.certain {
			return append(code, jen.Return(jen.Id(trial.text))), true
		}
		code = append(code, jen.If(jen.Id(leaf).Op(":=").Id(trial.text), jen.Id(leaf+" != 0")).Block(jen.Return(jen.Id(leaf))))
	}
	return code, false
}

func enabledBelow(s *plan.State) []*plan.State {
	return keep(s.Below, func(child *plan.State) bool { return !child.Def.Disabled })
}

// descendToBest weighs the children that pass their checks, and descends into the first of the best.
func (t *tree) descendToBest(s *plan.State, b *block) []jen.Code {
	if len(enabledBelow(s)) == 0 {
		return nil
	}
	best, most, utility := b.local("best"), b.local("most"), b.local("utility")
	code := []jen.Code{jen.List(jen.Id(best), jen.Id(most)).Op(":=").List(jen.Id(call(t.stateType, "0")), jen.Id("-1.0"))}
	var cases []jen.Code
	for _, child := range enabledBelow(s) {
		r := t.reader(child, b).whileSelecting()
		checks := r.checks()
		code = append(code, then(checks, jen.If(jen.Id(utility).Op(":=").Id(r.utility()), jen.Id(utility+" > "+most)).
			Block(set(best+", "+most, child.Const+", "+utility)))...)
		descent, _ := t.descend(child, b.inner())
		cases = append(cases, jen.Case(jen.Id(child.Const)).Block(descent...))
	}
	return append(code, jen.Switch(jen.Id(best)).Block(cases...))
}

// utility spells the utility of the reader's state.
func (r reader) utility() string {
	s := r.state
	if s.Def.Score == nil {
		return "0.0"
	}
	r.block = r.block.inner()
	weight, score := r.read(s.Def.Weight), r.read(s.Def.Score)
	if len(weight.steps)+len(score.steps) > 0 {
		return call(r.abi("Utility"), call(r.member("Utility"), r.id(s)))
	}
	return call(r.abi("Utility"), weight.text, score.text)
}
