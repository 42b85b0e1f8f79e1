package emit

import (
	"go/types"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/plan"
)

// lifecycle declares the twin's methods that call nodes.
func (t *tree) lifecycle() []jen.Code {
	running := jen.Return(jen.Id(t.abi("Running")))
	status := jen.Id(t.abi("Status"))
	return slices.Concat(
		[]jen.Code{
			t.instanceMethod(),
			t.prepareMethod(),
			t.calling(node.Enter, node.Start).declare("Enter", "calls a node's Enter or Start.", nil, status, running),
			t.calling(node.Tick).declare("Tick", "copies a node's bindings and calls its Tick.", nil, status, running),
			t.calling(node.Exit, node.Stop).declare("Exit", "calls a node's Exit or Stop.", nil, nil),
		},
		t.calling(node.TriggerTransitions).optional("TriggerTransitions", "copies a task's bindings and calls its TriggerTransitions.", nil, nil),
		t.callingWith(node.Completed, "status", "Status", "calls a node's Completed."),
		t.callingWith(node.Persist, "archive", "Archive", "calls a node's Persist."),
		t.nextTickMethod(), t.clearMethod(), t.hearMethod())
}

var methodNames = map[node.Methods]string{
	node.Enter: "Enter", node.Start: "Start", node.Tick: "Tick", node.Exit: "Exit", node.Stop: "Stop",
	node.Completed: "Completed", node.TriggerTransitions: "TriggerTransitions", node.Persist: "Persist",
}

func (t *tree) instanceMethod() jen.Code {
	whole := func(field string, length int) jen.Code {
		if length == 0 {
			return jen.Nil()
		}
		return t.own(field).Index(jen.Op(":"))
	}
	parts := []jen.Code{t.tablesPointer(), t.receiverName(), whole(t.progressField, t.program.Progress), whole(t.stampsField, t.program.Stamps)}
	join := t.coreCall("Join", parts...)
	if t.program.Lanes > 0 {
		join = t.coreCall("JoinLanes", append(parts, whole(t.lanesField, t.program.Lanes))...)
	}
	return t.method("Instance", "joins the instance's parts.", jen.Params().Id(t.abi("Instance")), jen.Return(join))
}

func (t *tree) prepareMethod() jen.Code {
	d := t.newDispatch("step")
	for _, s := range t.program.Steps {
		switch shared, known := t.preparations[s]; {
		case s.Kind == plan.EnterCondition:
		case !known:
			code, _ := t.stepReader(s, d.block.inner()).prepare(s)
			d.addStep(s, code...)
		case shared.fallible:
			d.addStep(s, jen.Return(shared.call))
		default:
			d.addStep(s, shared.call)
		}
	}
	return d.declare("Prepare", "gives a step fresh data, and says whether every required input had a value.",
		nil, jen.Id(t.builtin("bool")), jen.Return(jen.Id(t.builtin("true"))))
}

func (r reader) setVariables(s *plan.Step) []jen.Code {
	placeOf := func(v *def.Variable) jen.Code { return r.slot(r.program.Variable(s.State.Scope, v)) }
	code, always := r.initialise(s.Assignment, s.Variables[0].Var.Type(), placeOf)
	if always {
		return code
	}
	return append(r.clear(s), code...)
}

// clear returns statements that zero a step's data.
func (t *tree) clear(s *plan.Step) (code []jen.Code) {
	if s.Slot != nil {
		return []jen.Code{t.zero(t.slot(s.Slot))}
	}
	for _, v := range s.Variables {
		code = append(code, t.zero(t.slot(t.program.Variable(s.State.Scope, v))))
	}
	return code
}

func (t *tree) clearMethod() []jen.Code {
	d := t.newDispatch("step")
	for _, s := range t.program.Steps {
		if s.Skippable {
			d.addStep(s, t.clear(s)...)
		}
	}
	return d.optional("Clear", "zeroes a step that a failure on entry leaves out.", nil, nil)
}

