package emit

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/plan"
	"github.com/stgen/stgen/internal/engine"
)

// attempt prints the trying of one transition.
type attempt struct {
	reader
	scan
	transition *plan.Transition
}

var outcomes = map[def.Trigger]string{def.OnSucceeded: "Succeeded", def.OnFailed: "Failed"}

// print prints an operation that looks for a winner, and says whether it is sure to find one.
func (a attempt) print(op engine.Op) (code []jen.Code, certain bool) {
	if op.Code.Subject() == engine.OfTransition {
		a.transition = a.program.TransitionOf(op)
		defer func() { code = slices.Insert(code, 0, jen.Code(jen.Comment(oneLine(describe(a.transition))))) }()
	}
	switch tr := a.transition; op.Code {
	case engine.OpTryTick:
		return a.tryTick()
	case engine.OpTryEvent:
		return a.tryEvent(), false
	case engine.OpTryMark:
		return a.tryAfter(check(a.abiCall("TakeMark", address(a.progressAt(tr.Mark)))))
	case engine.OpTryTimer:
		code, certain = a.winIf(nil, tr.Order.Expire)
		return append([]jen.Code{a.clearStamp(op)}, code...), certain
	case engine.OpTryCompletion:
		if outcome := outcomes[tr.Trigger]; outcome != "" {
			return a.tryAfter(check(a.coreCall("Context").Dot("Outcome").Call().Op("==").Add(a.runtimeName(outcome))))
		}
		return a.tryAfter()
	case engine.OpEndLink, engine.OpEndRegion:
		return []jen.Code{a.win(a.abiName("Unfollowed"))}, true
	case engine.OpReturnToRoot:
		if root := a.state; a.canSelect(root) && !a.program.HasWayOuts {
			steps, keep, to := a.selectTarget(root)
			code = then(steps, a.win(a.abiCall("Moves", jen.Lit(0), keep, to)))
			return append([]jen.Code{jen.Comment("The return to the root")}, code...), !hasGuard(steps)
		}
	}
	return []jen.Code{a.coreCall("Conditions"), ifNonZero(a.block.inner().local("winner"), a.perform(op), a.win)}, false
}

// tryAfter tries the transition once the given steps have found that it triggers.
func (a attempt) tryAfter(triggers ...step) ([]jen.Code, bool) {
	return a.winIf(append(triggers, a.requirements(a.transition.Order.Hold)...), a.transition.Order.Win)
}

// winIf wins with the transition if the steps and then the operations let it.
func (a attempt) winIf(steps []step, ops []engine.Op) (_ []jen.Code, certain bool) {
	last := len(ops) - 1
	if last < 0 || !plan.HasOp(ops[last:], engine.OpSelect, engine.OpSelectFar) {
		steps = append(steps, a.requirements(ops)...)
		return then(steps, a.win(a.winner(nil, nil))), !hasGuard(steps)
	}
	steps = append(steps, a.requirements(ops[:last])...)
	if tr := a.transition; ops[last].Code == engine.OpSelect && (tr.Destination == def.Goto || tr.Destination == def.Next) && a.canSelect(tr.To) {
		selection, keep, to := a.selectTarget(tr.To)
		steps = append(steps, selection...)
		return then(steps, a.win(a.winner(keep, to))), !hasGuard(steps)
	}
	return then(steps, a.coreCall("Conditions"), ifNonZero(a.block.inner().local("winner"), a.perform(ops[last]), a.win)), false
}

// winner is the position at which the transition has won. It tells the tick whether that may take it by itself.
func (a attempt) winner(keep, to jen.Code) jen.Code {
	id, take := a.ids.transition(a.transition), a.transition.Order.Take
	switch {
	case plan.OnlyOps(take, engine.OpUseEvent, engine.OpChangePath):
		return a.abiCall("Moves", id, keep, to)
	case plan.OnlyOps(take, engine.OpUseEvent, engine.OpStay, engine.OpScanAgain) && !a.program.MayHaveRegions(a.state):
		a.stays = true
		// A timer that wins is tried by the engine, but for that of a Timeout.
		again := plan.HasOp(take, engine.OpScanAgain) && a.transition.Trigger != def.OnTick && a.state.MayPoll()
		if again && a.inTurn {
			return a.abiCall("Stays", id, a.ticks)
		}
		a.scansAgain = a.scansAgain || again
		return a.abiCall("Stays", id, a.truth(again))
	case to == nil:
		return a.abiCall("Won", id, jen.Lit(0), jen.Lit(0))
	}
	return a.abiCall("Won", id, a.stateID(keep), a.stateID(to))
}

func (a attempt) tryEvent() []jen.Code {
	tr := a.transition
	listens, matches := a.listensFor(tr, a.scan.event)
	code, certain := a.tryAfter(matches...)
	if code = append([]jen.Code{a.coreCall("SetTrigger", a.scan.event)}, code...); !certain {
		code = append(code, a.coreCall("SetTrigger", jen.Lit(0)))
	}
	return then(listens, code...)
}

