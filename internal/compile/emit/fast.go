package emit

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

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
	usesLeaf := false
	for i, priority := range t.program.TickPriorities() {
		p := &pass{tree: t, leaf: leaf, verb: "scan", down: func(reader) []jen.Code { return nil }}
		p.count = func(s *plan.State) int { return len(s.TickTransitions(priority)) }
		p.up = func(r reader) []jen.Code { return scan{r, p, flags}.transitions(priority) }
		if i == 0 {
			p.verb, p.down = "tick", reader.turns
			p.count = func(s *plan.State) int {
				return len(s.TickTransitions(priority)) + len(tickedOf(s.Globals)) + len(tickedOf(s.Steps)) + len(t.slowReasons(s))
			}
		}
		passes = append(passes, p.run(b)...)
		usesLeaf = usesLeaf || p.usesLeaf
	}
	body := []jen.Code{when("!" + t.core("Begin", dt)).Block(jen.Return(jen.Id(t.core("Tick", t.self, dt))))}
	if usesLeaf {
		body = append(body, jen.Id(leaf).Op(":=").Id(call(t.stateType, t.core("Leaf"))))
	}
	body = append(slices.Concat(body, passes),
		when(t.core("End")).Block(jen.Return(jen.Id(t.runtime("Running")))),
		jen.Return(jen.Id(t.core("Settle", t.self))))
	return []jen.Code{t.method("tick", "ticks the active nodes and tests the OnTick transitions. It leaves all else to the engine.",
		jen.Params(jen.Id(dt).Id(t.time("Duration"))).Id(t.runtime("Status")), body...)}
}

func tickedOf(steps []*plan.Step) []*plan.Step {
	return keep(steps, func(s *plan.Step) bool { return s.Ticks() && !s.Node.Options.OnlyOnEvents })
}

// slowReasons spells the tests for what only the engine can do in a state: try a timer, or call TriggerTransitions.
func (t *tree) slowReasons(s *plan.State) (tests []string) {
	for _, tr := range keep(s.Transitions, (*plan.Transition).HasTimer) {
		tests = append(tests, t.core("Due", t.stamp(tr.Stamp)))
	}
	for _, step := range slices.Concat(s.Globals, s.Steps) {
		if step.Has(node.TriggerTransitions) {
			tests = append(tests, t.isRunning(step))
		}
	}
	return tests
}

func (t *tree) isRunning(s *plan.Step) string {
	return t.member(t.progressField) + "[" + strconv.Itoa(s.Progress) + "].IsRunning()"
}

// turns ticks the globals and the tasks of the reader's state.
func (r reader) turns() (code []jen.Code) {
	for _, s := range tickedOf(r.state.Globals) {
		code = append(code, r.turn(s)...)
	}
	for _, reason := range r.slowReasons(r.state) {
		code = append(code, when(reason).Block(jen.Return(jen.Id(r.core("AtState", r.self, call(r.abi("StateID"), r.state.Const))))))
	}
	for _, s := range tickedOf(r.state.Steps) {
		code = append(code, r.turn(s)...)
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
	code := slices.Clone(bind.code)
	if bind.probes {
		code = slices.Insert(code, 0, jen.Code(jen.Id(context)))
	}
	tick := call(r.receiver(s)+".Tick", context)
	leave := func(status string) jen.Code {
		return jen.Return(jen.Id(r.core("AfterNode", r.self, strconv.Itoa(s.ID), status)))
	}
	if s.Node.Type.Returns.Has(node.Tick) {
		status := r.block.inner().local("status")
		code = append(code, jen.If(jen.Id(status).Op(":=").Id(tick), jen.Id(status+" != "+r.runtime("Running")+" || "+r.core("Disturbed"))).Block(leave(status)))
	} else {
		code = append(code, jen.Id(tick), when(r.core("Disturbed")).Block(leave(r.runtime("Running"))))
	}
	if s.Kind == plan.Evaluator {
		return code
	}
	return []jen.Code{when(r.isRunning(s)).Block(code...)}
}