// receiver spells a task or evaluator as its own type, which its slot may not have.
func (t *tree) receiver(s *plan.Step) *jen.Statement {
	if types.Identical(s.Slot.Type, s.Node.Written) {
		return jen.Add(t.slot(s.Slot))
	}
	return t.convert(types.NewPointer(s.Node.Written), address(t.slot(s.Slot)))
}

// inSlot converts a node's literal to the type of its slot.
func (t *tree) inSlot(s *plan.Step, literal jen.Code) jen.Code {
	if types.Identical(s.Slot.Type, s.Node.Written) {
		return literal
	}
	return t.convert(s.Slot.Type, literal)
}

// calling dispatches to whichever of the methods each step has.
func (t *tree) calling(methods ...node.Methods) *dispatch {
	d := t.newDispatch("step")
	for _, s := range t.program.Steps {
		for _, m := range methods {
			if s.Has(m) && (m != node.Tick || s.Ticks()) {
				d.addStep(s, d.callNode(s, m)...)
			}
		}
	}
	return d
}

// callingWith declares an optional method that passes one more argument on, as a type of runtime.
func (t *tree) callingWith(m node.Methods, parameter, typeName, doc string) []jen.Code {
	d := t.newDispatch("step")
	parameter = d.block.local(parameter)
	from, to := t.abiName(typeName), t.runtimeName(typeName)
	if m == node.Persist {
		from, to = jen.Op("*").Add(from), jen.Parens(jen.Op("*").Add(to))
	}
	for _, s := range t.program.Steps {
		if s.Has(m) {
			d.addStep(s, d.callNode(s, m, call(to, jen.Id(parameter)))...)
		}
	}
	return d.optional(methodNames[m], doc, []jen.Code{jen.Id(parameter).Add(from)}, nil)
}

// callNode returns the statements that call one method of a node.
func (d *dispatch) callNode(s *plan.Step, m node.Methods, arguments ...jen.Code) (code []jen.Code) {
	var receiver jen.Code
	if s.Kind == plan.EnterCondition {
		receiver, code = d.stepReader(s, d.block.inner()).freshCondition(s)
	} else if receiver = d.receiver(s); m == node.Tick || m == node.TriggerTransitions {
		code = slices.Clone(d.bind(s).code)
	}
	called := jen.Add(receiver).Dot(methodNames[m]).Call(append([]jen.Code{d.coreCall("Context")}, arguments...)...)
	if s.Node.Type.Returns.Has(m) {
		return append(code, jen.Return(d.abiCall("Status", called)))
	}
	return append(code, called)
}

// freshCondition makes a condition struct for a call other than Test. A binding with no value leaves its field alone.
func (r reader) freshCondition(s *plan.Step) (name jen.Code, code []jen.Code) {
	name = jen.Id(r.block.local(nounOf(s.Node.Written)))
	literal, rest := r.fresh(s)
	code = []jen.Code{define(name, literal)}
	all, _ := r.copyings(s, name, rest)
	for _, c := range all {
		code = append(code, then(c.steps, c.sets...)...)
	}
	return name, code
}

func (t *tree) nextTickMethod() []jen.Code {
	d := t.newDispatch("step")
	for _, s := range t.program.Steps {
		if s.Has(node.NextTick) {
			d.addStep(s, jen.Return(t.receiver(s).Dot("NextTick").Call()))
		}
	}
	return d.optional("NextTick", "calls a node's NextTick.", nil, jen.Id(t.time("Duration")), jen.Return(jen.Lit(0)))
}

func (t *tree) hearMethod() []jen.Code {
	d := t.newDispatch("listener")
	for _, l := range t.program.Listeners {
		d.add(t.ids.listener(l), t.receiver(l.Step).Dot(l.Method).Call(t.coreCall("Context")))
	}
	return d.optional("Hear", "calls a listener.", nil, nil)
}
