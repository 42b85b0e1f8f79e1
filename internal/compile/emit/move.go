package emit

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/plan"
)

// move writes the change of path that every route ends with. Its fields name that method's locals.
type move struct {
	*tree
	transition, target, from, to string
}

func (t *tree) moveMethod() []jen.Code {
	if !t.moves {
		return nil
	}
	b := t.newBlock()
	m := move{t, b.local("transition"), b.local("target"), b.local("from"), b.local("to")}
	given := []parameter{{m.transition, t.builtin("int")}, {m.target, t.stateType}}

	exits := t.newPass("exit", m.from, append(slices.Clip(given), parameter{m.to, t.stateType})...)
	exits.count, exits.up = exitCount, m.exit
	entries := t.newPass("enter", m.to, append(slices.Clip(given), parameter{m.from, t.stateType})...)
	entries.count, entries.down = entryCount, m.enter

	body := []jen.Code{
		jen.Id(m.from).Op(":=").Id(call(t.stateType, t.core("Leaf"))),
		when("!" + t.core("Leave", call(t.abi("StateID"), m.to))).Block(m.handOver("WhileExiting", call(t.abi("StateID"), m.from))),
	}
	body = append(body, exits.run(b)...)
	if slices.ContainsFunc(t.program.Transitions, func(tr *plan.Transition) bool { return tr.Routed && tr.To != nil && tr.Do != nil }) {
		body = append(body, jen.Id(t.core("Between", "&"+t.tables, call(t.abi("StateID"), m.target))), jen.Id(call(t.member("Do"), m.transition)))
	}
	body = slices.Concat(body, entries.run(b), t.arrive(call(t.abi("StateID"), m.to), m.transition))
	signature, _ := declare(append(given, parameter{m.to, t.stateType}))
	return []jen.Code{t.method("move", "changes the path for a transition whose target has given the leaf "+m.to+", and ends the tick.",
		signature.Id(t.runtime("Status")), body...)}
}

func (m move) handOver(function string, arguments ...string) jen.Code {
	return jen.Return(jen.Id(m.core(function, append([]string{m.self, m.transition}, arguments...)...)))
}

func isTask(s *plan.Step) bool { return s.Kind == plan.Task }

func hasStamp(tr *plan.Transition) bool { return tr.HasTimer() || tr.For != nil }

func isTimeout(tr *plan.Transition) bool { return tr.Trigger == def.OnTimeout }

func exitCount(s *plan.State) int {
	if !s.Exits {
		return 0
	}
	n := len(keep(s.Steps, isTask)) + len(keep(s.Transitions, hasStamp))
	if s.Completes || s.Def.Cooldown != nil || s.EngineExits() {
		return max(n, 1)
	}
	return n
}

func entryCount(s *plan.State) int {
	if !s.Enters {
		return 0
	}
	n := len(s.Steps) + len(keep(s.Transitions, isTimeout))
	if s.KeepsTime || s.EngineEnters() {
		return max(n, 1)
	}
	return n
}

// exit exits a state of the old path, unless it lies above the target.
func (m move) exit(r reader) []jen.Code {
	s := r.state
	if len(s.Below) == 0 && s.Above != nil {
		return m.exitState(s)
	}
	exits := m.target + " <= " + s.Const
	if s.Last < len(m.program.States) {
		exits += " || " + m.program.States[s.Last-1].Const + " < " + m.target
	}
	return []jen.Code{when(exits).Block(m.exitState(s)...)}
}

func (m move) exitState(s *plan.State) (code []jen.Code) {
	handOver := m.handOver("WhileExiting", m.id(s))
	if s.EngineExits() {
		return []jen.Code{handOver}
	}
	tasks := keep(s.Steps, isTask)
	if slices.ContainsFunc(tasks, func(task *plan.Step) bool { return task.Has(node.Exit) }) {
		code = append(code, jen.Id(m.core("At", m.id(s), m.holds(m.to, s))))
	}
	for _, task := range slices.Backward(tasks) {
		if !task.Has(node.Exit) {
			code = append(code, set(m.progress(task.Progress), "0"))
			continue
		}
		code = append(code, when(call(m.abi("Exit"), "&"+m.progress(task.Progress))).Block(
			jen.Id(call(m.receiver(task)+".Exit", m.core("Leaving", strconv.Itoa(task.Progress)))),
			when(m.core("Strayed")).Block(handOver)))
	}
	if s.Completes {
		code = append(code, set(m.progress(s.Completion), "0"))
	}
	for _, tr := range keep(s.Transitions, hasStamp) {
		code = append(code, set(m.stamp(tr.Stamp), "0"))
	}
	if s.Def.Cooldown != nil {
		code = append(code, set(m.stamp(s.Exited), m.core("Now")))
	}
	return code
}

// enter enters a state of the new path, unless it lies above the target and was active.
func (m move) enter(r reader) []jen.Code {
	s := r.state
	if len(s.Below) == 0 && s.Above != nil {
		return m.enterState(r)
	}
	enters := m.target + " <= " + s.Const
	if s.Above != nil {
		enters += " || !(" + m.holds(m.from, s) + ")"
	}
	r.block = r.block.inner()
	return []jen.Code{when(enters).Block(m.enterState(r)...)}
}

func (m move) enterState(r reader) []jen.Code {
	s := r.state
	if s.EngineEnters() {
		return []jen.Code{m.handOver("BeforeState", m.id(s))}
	}
	code := []jen.Code{jen.Id(m.core("At", m.id(s), m.holds(m.from, s)))}
	if s.KeepsTime {
		code = append(code, set(m.stamp(s.Entered), m.core("Now")))
	}
	for _, step := range s.Steps {
		code = append(code, m.enterStep(r, step)...)
	}
	for _, tr := range keep(s.Transitions, isTimeout) {
		delay := r.delay(tr, tr.Timeout)
		code = append(code, then(delay.steps, set(m.stamp(tr.Stamp), m.core("Timeout", delay.text)))...)
	}
	return code
}

func (m move) enterStep(r reader, s *plan.Step) []jen.Code {
	prepare, id := m.preparationOf(s), strconv.Itoa(s.ID)
	if !isTask(s) {
		return []jen.Code{jen.Id(m.core("Conditions")), jen.Id(prepare.call)}
	}
	code := []jen.Code{jen.Id(m.core("Entering", strconv.Itoa(s.Progress))), jen.Id(prepare.call)}
	if prepare.fallible {
		code[1] = when("!" + prepare.call).Block(m.handOver("WithoutInput", id))
	}
	enter := jen.Id(call(m.receiver(s)+".Enter", m.core("Context")))
	if s.Node.Type.Returns.Has(node.Enter) {
		status := r.block.inner().local("status")
		code = append(code, jen.If(jen.Id(status).Op(":=").Add(enter), jen.Id(status+" != "+m.runtime("Running"))).Block(m.handOver("AfterEnter", id, status)))
	} else if s.Has(node.Enter) {
		code = append(code, enter)
	}
	return append(code, set(m.progress(s.Progress), m.abi("Entered")))
}
