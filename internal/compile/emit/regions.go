package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/plan"
	"github.com/stgen/stgen/internal/engine"
)

// What is here prints the work of the regions in the outermost lane. Each is ticked and scanned as a tree of its own
// would be. Regions inside those are left to the engine.

func (t *tree) laneOf(region *plan.State) *jen.Statement {
	return t.own(t.lanesField).Index(jen.Lit(region.LaneSlot))
}

// countWithRegions makes a count of a state's own operations include those that are printed for its regions.
func (t *tree) countWithRegions(count func(*plan.State) int) func(*plan.State) int {
	return func(s *plan.State) int {
		total := count(s)
		if s.RunsRegions {
			for _, below := range t.program.States[s.ID:s.Last] {
				total += count(below)
			}
		}
		return total
	}
}

// inRegion runs a pass over a region, whose leaf is given by a function of abi.
func (t *tree) inRegion(region *plan.State, b *block, leafOf string, newPass func(*plan.State, *local) *pass) []jen.Code {
	b = b.inner()
	leaf, get := &local{name: b.local(unexport(region.Name) + "Leaf")}, t.abiCall(leafOf, address(t.laneOf(region)))
	code := newPass(region, leaf).run(b)
	if len(code) == 0 {
		return nil
	}
	return []jen.Code{jen.If(leaf.use().Op(":=").Add(t.asState(get)), nonZero(leaf.use())).Block(code...)}
}

// tickRegions prints the ticking of the regions of the reader's state.
func (r reader) tickRegions() (code []jen.Code) {
	for _, region := range r.state.Below {
		ticks := r.inRegion(region, r.block, "BeginRegion", r.turnsPass)
		if ticks == nil {
			ticks = []jen.Code{r.abiCall("BeginRegion", address(r.laneOf(region)))}
		}
		code = append(code, ticks...)
	}
	return code
}

// triggerRegions prints their calls of TriggerTransitions.
func (r reader) triggerRegions() (code []jen.Code) {
	for _, region := range slices.Backward(r.state.Below) {
		code = append(code, r.inRegion(region, r.block, "LeafOf", r.triggersPass)...)
	}
	return code
}

// giveTurns gives the regions of the leaf their turns, if it has any. The event is a variable if the tree has places.
func (t *tree) giveTurns(leaf *local, event jen.Code) (code []jen.Code) {
	for _, s := range keep(t.program.States, func(s *plan.State) bool { return s.RunsRegions }) {
		var turns []jen.Code
		for _, region := range s.Below {
			if t.program.HasPlaces() {
				turns = append(turns, t.coreCall("OfferEvent", event))
			}
			over := t.own(t.turnNames[region]).Call(event, t.truth(true)).Op("==").Add(t.abiName("TickOver"))
			turns = append(turns, jen.If(over).Block(jen.Return(t.coreCall("Status"))))
		}
		end := t.coreCall("EndTurns", t.stateID(stateName(s)))
		if t.program.HasPlaces() {
			end = assign(event, end)
		}
		running := leaf.use().Op("==").Add(stateName(s)).Op("&&").Add(nonZero(t.abiCall("LeafOf", address(t.laneOf(s.Below[0])))))
		code = append(code, jen.If(running).Block(append(turns, end)...))
	}
	return code
}

// turnMethods declares a method for the turn of each such region, and what takes their winners.
func (t *tree) turnMethods() (methods []jen.Code) {
	regions := keep(t.program.States, func(s *plan.State) bool { return s.Above != nil && s.Above.RunsRegions })
	for _, region := range regions {
		t.turnNames[region] = t.members.fresh("turn" + pathName(region))
	}
	for _, region := range regions {
		methods = append(methods, t.turnMethod(region))
	}
	return methods
}

