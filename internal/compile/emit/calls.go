package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/plan"
	"github.com/stgen/stgen/internal/engine"
)

// These build the calls that generated code makes of the runtime and of itself.

func (f *file) abiName(name string) *jen.Statement { return jen.Id(f.abi(name)) }

func (f *file) abiCall(function string, arguments ...jen.Code) *jen.Statement {
	return f.abiName(function).Call(arguments...)
}

func (f *file) runtimeName(name string) *jen.Statement { return jen.Id(f.runtime(name)) }

func (f *file) builtinName(name string) *jen.Statement { return jen.Id(f.builtin(name)) }

func (f *file) truth(so bool) *jen.Statement {
	if so {
		return f.builtinName("true")
	}
	return f.builtinName("false")
}

func (f *file) receiverName() *jen.Statement { return jen.Id(f.self) }

// own selects a field or a method of the instance.
func (t *tree) own(name string) *jen.Statement { return t.receiverName().Dot(name) }

func (t *tree) coreCall(method string, arguments ...jen.Code) *jen.Statement {
	return t.own(t.coreField).Dot(method).Call(arguments...)
}

func (t *tree) corePointer() *jen.Statement { return jen.Op("&").Add(t.own(t.coreField)) }

func (t *tree) tablesPointer() *jen.Statement { return jen.Op("&").Id(t.tables) }

func (t *tree) progressAt(slot int) *jen.Statement {
	return t.own(t.progressField).Index(jen.Lit(slot))
}

func (t *tree) stampAt(slot int) *jen.Statement { return t.own(t.stampsField).Index(jen.Lit(slot)) }

// stateID converts one of the tree's states to the engine's type, and asState converts it back.
func (t *tree) stateID(state jen.Code) *jen.Statement { return t.abiCall("StateID", state) }

func (t *tree) asState(id jen.Code) *jen.Statement { return jen.Id(t.stateType).Call(id) }

// stateName names a state, or is zero for nil.
func stateName(s *plan.State) *jen.Statement {
	if s == nil {
		return jen.Lit(0)
	}
	return jen.Id(s.Const)
}

// holds tests that a variable names the given state or one below it.
func (t *tree) holds(variable jen.Code, s *plan.State) *jen.Statement {
	if len(s.Below) == 0 {
		return jen.Add(variable).Op("==").Id(s.Const)
	}
	return jen.Id(s.Const).Op("<=").Add(variable).Op("&&").Add(variable).Op("<=").Id(t.program.States[s.Last-1].Const)
}

func not(test jen.Code) *jen.Statement { return jen.Op("!").Add(test) }

func address(place jen.Code) *jen.Statement { return jen.Op("&").Add(place) }

func assign(place, value jen.Code) *jen.Statement { return jen.Add(place).Op("=").Add(value) }

func define(local, value jen.Code) *jen.Statement { return jen.Add(local).Op(":=").Add(value) }

func call(function jen.Code, arguments ...jen.Code) *jen.Statement {
	return jen.Add(function).Call(arguments...)
}

func nonZero(value jen.Code) *jen.Statement { return jen.Add(value).Op("!=").Lit(0) }

// ifNonZero evaluates a call into a new local, and runs what use makes of that unless it is zero.
func ifNonZero(local string, call jen.Code, use func(jen.Code) jen.Code) *jen.Statement {
	return jen.If(jen.Id(local).Op(":=").Add(call), nonZero(jen.Id(local))).Block(use(jen.Id(local)))
}

func returning(value jen.Code) jen.Code { return jen.Return(value) }

// before is the position before an operation, whose subject is given.
func (t *tree) before(code engine.Opcode, subject jen.Code) *jen.Statement {
	return t.abiCall("Before", t.abiName(code.String()), subject)
}

// perform has the engine do one operation.
func (t *tree) perform(op engine.Op) *jen.Statement {
	return t.coreCall("Perform", t.receiverName(), t.before(op.Code, t.subject(op)))
}

// finish has the engine do the rest of the tick.
func (t *tree) finish(at jen.Code) *jen.Statement {
	return jen.Return(t.coreCall("Finish", t.receiverName(), at))
}

// subject names what an operation is about.
func (t *tree) subject(op engine.Op) jen.Code {
	switch op.Code.Subject() {
	case engine.OfStep:
		return t.ids.step(t.program.StepOf(op))
	case engine.OfTransition:
		return t.ids.transition(t.program.TransitionOf(op))
	case engine.OfCondition:
		return t.ids.condition(t.program.ConditionOf(op))
	case engine.OfState:
		return t.builtinName("int").Call(stateName(t.program.StateOf(op)))
	default:
		return jen.Lit(0)
	}
}

// zero clears a place.
func (f *file) zero(place jen.Code) *jen.Statement { return f.abiCall("Zero", address(place)) }

func keyed(key string, value jen.Code) *jen.Statement { return jen.Id(key).Op(":").Add(value) }
