package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/plan"
	"github.com/stgen/stgen/internal/engine"
)

// turnCount is how many of a state's ticking operations are printed.
func turnCount(s *plan.State) int {
	return len(keep(s.Order.Tick, func(op engine.Op) bool { return op.Code != engine.OpHaltIfPending && !isPrintedForTurn(s, op) }))
}

// turns prints the ticking of the reader's state.
func (r reader) turns() (code []jen.Code) {
	for _, op := range r.state.Order.Tick {
		switch op.Code {
		case engine.OpHaltIfPending: // the engine runs every tick that begins with a completion pending
		case engine.OpTick:
			code = append(code, r.turn(r.program.StepOf(op), nil)...)
		case engine.OpTickOnEvents:
			s := r.program.StepOf(op)
			code = append(append(code, r.turn(s, r.coreCall("HasNewEvents"))...), r.heedHandle(s))
		case engine.OpHeedHandle:
			code = append(code, r.heedHandle(r.program.StepOf(op)))
		case engine.OpWatchTimer:
			if !isPrintedForTurn(r.state, op) {
				code = append(code, r.watchTimer(op))
			}
		default:
			if op.Code == engine.OpTickRegions && r.state.RunsRegions {
				code = append(code, r.tickRegions()...)
			} else {
				code = append(code, jen.If(r.abiCall("Value", r.truth(true))).Block(r.finish(r.before(op.Code, r.subject(op)))))
			}
		}
	}
	return code
}

func (t *tree) watchTimer(op engine.Op) jen.Code {
	tr := t.program.TransitionOf(op)
	if tr == tr.From.Timeout {
		return t.coreCall("Watch", t.stampAt(tr.Stamp))
	}
	return jen.If(t.coreCall("Due", t.stampAt(tr.Stamp))).Block(t.finish(t.before(op.Code, t.subject(op))))
}

func (t *tree) isRunning(s *plan.Step) *jen.Statement {
	return t.progressAt(s.Progress).Op("==").Add(t.abiName("Entered"))
}

// afterTurn hands the engine a tick in which a node has had its turn.
func (t *tree) afterTurn(s *plan.Step, status jen.Code) jen.Code {
	return t.finish(t.abiCall("Ticked", t.ids.step(s), status))
}

func (t *tree) heedHandle(s *plan.Step) jen.Code {
	slot, finished := jen.Lit(s.Progress), []jen.Code{t.afterTurn(s, t.runtimeName("Running"))}
	if s == s.State.Completer {
		finished = t.complete(s, t.coreCall("CompleteByHandle", slot, address(t.progressAt(s.Progress)), address(t.progressAt(s.State.Completion))), finished[0])
	}
	return jen.If(t.coreCall("Finishing", slot)).Block(finished...)
}

// callBound copies a node's bindings, and returns the call of one of its methods that must follow.
func (r reader) callBound(s *plan.Step, method string) (bind []jen.Code, call *jen.Statement) {
	role := "Task"
	if s.Kind == plan.Evaluator {
		role = "Evaluator"
	}
	context, b := r.coreCall(role, jen.Lit(s.Progress)), r.bind(s)
	if bind = slices.Clone(b.fast); b.probes {
		bind = slices.Insert(bind, 0, jen.Code(context))
	}
	return bind, r.receiver(s).Dot(method).Call(context)
}

// turn ticks a node, if the given test holds or is nil.
func (r reader) turn(s *plan.Step, test jen.Code) []jen.Code {
	code, tick := r.callBound(s, "Tick")
	switch {
	case s.Node.Type.Returns.Has(node.Tick):
		code = append(code, r.heedStatus(s, tick))
	case s.Kind != plan.Evaluator:
		code = append(code, jen.If(tick, r.interrupts(s)).Block(r.afterTurn(s, r.runtimeName("Running"))))
	case r.program.ScansAsItTicks:
		code = append(code, jen.If(tick, r.coreCall("Interrupted")).Block(r.afterTurn(s, r.runtimeName("Running"))))
	default:
		code = append(code, tick)
	}
	var steps []step
	if s.Kind == plan.Task {
		steps = append(steps, check(r.isRunning(s)))
	}
	if test != nil {
		steps = append(steps, check(test))
	}
	return then(steps, code...)
}

// interrupts tests whether the engine must go on after a task's turn. A tick that scans apart leaves all but the task's
// handle to one look after all the nodes.
func (t *tree) interrupts(s *plan.Step) *jen.Statement {
	if t.program.ScansAsItTicks {
		return t.coreCall("Interrupts", jen.Lit(s.Progress))
	}
	return t.coreCall("Finishing", jen.Lit(s.Progress))
}

// heedStatus calls a Tick that returns a status.
func (r reader) heedStatus(s *plan.Step, tick jen.Code) jen.Code {
	status := jen.Id(r.block.inner().local("status"))
	call, handOver := jen.Add(status).Op(":=").Add(tick), r.afterTurn(s, status)
	finishedOr := func(test jen.Code) *jen.Statement {
		return jen.Add(status).Op("!=").Add(r.runtimeName("Running")).Op("||").Add(test)
	}
	if s != s.State.Completer {
		return jen.If(call, finishedOr(r.interrupts(s))).Block(handOver)
	}
	completes := r.coreCall("Complete", address(r.progressAt(s.Progress)), address(r.progressAt(s.State.Completion)), status)
	if !r.program.ScansAsItTicks {
		return jen.If(call, finishedOr(r.interrupts(s))).Block(r.complete(s, completes, handOver)...)
	}
	// Disturbed is one comparison, and most ticks need no other.
	sortOut := jen.If(not(completes).Op("&&").Parens(finishedOr(r.interrupts(s)))).Block(handOver)
	if after := r.afterCompleting(s); after != nil {
		sortOut = jen.If(completes).Block(after...).Else().If(finishedOr(r.interrupts(s))).Block(handOver)
	}
	return jen.If(call, finishedOr(r.coreCall("Disturbed"))).Block(sortOut)
}

// complete makes a leaf's completion pending, after which the tick goes on to the scan.
func (t *tree) complete(s *plan.Step, completes, refused jen.Code) []jen.Code {
	return append([]jen.Code{jen.If(not(completes)).Block(refused)}, t.afterCompleting(s)...)
}

func (t *tree) afterCompleting(s *plan.Step) (code []jen.Code) {
	if region := s.State.LaneRoot; region.Above != nil {
		code = append(code, t.coreCall("Park", address(t.laneOf(region))))
	}
	for _, op := range s.State.Order.Complete {
		if op.Code == engine.OpCancelTimeout {
			code = append(code, t.clearStamp(op))
		} else {
			code = append(code, t.perform(op))
		}
	}
	return code
}

func (t *tree) clearStamp(op engine.Op) jen.Code {
	return assign(t.stampAt(t.program.TransitionOf(op).Stamp), jen.Lit(0))
}

// triggers prints the calls of TriggerTransitions in the reader's state.
func (r reader) triggers() (code []jen.Code) {
	if r.state.RunsRegions {
		code = r.triggerRegions()
	}
	for _, op := range r.state.Order.Trigger {
		if op.Code != engine.OpCallTrigger {
			code = append(code, r.perform(op))
			continue
		}
		s := r.program.StepOf(op)
		bind, call := r.callBound(s, "TriggerTransitions")
		code = append(code, jen.If(r.isRunning(s)).Block(append(bind, call)...))
	}
	return code
}