func (t *tree) turnMethod(region *plan.State) jen.Code {
	b, position := t.newBlock(), t.abiName("Position")
	event, leaf := parameter{&local{name: b.local("event")}, t.abiName("EventKind")}, &local{name: b.local("leaf")}
	ticks := parameter{&local{name: b.local("ticks")}, t.builtinName("bool")}
	take := func(winner jen.Code) jen.Code {
		return jen.Return(t.own("takeTurn").Call(address(t.laneOf(region)), winner))
	}
	watch := t.newPass("watch", region, leaf, position)
	watch.count, watch.down = timeoutCount, reader.watchTimeout
	body, returns := watch.run(b), false
	skips := map[*plan.State]jen.Code{}
	for _, priority := range t.scannedPriorities(region) {
		p := t.newPass("scan", region, leaf, position, event, ticks)
		scan{pass: p, win: take, skips: skips, event: jen.Id(event.name), ticks: jen.Id(ticks.name), inTurn: true}.at(priority)
		if body, returns = append(body, p.run(b)...), p.returns; returns {
			break
		}
	}
	if !returns {
		body = append(body, jen.If(t.coreCall("IsCalm")).Block(jen.Return(t.abiName("TurnOver"))))
		body = append(body, t.followOrExpire(region, leaf, take)...)
		body = append(body, t.finishTurn(t.abiName("Scanned")))
	}
	begin := t.coreCall("BeginTurn", address(t.laneOf(region)))
	if leaf.used {
		begin = leaf.use().Op(":=").Add(t.asState(begin))
	}
	return t.method(t.turnNames[region], oneLine("gives "+region.Path+" its turn to take a transition."),
		jen.Params(jen.Id(event.name).Add(event.of), jen.Id(ticks.name).Add(ticks.of)).Add(position), append([]jen.Code{begin}, body...)...)
}

func timeoutCount(s *plan.State) int {
	if s.Timeout != nil {
		return 1
	}
	return 0
}

func (r reader) watchTimeout() []jen.Code {
	return []jen.Code{r.coreCall("Watch", r.stampAt(r.state.Timeout.Stamp))}
}

func (t *tree) finishTurn(at jen.Code) jen.Code {
	return jen.Return(t.coreCall("FinishTurn", t.receiverName(), at))
}

// takeTurnMethod declares what takes the first winner of a turn, if any region has one printed.
func (t *tree) takeTurnMethod() []jen.Code {
	if len(t.turnNames) == 0 {
		return nil
	}
	b, position := t.newBlock(), t.abiName("Position")
	region, winner := jen.Id(b.local("region")), jen.Id(b.local("winner"))
	turnWith := func(event jen.Code, ticks bool) jen.Code {
		return jen.Switch(region).BlockFunc(func(g *jen.Group) {
			for _, s := range keep(t.program.States, func(s *plan.State) bool { return t.turnNames[s] != "" }) {
				g.Case(address(t.laneOf(s))).Block(jen.Return(t.own(t.turnNames[s]).Call(event, t.truth(ticks))))
			}
		})
	}
	rounds := []jen.Code{jen.Case(t.abiName("NoRound")).Block(jen.Return(t.abiName("TurnOver")))}
	if t.program.HasPlaces() {
		rounds = append(rounds,
			jen.Case(t.abiName("FullRound")).Block(turnWith(jen.Lit(0), true)),
			jen.Case(t.abiName("EventRound")).Block(turnWith(t.coreCall("InHand"), false)))
	}
	return []jen.Code{t.method("takeTurn", "takes a region's transition, and goes on with its turn.",
		jen.Params(jen.Add(region).Op("*").Add(t.abiName("Lane")), jen.Add(winner).Add(position)).Add(position),
		t.takeSwitch(winner, "UseEventIn", t.coreCall("DepartIn", region, winner), nil, t.finishTurn(winner)),
		jen.Switch(t.coreCall("LandIn", region, winner)).Block(rounds...),
		t.finishTurn(t.abiCall("Took", winner)))}
}

// isPrintedForTurn says whether an operation of a state's ticking is printed in its region's turn instead.
func isPrintedForTurn(s *plan.State, op engine.Op) bool {
	return op.Code == engine.OpWatchTimer && s.Timeout != nil && s.LaneRoot.Above != nil
}