func (a attempt) tryTick() (code []jen.Code, certain bool) {
	var full []step
	if a.ticks != nil {
		full = []step{check(a.ticks)}
	}
	tr := a.transition
	hold := tr.Order.Hold
	there := slices.IndexFunc(hold, func(op engine.Op) bool { return op.Code == engine.OpNotThere })
	skips := there >= 0 && len(a.program.Skips(tr)) > 0
	if !skips && tr.For == nil {
		return a.tryAfter(full...)
	}

	var restart []jen.Code
	if tr.For != nil {
		restart = []jen.Code{assign(a.stampAt(tr.Stamp), jen.Lit(0))}
	}
	if !skips {
		steps := a.requirements(hold)
		body, _ := a.winIf(nil, tr.Order.Win)
		return then(full, a.thenElse(steps, body, restart)...), false
	}
	steps := a.requirements(hold[:there])
	code = a.declareSkip(full)
	body, _ := a.winIf(nil, tr.Order.Win)
	body = a.thenElse(a.requirements(hold[there+1:]), body, restart)
	skip := append([]jen.Code{assign(a.skips[a.state], a.truth(true))}, restart...)
	body = []jen.Code{jen.If(a.isThere()).Block(skip...).Else().Block(body...)}
	return append(code, then(full, a.thenElse(steps, body, restart)...)...), false
}

// isThere tests whether the transition's target, which lies below its state, is active.
func (a attempt) isThere() jen.Code {
	if to := a.transition.To; to.LaneRoot != a.state.LaneRoot {
		return a.isActive(to)
	}
	return a.holds(a.pass.leaf.use(), a.transition.To)
}

// declareSkip makes the flag that skips the state's later OnTick transitions, unless it has one: a local, or a field if
// later passes need it.
func (a attempt) declareSkip(full []step) []jen.Code {
	tr := a.transition
	if a.skips[a.state] != nil {
		return nil
	}
	if slices.ContainsFunc(a.program.Skips(tr), func(other *plan.Transition) bool { return other.Priority < tr.Priority }) {
		a.skips[a.state] = jen.Add(a.addField("thereFrom"+pathName(a.state), types.Typ[types.Bool]))
		return then(full, assign(a.skips[a.state], a.truth(false)))
	}
	a.skips[a.state] = jen.Id(a.block.local("there"))
	return []jen.Code{jen.Add(a.skips[a.state]).Op(":=").Add(a.truth(false))}
}

// requirements returns the steps by which operations of the transition let it go on.
func (a attempt) requirements(ops []engine.Op) []step {
	tr := a.transition
	return a.guards(ops, func(op engine.Op) ([]step, bool) {
		switch op.Code {
		case engine.OpNotSkipped:
			if skip := a.skips[a.state]; skip != nil {
				return []step{check(not(skip))}, true
			}
			return nil, true
		case engine.OpTimerUnset:
			return []step{check(a.stampAt(tr.Stamp).Op("==").Lit(0))}, true
		case engine.OpNotThere:
			return []step{check(not(jen.Parens(a.isThere())))}, true
		case engine.OpHeld:
			steps, span := a.delay(tr, tr.For)
			return append(steps, check(a.coreCall("Held", address(a.stampAt(tr.Stamp)), span))), true
		}
		return []step{statement(a.coreCall("Conditions"))}, false
	})
}

// guards returns the steps by which operations let their list go on. It prints tests itself, and leaves the others to
// print. If that declines one, the engine performs it after the steps that print has given.
func (r reader) guards(ops []engine.Op, print func(engine.Op) ([]step, bool)) (steps []step) {
	for i, op := range ops {
		if op.Code != engine.OpTest {
			printed, ok := print(op)
			if steps = append(steps, printed...); !ok {
				steps = append(steps, check(r.perform(op).Op("==").Lit(0)))
			}
			continue
		}
		c := r.program.ConditionOf(op)
		v := r.condition(c)
		if v.probes && !c.Selecting {
			steps = append(steps, statement(r.coreCall("Conditions")))
		} else if i > 0 && ops[i-1].Code == engine.OpTest {
			// Joined by &&, two conditions could look to go vet like a mistake in one.
			steps = append(steps, statement(jen.Null()))
		}
		steps = append(steps, v.steps...)
	}
	return steps
}

// delay reads a transition's duration, with no guards: it is zero if it has no value.
func (r reader) delay(tr *plan.Transition, e ast.Expr) ([]step, jen.Code) {
	if v := r.read(e); len(v.steps) == 0 && !v.probes {
		return nil, v.code
	}
	name := jen.Id(r.block.local("delay"))
	return []step{
		statement(r.coreCall("Conditions")),
		statement(jen.List(name, jen.Id("_")).Op(":=").Add(r.own("Delay").Call(r.ids.transition(tr)))),
	}, name
}
