package emit

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/plan"
)

// fastTick declares the tick for the common case. It ticks nodes on the way down the path, tests OnTick transitions on
// the way up, once for each priority, and hands the engine its position as soon as anything else is called for.
func (t *tree) fastTick() []jen.Code {
	b := t.newBlock()
	dt, leaf := b.local("dt"), b.local("leaf")
	flags := map[*plan.State]string{}
	var passes []jen.Code
	returns := false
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
			p.count = func(s *plan.State) int {
				return len(tried[s]) + len(tickedOf(s.Globals)) + len(tickedOf(s.Steps)) + len(keep(s.Transitions, (*plan.Transition).HasTimer)) + len(triggerersOf(s))
			}
		}
		passes = append(passes, p.run(b)...)
		if returns = p.returns; returns {
			break
		}
	}
	body := []jen.Code{
		jen.Id(leaf).Op(":=").Id(call(t.stateType, t.core("Begin", dt))),
		when(leaf + " == 0").Block(jen.Return(jen.Id(t.core("Tick", t.self, dt)))),
	}
	events := t.eventMethods()
	if events != nil {
		body[1] = when(leaf + " == 0").Block(jen.Return(jen.Id(call(t.member("tickWithEvent"), dt))))
	}
	body = append(body, passes...)
	follow, expire := t.followMethod(), t.expireMethod()
	if !returns {
		body = append(body, when("!"+t.core("Disturbed")).Block(jen.Return(jen.Id(t.core("End")))))
		if slices.ContainsFunc(t.program.States, func(s *plan.State) bool { return s.Completer != nil }) {
			body = append(body, when(t.core("Follow")).Block(jen.Return(jen.Id(call(t.member("follow"), leaf)))))
		}
		if expire != nil {
			body = append(body, when(t.core("Expire")).Block(jen.Return(jen.Id(call(t.member("expire"), leaf)))))
		}
		body = append(body, jen.Return(jen.Id(t.core("Settle", t.self))))
	}
	tick := t.method("tick", "is Tick for the common case: no event, request or due timer. It leaves all else to the engine.",
		jen.Params(jen.Id(dt).Id(t.time("Duration"))).Id(t.runtime("Status")), body...)
	return slices.Concat([]jen.Code{tick}, follow, expire, events, t.moveMethod())
}

func tickedOf(steps []*plan.Step) []*plan.Step {
	return keep(steps, (*plan.Step).TicksEveryFrame)
}

func triggerersOf(s *plan.State) []*plan.Step {
	return keep(slices.Concat(s.Globals, s.Steps), func(step *plan.Step) bool { return step.Has(node.TriggerTransitions) })
}

// slowReasons spells the tests for what only the engine can do in a state: try a timer, or call TriggerTransitions.
func (t *tree) slowReasons(s *plan.State) (tests []string) {
	for _, tr := range s.Transitions {
		if tr.HasTimer() && tr != s.Timeout {
			tests = append(tests, t.core("Due", t.stamp(tr.Stamp)))
		}
	}
	for _, step := range triggerersOf(s) {
		tests = append(tests, t.isRunning(step))
	}
	return tests
}

func (t *tree) isRunning(s *plan.Step) string {
	return t.progress(s.Progress) + " == " + t.abi("Entered")
}

func (t *tree) progress(slot int) string {
	return t.member(t.progressField) + "[" + strconv.Itoa(slot) + "]"
}

// turns ticks the globals and the tasks of the reader's state.
func (r reader) turns() (code []jen.Code) {
	for _, s := range tickedOf(r.state.Globals) {
		code = append(code, r.turn(s)...)
	}
	for _, reason := range r.slowReasons(r.state) {
		code = append(code, when(reason).Block(jen.Return(jen.Id(r.core("AtState", r.self, r.id(r.state))))))
	}
	for _, s := range tickedOf(r.state.Steps) {
		code = append(code, r.turn(s)...)
	}
	if timeout := r.state.Timeout; timeout != nil {
		code = append(code, jen.Id(r.core("Watch", r.stamp(timeout.Stamp))))
	}
	return code
}

func (r reader) turn(s *plan.Step) []jen.Code {
	role := "Task"
	if s.Kind == plan.Evaluator {
		role = "Evaluator"
	}
	context := r.core(role, strconv.Itoa(s.Progress))
	bind := r.bind(s)
	code := slices.Clone(bind.fast)
	if bind.probes {
		code = slices.Insert(code, 0, jen.Code(jen.Id(context)))
	}
	tick := call(r.receiver(s)+".Tick", context)
	leave := func(status string) jen.Code {
		return jen.Return(jen.Id(r.core("AfterNode", r.self, strconv.Itoa(s.ID), status)))
	}
	if s.Node.Type.Returns.Has(node.Tick) {
		status := r.block.inner().local("status")
		unusual := []jen.Code{leave(status)}
		if s == s.State.Completer {
			unusual = r.complete(s, status, leave(status))
		}
		code = append(code, jen.If(jen.Id(status).Op(":=").Id(tick), jen.Id(status+" != "+r.runtime("Running")+" || "+r.core("Disturbed"))).Block(unusual...))
	} else {
		code = append(code, jen.If(jen.Id(tick), jen.Id(r.core("Disturbed"))).Block(leave(r.runtime("Running"))))
	}
	if s.Kind == plan.Evaluator {
		return code
	}
	return []jen.Code{when(r.isRunning(s)).Block(code...)}
}

// complete makes a leaf's completion pending, after which the fast tick goes on to the OnTick transitions.
func (t *tree) complete(s *plan.Step, status string, refused jen.Code) []jen.Code {
	code := []jen.Code{when("!" + t.core("Complete", "&"+t.progress(s.Progress), "&"+t.progress(s.State.Completion), status)).Block(refused)}
	for _, tr := range s.State.Transitions {
		if tr.Trigger == def.OnTimeout {
			code = append(code, set(t.stamp(tr.Stamp), "0"))
		}
	}
	return code
}

// id spells a state as the engine takes it.
func (t *tree) id(s *plan.State) string { return call(t.abi("StateID"), s.Const) }
