package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/plan"
	"github.com/stgen/stgen/internal/engine"
)

// The files tick, turn, scan, attempt, trial and move print the operations of engine.Order. Each has a switch with a
// case for every operation that it can print, and whose default hands the operation to the engine.

// phases declares the generated tick, and the phases that it shares with the engine.
func (t *tree) phases() []jen.Code {
	scans, scanMethods := t.scanMethods()
	follow, expire := t.followMethod(), t.expireMethod()
	turns := t.turnMethods()
	tick := t.tickMethods(scans)
	return slices.Concat(tick, scanMethods, turns, follow, expire, []jen.Code{t.takeMethod(scans)}, t.takeTurnMethod(), []jen.Code{t.moveMethod()}, t.placeMethod())
}

func (t *tree) root() *plan.State { return t.program.States[0] }

// tickName is the method that the tree's Tick calls.
func (t *tree) tickName() string {
	if t.program.PlacesHoldPointers() {
		return "tickAndClear"
	}
	return "tick"
}

// tickMethods declares the tick. It calls the given scans, one for each priority, unless it scans as it ticks.
func (t *tree) tickMethods(scans []scanMethod) []jen.Code {
	b := t.newBlock()
	dt, leaf := b.local("dt"), &local{name: b.local("leaf")}
	signature := jen.Params(jen.Id(dt).Id(t.time("Duration"))).Add(t.runtimeName("Status"))
	body := t.beginTick(jen.Id(dt), leaf)
	event, returns := jen.Lit(0), false
	if t.program.HasPlaces() {
		event = jen.Id(b.local("event"))
	}
	if t.program.ScansAsItTicks {
		var code []jen.Code
		code, returns = t.tickAndScan(leaf, b)
		body = append(body, code...)
	} else {
		body = append(body, t.tickThenScan(leaf, event, scans, b)...)
	}
	if !returns {
		body = append(body, t.endTick(leaf, event)...)
	}
	methods := []jen.Code{t.method("tick", "runs a common tick by itself, and hands any other to the engine where it stops being common.", signature, body...)}
	if t.program.PlacesHoldPointers() {
		status := b.local("status")
		methods = append(methods, t.method("tickAndClear", "keeps no payload alive after its tick.", signature,
			jen.Id(status).Op(":=").Add(t.own("tick").Call(jen.Id(dt))),
			assign(t.side("InHand"), jen.Id(t.places.structName).Values()),
			jen.Return(jen.Id(status))))
	}
	return methods
}

func (t *tree) beginTick(dt jen.Code, leaf *local) []jen.Code {
	try := func(method string, arguments ...jen.Code) jen.Code {
		return assign(leaf.use(), t.asState(t.coreCall(method, arguments...)))
	}
	refused := leaf.use().Op("==").Lit(0)
	open := jen.If(try("Open", t.receiverName(), dt), refused).Block(jen.Return(t.coreCall("Status")))
	if t.program.HasPlaces() {
		open = jen.If(try("BeginPosted", dt), nonZero(leaf.use())).Block(t.takePosted()...).Else().Add(open)
	}
	return []jen.Code{leaf.use().Op(":=").Add(t.asState(t.coreCall("Begin", dt))), jen.If(refused).Block(open)}
}

func (t *tree) tickPass(verb string, root *plan.State, leaf *local) *pass {
	return t.newPass(verb, root, leaf, t.runtimeName("Status"))
}

// turnsPass ticks the nodes of a lane.
func (t *tree) turnsPass(root *plan.State, leaf *local) *pass {
	p := t.tickPass("tick", root, leaf)
	p.count, p.down = t.countWithRegions(turnCount), reader.turns
	return p
}

// triggersPass calls their TriggerTransitions.
func (t *tree) triggersPass(root *plan.State, leaf *local) *pass {
	p := t.tickPass("trigger", root, leaf)
	p.count, p.up = t.countWithRegions(func(s *plan.State) int { return len(s.Order.Trigger) }), reader.triggers
	return p
}

// tickAndScan ticks nodes on the way down the path, and tries OnTick transitions on the way up, with one more trip for
// each lower priority. It says whether that is sure to return.
func (t *tree) tickAndScan(leaf *local, b *block) (code []jen.Code, returns bool) {
	skips := map[*plan.State]jen.Code{}
	priorities := t.scannedPriorities(t.root())
	for i := range max(len(priorities), 1) {
		p := t.tickPass("scan", t.root(), leaf)
		if i < len(priorities) {
			scan{pass: p, skips: skips, win: t.takeAndReturn}.at(priorities[i])
		}
		if scanned := p.count; i == 0 {
			p.verb, p.down = "tick", reader.turns
			p.count = func(s *plan.State) int { return scanned(s) + turnCount(s) }
		}
		if code = append(code, p.run(b)...); p.returns {
			return code, true
		}
	}
	return code, false
}

