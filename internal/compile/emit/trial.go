package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/plan"
	"github.com/stgen/stgen/internal/engine"
)

// mostCandidates is how many children a random or utility selection weighs on the stack.
const mostCandidates = 256

// canSelect says whether a target's selection from the reader's state can be printed. The engine makes any other whole,
// since it may give more than a leaf.
func (r reader) canSelect(target *plan.State) bool {
	return r.canDescend(target) && !slices.ContainsFunc(target.Order.Approach, func(op engine.Op) bool {
		above := r.program.StateOf(op)
		running := (op.Code == engine.OpStopAtLink || op.Code == engine.OpOpenRegions) && above != r.state && above.Holds(r.state)
		return op.Code != engine.OpCheckAncestor && !running
	})
}

func (t *tree) canDescend(s *plan.State) bool {
	if _, known := t.descends[s]; !known {
		t.descends[s] = isRefused(s) || !slices.ContainsFunc(s.Order.Descend, func(op engine.Op) bool {
			switch op.Code {
			case engine.OpChooseLeaf:
				return false
			case engine.OpTryChild:
				return !t.canDescend(t.program.StateOf(op))
			case engine.OpPickChild:
				return len(s.Below) > mostCandidates || slices.ContainsFunc(s.Selectable(), func(child *plan.State) bool { return !t.canDescend(child) })
			}
			return true
		})
	}
	return t.descends[s]
}

func isRefused(s *plan.State) bool { return plan.HasOp(s.Order.Check, engine.OpRefuse) }

func isLeaf(s *plan.State) bool { return plan.HasOp(s.Order.Descend, engine.OpChooseLeaf) }

// selectTarget returns the steps that select a target from the reader's state, the deepest state that the change then
// leaves alone, and the new leaf.
func (r reader) selectTarget(target *plan.State) (steps []step, keep, to jen.Code) {
	for _, op := range target.Order.Approach {
		above := r.program.StateOf(op)
		if above.Holds(r.state) {
			continue
		}
		if len(steps) == 0 {
			steps = append(steps, statement(r.coreCall("Conditions")))
		}
		if passes := r.passes(above); r.state.Holds(above) {
			steps = append(steps, check(jen.Parens(r.isActive(above).Op("||").Add(passes))))
		} else {
			steps = append(steps, check(passes))
		}
	}
	trial := r.try(target)
	if to = trial.code; !trial.constant {
		to = jen.Id(r.block.local("to"))
		steps = append(steps, statement(r.beforeTrying(target)), statement(jen.Add(to).Op(":=").Add(trial.code)), check(nonZero(to)))
	}
	return steps, r.deepestActiveAbove(target), to
}

// deepestActiveAbove is the deepest state above a target that is active.
func (r reader) deepestActiveAbove(target *plan.State) jen.Code {
	above := target.Above
	if above != nil && above != r.state && r.state.Holds(above) {
		return r.abiCall("Shared", r.corePointer(), r.tablesPointer(), stateName(above))
	}
	for above != nil && !above.Holds(r.state) {
		above = above.Above
	}
	return stateName(above)
}

// beforeTrying tells the core from which depth variables read as their initialisers.
func (r reader) beforeTrying(target *plan.State) jen.Code {
	depth := 0
	for s := target; s != nil; s = s.Above {
		depth++
	}
	inactive, active := r.coreCall("Select", jen.Lit(0)), r.coreCall("Select", jen.Lit(depth))
	switch {
	case target.Holds(r.state):
		return active
	case r.state.Holds(target):
		return jen.If(r.isActive(target)).Block(active).Else().Block(inactive)
	}
	return inactive
}

// passes makes the checks of a target's ancestor.
func (t *tree) passes(s *plan.State) jen.Code {
	if isRefused(s) {
		return t.abiCall("Value", t.truth(false))
	}
	body := t.returnWhether(t.reader(s, t.newBlock()).checks())
	return t.helper("mayEnter"+pathName(s), oneLine("makes the checks of "+s.Path+"."), jen.Params().Add(t.builtinName("bool")), body...).Call()
}

// checks returns the steps by which the reader's state, which is not refused outright, passes its checks.
func (r reader) checks() []step {
	s := r.state
	return r.guards(s.Order.Check, func(op engine.Op) ([]step, bool) {
		switch op.Code {
		case engine.OpNeedEvent:
			return []step{r.brings(s.Def.EnterOn.Type)}, true
		case engine.OpCooled:
			cooled := r.coreCall("Since", r.stampAt(s.Exited)).Op(">=").Add(r.own("Cooldown").Call(r.stateID(stateName(s))))
			return []step{check(not(r.isActive(s))), check(jen.Parens(r.stampAt(s.Exited).Op("==").Lit(0).Op("||").Add(cooled)))}, true
		}
		return nil, false
	})
}

