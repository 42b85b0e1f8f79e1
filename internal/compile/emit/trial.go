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
	case !s.HasConditions() && isSelectedAsLeaf(s):
		return trial{text: s.Const, constant: true, certain: true}
	}
	children := keep(s.Below, func(child *plan.State) bool { return !child.Def.Disabled })
	if !s.HasConditions() && s.Def.Select == def.InOrder && len(children) > 0 && t.try(children[0]).certain {
		return t.try(children[0])
	}
	b := t.newBlock()
	checks := t.reader(s, b).checks()
	descent, certain := t.descend(s, children, b)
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

func isSelectedAsLeaf(s *plan.State) bool {
	return s.Def.Select == def.Self || len(s.Below) == 0 && s.Def.Select != def.Unselectable
}

// descend returns statements that return the leaf of a state that has passed its checks, and says if they always do.
func (t *tree) descend(s *plan.State, children []*plan.State, b *block) (code []jen.Code, certain bool) {
	if isSelectedAsLeaf(s) {
		return []jen.Code{jen.Return(jen.Id(s.Const))}, true
	}
	if s.Def.Select == def.Unselectable {
		return nil, false
	}
	leaf := b.inner().local("leaf")
	for _, child := range children {
		if isSelectedAsLeaf(child) && child.HasConditions() && !child.EngineTries() {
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
