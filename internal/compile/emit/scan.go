package emit

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/plan"
	"github.com/stgen/stgen/internal/engine"
)

// scan prints a pass that looks for a winner.
type scan struct {
	pass  *pass
	win   func(winner jen.Code) jen.Code // what to do with one
	skips map[*plan.State]jen.Code       // what says that a state's OnTick is already there, if one may be

	event, ticks jen.Code // the method's parameters; nil in a tick that scans as it goes
	inTurn       bool     // it is a region's, so generated code takes the winners of later rounds too
}

// scannedPriorities lists the priorities at which the scan of a lane has something to try, other than timers.
func (t *tree) scannedPriorities(root *plan.State) []int8 {
	return keep(t.program.Order.Priorities, func(priority int8) bool {
		return slices.ContainsFunc(t.program.States, func(s *plan.State) bool {
			return s.LaneRoot == root && len(t.program.ScanAt(s, priority)) > 0
		})
	})
}

// scanMethod is the outermost lane's scan of one priority.
type scanMethod struct {
	name     string
	priority int8
}

// at makes the pass the scan of one priority.
func (sc scan) at(priority int8) {
	sc.over(func(s *plan.State) []engine.Op { return sc.pass.program.ScanAt(s, priority) })
}

// over makes the pass try some operations of each state, from the leaf up.
func (sc scan) over(opsOf func(*plan.State) []engine.Op) {
	sc.pass.count = func(s *plan.State) int { return len(opsOf(s)) }
	sc.pass.up = func(r reader) (code []jen.Code) {
		for _, op := range opsOf(r.state) {
			tried, certain := attempt{reader: r, scan: sc}.print(op)
			if code = append(code, tried...); certain {
				sc.pass.returnsAt(r.state)
				break
			}
		}
		return code
	}
}

// search is the body of a method that is one such pass, and that returns otherwise if it finds no winner.
func (sc scan) search(b *block, otherwise jen.Code) []jen.Code {
	body := sc.pass.run(b)
	if sc.pass.returns {
		return body
	}
	return append(body, jen.Return(otherwise))
}

// scanMethods declares a method for each priority, and Scan for the engine, unless the tick scans as it goes.
func (t *tree) scanMethods() (scans []scanMethod, methods []jen.Code) {
	if t.program.ScansAsItTicks {
		return nil, nil
	}
	position, kind, boolean := t.abiName("Position"), t.abiName("EventKind"), t.builtinName("bool")
	outer := t.newBlock()
	priority, event, ticks := outer.local("priority"), outer.local("event"), outer.local("ticks")
	skips := map[*plan.State]jen.Code{}
	var cases []jen.Code
	for _, level := range t.scannedPriorities(t.root()) {
		b := outer.inner()
		leaf := &local{name: b.local("leaf")}
		p := t.newPass("scan", t.root(), leaf, position, parameter{&local{name: event}, kind}, parameter{&local{name: ticks}, boolean})
		sc := scan{pass: p, win: returning, skips: skips, event: jen.Id(event), ticks: jen.Id(ticks)}
		sc.at(level)
		name := t.members.fresh("scan" + priorityName(level))
		scans = append(scans, scanMethod{name, level})
		methods = append(methods, t.method(name, "tries the transitions of priority "+strconv.Itoa(int(level))+", and returns the winner, or zero.",
			p.signature(), sc.search(b, jen.Lit(0))...))
		cases = append(cases, jen.Case(jen.Lit(int(level))).Block(jen.Return(t.own(name).Call(t.asState(t.coreCall("Leaf")), sc.event, sc.ticks))))
	}
	body := []jen.Code{jen.Return(jen.Lit(0))}
	if cases != nil {
		body = slices.Insert(body, 0, jen.Code(jen.Switch(jen.Id(priority)).Block(cases...)))
	}
	return scans, append(methods, t.method("Scan", "is the engine's way to the scan of one priority.",
		jen.Params(jen.Id(priority).Add(t.builtinName("int8")), jen.Id(event).Add(kind), jen.Id(ticks).Add(boolean)).Add(position),
		body...))
}

func priorityName(priority int8) string {
	switch {
	case priority > 0:
		return "Plus" + strconv.Itoa(int(priority))
	case priority < 0:
		return "Minus" + strconv.Itoa(-int(priority))
	}
	return "Normal"
}

// followMethod declares Follow, if any state can complete.
func (t *tree) followMethod() []jen.Code {
	if !slices.ContainsFunc(t.program.States, func(s *plan.State) bool { return s.Completes }) {
		return nil
	}
	b := t.newBlock()
	id, state := b.local("completed"), &local{name: b.local("state")}
	sc := scan{pass: t.newPass("follow", nil, state, t.abiName("Position")), win: returning}
	sc.over(func(s *plan.State) []engine.Op { return s.Order.Follow })
	body := sc.search(b, t.abiName("Unfollowed"))
	return []jen.Code{t.method("Follow", "returns the winner that a state's completion leads to.",
		jen.Params(jen.Id(id).Add(t.abiName("StateID"))).Add(t.abiName("Position")), state.declare(t.asState(jen.Id(id)), body)...)}
}

func (t *tree) watchesTimers() bool {
	return slices.ContainsFunc(t.program.States, func(s *plan.State) bool { return s.Timeout != nil })
}

// expireMethod declares what tries the timers that the tick watches, if it watches any.
func (t *tree) expireMethod() []jen.Code {
	if !t.watchesTimers() {
		return nil
	}
	b := t.newBlock()
	sc := scan{pass: t.newPass("expire", nil, &local{name: b.local("leaf")}, t.abiName("Position")), win: returning}
	sc.over(func(s *plan.State) []engine.Op {
		if s.Timeout == nil {
			return nil
		}
		return s.Order.Timers
	})
	return []jen.Code{t.method("expire", "tries the leaf's timer, which is due.", sc.pass.signature(), sc.search(b, t.abiName("Scanned"))...)}
}
