package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/plan"
	"github.com/stgen/stgen/internal/engine"
)

// move prints the change of path. Its fields are that method's locals.
type move struct {
	*tree
	keep, from, to *local
}

func (t *tree) moveMethod() jen.Code {
	b, position := t.newBlock(), t.abiName("Position")
	winner := jen.Id(b.local("winner"))
	m := move{t, &local{name: b.local("keep")}, &local{name: b.local("from")}, &local{name: b.local("to")}}
	state := jen.Id(t.stateType)
	var body []jen.Code
	for _, op := range t.program.Order.Change {
		switch op.Code {
		case engine.OpExitStates:
			p := t.newPass("exit", nil, m.from, position, parameter{m.keep, state}, parameter{m.to, state})
			p.count, p.up = exitCount, m.exit
			body = append(append(body, p.run(b)...), t.coreCall("Exited", t.stateID(m.keep.use())))
		case engine.OpDropRequests:
			body = append(body, jen.If(t.coreCall("HasRequests")).Block(t.perform(op)))
		case engine.OpDo:
			body = append(body, t.doOf(winner, engine.OpChangePath, engine.OpEndTree)...)
		case engine.OpEnterStates:
			p := t.newPass("enter", nil, m.to, position, parameter{m.keep, state}, parameter{m.from, state})
			p.count, p.down = func(s *plan.State) int { return len(s.Order.Enter) }, m.enter
			body = append(append(body, p.run(b)...), t.coreCall("Reach", t.stateID(m.to.use())))
		default:
			body = append(body, m.performOrStop(op, b))
		}
	}
	path := jen.List(m.keep.use(), m.to.use()).Op(":=").Add(t.abiName("PathOf").Index(state).Call(winner))
	body = append([]jen.Code{path}, m.from.declare(t.asState(t.coreCall("Leaf")), append(body, jen.Return(jen.Lit(0))))...)
	return t.method("Move", "changes the path for a winner: it exits the states below "+m.keep.name+", and enters those down to "+m.to.name+".",
		jen.Params(jen.Add(winner).Add(position)).Add(position), body...)
}

func (m move) performOrStop(op engine.Op, b *block) jen.Code {
	return ifNonZero(b.inner().local("stop"), m.perform(op), returning)
}

// unlessKept runs a state's code if the change does not leave it alone, as it never does one with no children.
func (m move) unlessKept(s *plan.State, code []jen.Code) []jen.Code {
	if len(s.Below) == 0 {
		return code
	}
	return []jen.Code{jen.If(m.keep.use().Op("<").Id(s.Const)).Block(code...)}
}

// at tells the core that a state is exiting or entering, and whether it is also on the path that ends at other.
func (m move) at(s *plan.State, other *local) jen.Code {
	sustained := m.truth(true)
	if s.Above != nil {
		sustained = m.holds(other.use(), s)
	}
	return m.coreCall("At", m.stateID(stateName(s)), sustained)
}

func exitCount(s *plan.State) int {
	return len(keep(s.Order.Exit, func(op engine.Op) bool { return op.Code != engine.OpLeaveState }))
}

// exit prints the exit of the reader's state.
func (m move) exit(r reader) (code []jen.Code) {
	s, calls := r.state, false
	for _, op := range s.Order.Exit {
		switch op.Code {
		case engine.OpLeaveState: // what next calls a node says which state is the leaf
		case engine.OpExitTask:
			task := m.program.StepOf(op)
			code, calls = append(code, m.exitTask(task)...), calls || task.Has(node.Exit)
		case engine.OpForgetCompletion:
			code = append(code, m.coreCall("Forget", m.stateID(stateName(s)), address(m.progressAt(s.Completion))))
		case engine.OpClearStamp:
			code = append(code, m.clearStamp(op))
		case engine.OpDropDelayedEvent:
			code = append(code, jen.If(nonZero(m.stampAt(m.program.TransitionOf(op).Stamp))).Block(m.perform(op)))
		case engine.OpClearMark:
			code = append(code, assign(m.progressAt(m.program.TransitionOf(op).Mark), jen.Lit(0)))
		case engine.OpStartCooldown:
			code = append(code, assign(m.stampAt(s.Exited), m.coreCall("Now")))
		default:
			code, calls = append(code, m.perform(op)), true
		}
	}
	if calls {
		code = slices.Insert(code, 0, m.at(s, m.to))
	}
	return m.unlessKept(s, code)
}