// tickThenScan ticks the nodes, calls TriggerTransitions, and scans.
func (t *tree) tickThenScan(leaf *local, event jen.Code, scans []scanMethod, b *block) []jen.Code {
	handOverAt := func(position string) jen.Code {
		return jen.If(t.coreCall("Interrupted")).Block(t.finish(t.abiName(position)))
	}
	code := append(t.turnsPass(t.root(), leaf).run(b), handOverAt("NodesTicked"))
	if calls := t.triggersPass(t.root(), leaf).run(b); len(calls) > 0 {
		code = append(append(code, calls...), handOverAt("Triggered"))
	}
	if t.program.HasPlaces() {
		code = append(code, jen.Add(event).Op(":=").Add(t.coreCall("InHand")))
	}
	urgent := len(keep(scans, func(s scanMethod) bool { return s.priority > 0 }))
	return slices.Concat(code, t.fullScan(scans[:urgent], leaf, event, b), t.giveTurns(leaf, event), t.fullScan(scans[urgent:], leaf, event, b))
}

func (t *tree) fullScan(scans []scanMethod, leaf *local, event jen.Code, b *block) (code []jen.Code) {
	for _, method := range scans {
		code = append(code, ifNonZero(b.inner().local("winner"), t.own(method.name).Call(leaf.use(), event, t.truth(true)), t.takeAndReturn))
	}
	return code
}

func (t *tree) takeAndReturn(winner jen.Code) jen.Code { return jen.Return(t.own("take").Call(winner)) }

// endTick ends a tick in which the scan has found no winner.
func (t *tree) endTick(leaf *local, event jen.Code) []jen.Code {
	quiet := not(t.coreCall("Disturbed"))
	if t.program.HasPlaces() {
		quiet = jen.Add(event).Op("==").Lit(0).Op("&&").Add(quiet)
	}
	return slices.Concat([]jen.Code{jen.If(quiet).Block(jen.Return(t.coreCall("End")))},
		t.followOrExpire(t.root(), leaf, t.takeAndReturn), []jen.Code{t.finish(t.abiName("Scanned"))})
}

// followOrExpire takes what the completion or the timer of a lane's leaf leads to, after a scan with no winner.
func (t *tree) followOrExpire(root *plan.State, leaf *local, take func(winner jen.Code) jen.Code) (code []jen.Code) {
	states := keep(t.program.States, func(s *plan.State) bool { return s.LaneRoot == root })
	if slices.ContainsFunc(states, func(s *plan.State) bool { return s.Completer != nil }) {
		code = append(code, jen.If(t.coreCall("MayFollow")).Block(take(t.own("Follow").Call(t.stateID(leaf.use())))))
	}
	if slices.ContainsFunc(states, func(s *plan.State) bool { return s.Timeout != nil }) {
		code = append(code, jen.If(t.coreCall("Expire")).Block(take(t.own("expire").Call(leaf.use()))))
	}
	return code
}

// takeMethod declares what takes the first winner of a tick. After an event's Stay it makes the given scans again.
func (t *tree) takeMethod(scans []scanMethod) jen.Code {
	b, status := t.newBlock(), t.runtimeName("Status")
	winner := jen.Id(b.local("winner"))
	leaf := &local{name: b.local("leaf")}
	again := leaf.declare(t.asState(t.coreCall("Leaf")), append(t.fullScan(scans, leaf, jen.Lit(0), b), t.finish(t.abiName("Scanned"))))
	body := []jen.Code{t.takeSwitch(winner, "UseEvent", t.coreCall("Depart", winner), again, t.finish(winner))}
	if t.program.HasPlaces() {
		body = append(body, t.coreCall("PutDown"))
	}
	body = append(body, jen.If(t.coreCall("Land")).Block(jen.Return(t.runtimeName("Running"))), t.finish(t.abiCall("Took", winner)))
	return t.method("take", "takes a tick's first transition, and ends the tick.",
		jen.Params(jen.Add(winner).Add(t.abiName("Position"))).Add(status), body...)
}

// takeSwitch takes a winner that only changes the path or only runs its Do, and otherwise hands over to the engine.
func (t *tree) takeSwitch(winner jen.Code, useEvent string, depart jen.Code, scanAgain []jen.Code, handOver jen.Code) jen.Code {
	var use []jen.Code
	if t.program.HasPlaces() {
		use = []jen.Code{t.coreCall(useEvent)}
	}
	cases := []jen.Code{jen.Case(t.coreCall("MayMove", winner)).Block(append(slices.Clip(use), depart, t.own("Move").Call(winner))...)}
	if t.stays {
		stay := slices.Concat(use, []jen.Code{t.coreCall("Conditions")}, t.doOf(winner, engine.OpStay))
		if t.scansAgain && scanAgain != nil {
			stay = append(stay, jen.If(t.coreCall("MayScanAgain", winner)).Block(scanAgain...))
		}
		cases = append(cases, jen.Case(t.coreCall("MayStay", winner)).Block(stay...))
	}
	return jen.Switch().Block(append(cases, jen.Default().Block(handOver))...)
}

// doOf runs the Do of a winner, if any transition that is taken by one of the given operations has one.
func (t *tree) doOf(winner jen.Code, takenBy ...engine.Opcode) []jen.Code {
	if !slices.ContainsFunc(t.program.Transitions, func(tr *plan.Transition) bool { return tr.Do != nil && plan.HasOp(tr.Order.Take, takenBy...) }) {
		return nil
	}
	return []jen.Code{t.own("Do").Call(t.abiCall("TransitionOf", winner))}
}
