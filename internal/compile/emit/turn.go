package emit

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/plan"
)

// turnCount is how many nodes and timers of a state the fast tick looks at.
func turnCount(s *plan.State) int {
	return len(tickedOf(s.Globals)) + len(tickedOf(s.Steps)) + len(triggerersOf(s)) + len(keep(s.Transitions, (*plan.Transition).HasTimer))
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
	for _, tr := range keep(s.State.Transitions, isTimeout) {
		code = append(code, set(t.stamp(tr.Stamp), "0"))
	}
	return code
}