func (m move) exitTask(task *plan.Step) []jen.Code {
	slot := jen.Lit(task.Progress)
	exit := assign(m.progressAt(task.Progress), jen.Lit(0))
	if task.Has(node.Exit) {
		exit = jen.If(m.abiCall("Exit", address(m.progressAt(task.Progress)))).
			Block(m.receiver(task).Dot("Exit").Call(m.coreCall("Leaving", slot)))
	}
	return []jen.Code{m.coreCall("Retire", slot), exit}
}

// enter prints the entry of the reader's state.
func (m move) enter(r reader) []jen.Code {
	s := r.state
	r.block = r.block.inner()
	code := []jen.Code{m.at(s, m.from)}
	for _, op := range s.Order.Enter {
		printed := m.enterOp(r, op)
		if printed == nil {
			printed = []jen.Code{m.performOrStop(op, r.block)}
		}
		code = append(code, printed...)
	}
	if len(s.Below) == 0 && s.Above == nil { // its locals need a scope of their own
		return []jen.Code{jen.Null().Block(code...)}
	}
	return m.unlessKept(s, code)
}

// enterOp prints an operation of a state's entry, or returns nil to leave it to the engine.
func (m move) enterOp(r reader, op engine.Op) []jen.Code {
	switch op.Code {
	case engine.OpRecordEntry:
		return []jen.Code{assign(m.stampAt(r.state.Entered), m.coreCall("Now"))}
	case engine.OpSetVariables:
		return []jen.Code{m.coreCall("Conditions"), m.preparationOf(m.program.StepOf(op)).call}
	case engine.OpEnterTask:
		return m.enterTask(r, m.program.StepOf(op))
	case engine.OpStartLink:
		return m.startLink(r)
	case engine.OpSetTimeout:
		if tr := m.program.TransitionOf(op); tr.Timeout != nil && tr.Jitter == nil {
			steps, delay := r.delay(tr, tr.Timeout)
			return then(steps, assign(m.stampAt(tr.Stamp), m.coreCall("Timeout", delay)))
		}
	}
	return nil
}

// startLink starts the tree that the reader's state links, if that has only to enter a path that it is sure to find.
func (m move) startLink(r reader) []jen.Code {
	link, root := m.stateID(stateName(r.state)), r.state.Below[0]
	if len(root.Globals) > 0 || root.HasExternals() || m.program.Order.RestartsTasks() || !m.canDescend(root) || !m.try(root).certain {
		return nil
	}
	leaf := jen.Id(r.block.local("leaf"))
	return []jen.Code{
		m.coreCall("Exited", link),
		jen.Add(leaf).Op(":=").Add(m.try(root).code),
		m.coreCall("Aim", m.stateID(leaf)),
		m.own("Move").Call(m.abiCall("Moves", jen.Lit(0), stateName(r.state), leaf)),
		jen.Return(m.abiName("Halted")),
	}
}

func (m move) enterTask(r reader, s *plan.Step) []jen.Code {
	prepare := m.preparationOf(s)
	if prepare.fallible && !s.Node.Counted() { // entering goes on without it, which is too rare to be worth the lines
		return nil
	}
	code := []jen.Code{m.coreCall("Entering", jen.Lit(s.Progress)), prepare.call}
	if prepare.fallible {
		code[1] = jen.If(not(prepare.call)).Block(jen.Return(m.perform(engine.Op{Code: engine.OpLackInput, ID: s.ID})))
	}
	entered := assign(m.progressAt(s.Progress), m.abiName("Entered"))
	enter := m.receiver(s).Dot("Enter").Call(m.coreCall("Context"))
	switch {
	case s.Node.Type.Returns.Has(node.Enter):
		b := r.block.inner()
		status := jen.Id(b.local("status"))
		finished := m.coreCall("Perform", m.receiverName(), m.abiCall("Returned", m.ids.step(s), status))
		return append(code, jen.If(jen.Add(status).Op(":=").Add(enter), jen.Add(status).Op("==").Add(m.runtimeName("Running"))).
			Block(entered).Else().Add(ifNonZero(b.local("stop"), finished, returning)))
	case s.Has(node.Enter):
		code = append(code, enter)
	}
	return append(code, entered)
}