// trial is an expression that tries a state, and gives the leaf, or zero.
type trial struct {
	code     jen.Code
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
	unchecked, descent := len(s.Order.Check) == 0, s.Order.Descend
	switch {
	case isRefused(s):
		return trial{code: t.asState(jen.Lit(0))}
	case unchecked && isLeaf(s):
		return trial{code: stateName(s), constant: true, certain: true}
	case unchecked && len(descent) > 0 && descent[0].Code == engine.OpTryChild && t.try(t.program.StateOf(descent[0])).certain:
		return t.try(t.program.StateOf(descent[0]))
	}
	b := t.newBlock()
	checks := t.reader(s, b).checks()
	code, certain := t.descend(s, b)
	body := then(checks, code...)
	if certain = certain && !hasGuard(checks); !certain {
		body = append(body, jen.Return(jen.Lit(0)))
	}
	method := t.helper("try"+pathName(s), oneLine("selects a leaf for "+s.Path+", or gives zero."), jen.Params().Id(t.stateType), body...)
	return trial{code: method.Call(), certain: certain}
}

// descend returns statements that return the leaf of a state that has passed its checks, and says if they always do.
func (t *tree) descend(s *plan.State, b *block) (code []jen.Code, certain bool) {
	for _, op := range s.Order.Descend {
		var tried []jen.Code
		switch op.Code {
		case engine.OpChooseLeaf:
			tried, certain = []jen.Code{jen.Return(stateName(s))}, true
		case engine.OpTryChild:
			tried, certain = t.tryChild(t.program.StateOf(op), b)
		default: // canDescend lets no other through
			tried = t.pickChild(s, b)
		}
		if code = append(code, tried...); certain {
			break
		}
	}
	return code, certain
}

func (t *tree) tryChild(child *plan.State, b *block) (code []jen.Code, certain bool) {
	if isRefused(child) {
		return nil, false
	}
	if isLeaf(child) && len(child.Order.Check) > 0 {
		return then(t.reader(child, b).checks(), jen.Return(stateName(child))), false
	}
	trial := t.try(child)
	if trial.certain {
		return []jen.Code{jen.Return(trial.code)}, true
	}
	return []jen.Code{ifNonZero(b.inner().local("leaf"), trial.code, returning)}, false
}

// pickChild lists a state's children, and tries them in the order that the engine draws them.
func (t *tree) pickChild(s *plan.State, b *block) []jen.Code {
	few, left, drawn := jen.Id(b.local("few")), jen.Id(b.local("left")), jen.Id(b.local("child"))
	how := t.abiName(selectionNames[s.Def.Select])
	code := []jen.Code{
		jen.Var().Add(few).Index(jen.Lit(len(s.Below))).Add(t.abiName("Candidate")),
		jen.Add(left).Op(":=").Add(few).Index(jen.Empty(), jen.Lit(0)),
	}
	var cases []jen.Code
	for _, child := range s.Selectable() {
		nominate := func(utility jen.Code) jen.Code {
			return assign(left, t.abiCall("Nominate", left, how, t.stateID(stateName(child)), utility))
		}
		var tried []jen.Code
		if s.Def.Select == def.AtRandom {
			code = append(code, nominate(jen.Lit(0)))
			tried, _ = t.tryChild(child, b.inner())
		} else if r := t.reader(child, b).whileSelecting(); !isRefused(child) {
			checks := r.checks()
			code = append(code, then(checks, nominate(r.utility()))...)
			tried, _ = t.descend(child, b.inner())
		}
		if len(tried) > 0 {
			cases = append(cases, jen.Case(stateName(child)).Block(tried...))
		}
	}
	both, draw := jen.List(drawn, left), t.coreCall("Draw", how, left)
	return append(code, jen.For(jen.Add(both).Op(":=").Add(draw), nonZero(drawn), assign(both, draw)).
		Block(jen.Switch(t.asState(drawn)).Block(cases...)))
}

// utility evaluates the utility of the reader's state.
func (r reader) utility() jen.Code {
	s := r.state
	if s.Def.Score == nil {
		return jen.Lit(0)
	}
	r.block = r.block.inner()
	weight, score := r.read(s.Def.Weight), r.read(s.Def.Score)
	if len(weight.steps)+len(score.steps) > 0 {
		return r.abiCall("Utility", r.own("Utility").Call(r.stateID(stateName(s))))
	}
	return r.abiCall("Utility", weight.code, score.code)
}
