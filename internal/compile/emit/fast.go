package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/plan"
)

// fastTick declares the tick for the common case, and the methods that it goes on to. They hand the engine their
// position as soon as anything unusual is called for.
func (t *tree) fastTick() []jen.Code {
	b := t.newBlock()
	dt, leaf := b.local("dt"), b.local("leaf")
	passes, returns := t.tickPasses(leaf, b)
	follow, expire, events := t.followMethod(), t.expireMethod(), t.eventMethods()

	slowly := t.core("Tick", t.self, dt)
	if events != nil {
		slowly = call(t.member("tickWithEvent"), dt)
	}
	body := append([]jen.Code{
		jen.Id(leaf).Op(":=").Id(call(t.stateType, t.core("Begin", dt))),
		when(leaf + " == 0").Block(jen.Return(jen.Id(slowly))),
	}, passes...)
	if !returns {
		body = append(body, t.endTick(leaf)...)
	}
	tick := t.method("tick", "is Tick for the common case, in which no event or request waits. It leaves all else to the engine.",
		jen.Params(jen.Id(dt).Id(t.time("Duration"))).Id(t.runtime("Status")), body...)
	return slices.Concat([]jen.Code{tick}, follow, expire, events, t.moveMethod())
}

// tickPasses ticks nodes on the way down the path, and tests OnTick transitions on the way up, with one more trip for
// each lower priority. It says whether they are sure to return.
func (t *tree) tickPasses(leaf string, b *block) (code []jen.Code, returns bool) {
	flags := map[*plan.State]string{}
	scans := t.program.TickScans()
	if len(scans) == 0 {
		scans = []plan.Scan{nil}
	}
	for i, tried := range scans {
		p := t.newPass("scan", leaf)
		p.count = func(s *plan.State) int { return len(tried[s]) }
		p.up = func(r reader) []jen.Code { return scan{r, p, flags}.transitions(tried[r.state]) }
		if i == 0 {
			p.verb, p.down = "tick", reader.turns
			p.count = func(s *plan.State) int { return len(tried[s]) + turnCount(s) }
		}
		if code = append(code, p.run(b)...); p.returns {
			return code, true
		}
	}
	return code, false
}

// endTick ends a fast tick in which no OnTick transition has won.
func (t *tree) endTick(leaf string) []jen.Code {
	code := []jen.Code{when("!" + t.core("Disturbed")).Block(jen.Return(jen.Id(t.core("End"))))}
	if slices.ContainsFunc(t.program.States, func(s *plan.State) bool { return s.Completer != nil }) {
		code = append(code, when(t.core("Follow")).Block(jen.Return(jen.Id(call(t.member("follow"), leaf)))))
	}
	if t.watchesTimers() {
		code = append(code, when(t.core("Expire")).Block(jen.Return(jen.Id(call(t.member("expire"), leaf)))))
	}
	return append(code, jen.Return(jen.Id(t.core("Settle", t.self))))
}

func (t *tree) watchesTimers() bool {
	return slices.ContainsFunc(t.program.States, func(s *plan.State) bool { return s.Timeout != nil })
}
