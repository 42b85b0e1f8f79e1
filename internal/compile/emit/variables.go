package emit

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/access"
	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/plan"
)

// eventParameter is the parameter of a Where. It is fetched once, if the condition mentions it.
type eventParameter struct {
	variable *types.Var
	name     string
	steps    []step
}

// about readies the reader for one whole expression.
func (r reader) about(e ast.Expr) reader {
	if r.selecting {
		r.addressed = map[*ast.Ident]bool{}
		for _, w := range access.Writes(r.info(), e) {
			r.addressed[w.Name] = true
		}
	}
	return r
}

func (r reader) name(name *ast.Ident) value {
	switch o := r.info().Uses[name].(type) {
	case *types.Const:
		if r.definition().Constants[o] != nil {
			return value{code: jen.Id(r.localConstant(o))}
		}
		if o == types.Universe.Lookup("iota") && r.iota != nil {
			return value{code: r.iota}
		}
	case *types.Var:
		if r.event != nil && o == r.event.variable {
			return r.eventParameter()
		}
		if r.isData(o) && r.copies != nil && r.copies.inside {
			return r.copies.of(name.Name, name.Name, func(r reader) value { return r.data(o, false) })
		}
		if r.isData(o) {
			return r.data(o, r.addressed[name])
		}
	}
	return value{code: jen.Id(name.Name)}
}

func (r reader) isData(o types.Object) bool { return r.definition().IsData(o) }

func (r reader) mentionsData(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if name, ok := n.(*ast.Ident); ok && r.isData(r.info().Uses[name]) {
			return true
		}
	}
	return false
}

func (r reader) data(o *types.Var, addressed bool) value {
	d := r.definition()
	if v := d.Variables[o]; v != nil {
		return r.variable(v, addressed)
	}
	if n := d.Nodes[o]; n != nil {
		step := r.program.Step(r.state.Scope, n)
		v := value{code: r.slot(step.Slot)}
		if !n.Global && !r.plain {
			v.needs = step.State
		} else if !n.Global && r.selecting {
			v.code = r.taskOrZero(step)
		}
		return v
	}
	return r.parameter(r.state.Scope, slices.Index(d.Params, o))
}

// taskOrZero spells a task for a function literal that is called while a path is being selected. There it cannot lack
// a value, and its slot may hold the data of another state.
func (t *tree) taskOrZero(s *plan.Step) jen.Code {
	if t.taskReads[s] == nil {
		spare := t.addField("spare"+load.Raise(s.Node.Var.Name()), s.Slot.Type)
		t.taskReads[s] = call(t.helper("read"+stepName(s),
			"gives "+s.Node.Var.Name()+", which is zero until "+s.State.Path+" is entered.",
			jen.Params().Op("*").Add(t.typeCode(s.Slot.Type)),
			when(t.isActive(s.State)).Block(jen.Return(address(t.slot(s.Slot)))),
			t.zero(spare),
			jen.Return(address(spare))))
	}
	return t.taskReads[s]
}

func (r reader) eventParameter() value {
	e := r.event
	if e.name == "" {
		e.name = r.block.local(e.variable.Name())
		e.steps = []step{statement(jen.Id(e.name).Op(":=").Add(r.trigger(e.variable.Type(), true)))}
	}
	return value{code: jen.Id(e.name)}
}

// variableRead is one way to read a variable while a path is being selected.
type variableRead struct {
	state     *plan.State
	variable  *def.Variable
	byPointer bool
}

func (r reader) variable(v *def.Variable, addressed bool) value {
	if v.Global || !r.selecting {
		return value{code: r.slot(r.program.Variable(r.state.Scope, v))}
	}
	read := variableRead{r.program.State(r.state.Scope.States[v.State]), v, addressed || access.HoldsLock(v.Var.Type())}
	if _, known := r.variableReads[read]; !known {
		r.variableReads[read] = r.variableAccessor(read)
	}
	return r.variableReads[read]
}

// isStored tests whether a variable reads as what is stored, and not as its initialiser.
func (t *tree) isStored(s *plan.State, v *def.Variable) *jen.Statement {
	lasts := slices.ContainsFunc(s.Steps, func(step *plan.Step) bool { return step.Lasts && slices.Contains(step.Variables, v) })
	if lasts || s.LaneRoot.Above != nil {
		return t.abiCall("IsStored", t.receiverName(), t.stateID(stateName(s)), t.truth(lasts))
	}
	return t.coreCall("Stored", t.tablesPointer(), t.stateID(stateName(s)))
}

// variableAccessor writes the method that gives a variable if it is stored, and else its initialiser.
func (t *tree) variableAccessor(read variableRead) value {
	v, r := read.variable, t.reader(read.state, t.newBlock()).whileSelecting()
	slot := t.program.Variable(read.state.Scope, v)
	stored := when(t.isStored(read.state, v))
	doc := "gives " + v.Var.Name() + ", which is its initialiser until " + read.state.Path + " is entered."
	name := "read" + pathName(read.state) + load.Raise(v.Var.Name())
	initialise := func(place jen.Code) []jen.Code {
		code, _ := r.initialise(v.SetBy, v.Var.Type(), func(other *def.Variable) jen.Code {
			switch {
			case other == v:
				return place
			case isCancelFunc(other.Var.Type()): // go vet forbids discarding one
				return t.addField("spare"+load.Raise(other.Var.Name()), other.Var.Type())
			}
			return jen.Id("_")
		})
		return code
	}
	if !read.byPointer {
		result := jen.Id(r.block.local(v.Var.Name()))
		body := append([]jen.Code{stored.Block(jen.Return(t.slot(slot)))}, initialise(result)...)
		method := t.helper(name, doc, jen.Params().Params(jen.Add(result).Id(t.typeName(slot.Type))), append(body, jen.Return(result))...)
		return value{code: call(method), calls: true}
	}
	spare := t.addField("spare"+load.Raise(v.Var.Name()), slot.Type)
	body := []jen.Code{stored.Block(jen.Return(address(t.slot(slot)))), t.zero(spare)}
	body = append(append(body, initialise(spare)...), jen.Return(address(spare)))
	return value{code: jen.Parens(jen.Op("*").Add(t.helper(name, doc, jen.Params().Op("*").Add(t.typeCode(slot.Type)), body...).Call())), calls: true}
}

func isCancelFunc(t types.Type) bool {
	return node.IsNamed(t, "context", "CancelFunc") || node.IsNamed(t, "context", "CancelCauseFunc")
}

// initialise returns statements that set variables, and says whether they always do: they leave them alone if there
// is no value. The assignment is nil for a payload of the given type.
func (r reader) initialise(a *def.Assignment, payload types.Type, placeOf func(*def.Variable) jen.Code) (_ []jen.Code, always bool) {
	if a == nil {
		return []jen.Code{assign(placeOf(r.state.Def.EnterOn.Variable), r.trigger(payload, false))}, true
	}
	if a.Value == nil {
		return nil, false
	}
	places := make([]jen.Code, len(a.Variables))
	for i, v := range a.Variables {
		if places[i] = jen.Id("_"); v != nil {
			places[i] = placeOf(v)
		}
	}
	v := r.kept(a.Value)
	return v.assign(jen.List(places...)), !v.canLack()
}
