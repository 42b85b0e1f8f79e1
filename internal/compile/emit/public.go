package emit

import (
	"path/filepath"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/node"
)

// publicType declares the tree's type and the functions that make one.
func (t *tree) publicType() []jen.Code {
	d := t.program.Tree.Def
	var fields, parameters, elements []jen.Code
	names := &namespace{taken: map[string]bool{d.Name: true}}
	for i, p := range d.Params {
		field := []string{"Context", "Params"}[i]
		parameter := names.fresh(unexport(field))
		fields = append(fields, jen.Id(field).Id(t.typeName(p.Type())).
			Comment([]string{"must not change while the tree runs", "may be changed between ticks"}[i]))
		parameters = append(parameters, jen.Id(parameter).Id(t.typeName(p.Type())))
		elements = append(elements, jen.Id(field).Op(":").Id(parameter))
	}
	declarations := []jen.Code{
		jen.Commentf("%s is the state tree that %s defines, in %s.", d.Name, d.Func.Name(), fileOf(d)).Line().
			Comment("Its zero value works. It must not be copied or moved after Start.").Line().
			Type().Id(d.Name).Struct(append(fields, jen.Id(t.data))...),
		jen.Comment("The definition is read and never run. This keeps linters from calling it unused.").Line().
			Var().Id("_").Op("=").Id(d.Func.Name()),
		jen.Commentf("%s returns a %s that has not been started.", d.Constructor(), d.Name).Line().
			Func().Id(d.Constructor()).Params(parameters...).Op("*").Id(d.Name).
			Block(jen.Return(jen.Op("&").Id(d.Name).Values(elements...))),
	}
	if len(d.Params) == 2 {
		declarations = append(declarations, t.defaultParams())
	}
	return declarations
}

func fileOf(d *def.Definition) string { return oneLine(filepath.Base(d.File.Path)) }

func (t *tree) defaultParams() jen.Code {
	d := t.program.Tree.Def
	params := d.Params[1].Type()
	var fields []setting
	for _, f := range node.Applicable(t.program.Tree.Defaults, t.pkg.Types, params) {
		fields = append(fields, setting{f.Path, t.defaultOf(f)})
	}
	literal, nested := t.structLiteral(node.Deref(params), fields)
	v := value{code: literal}
	if isPointer(params) {
		v.code = address(literal)
	}
	if len(nested) > 0 {
		t.setNested(&v, t.newBlock().local("params"), node.Deref(params), nested)
	}
	return jen.Commentf("%s returns fresh parameters, filled in from their default tags.", d.DefaultParams()).Line().
		Func().Id(d.DefaultParams()).Params().Id(t.typeName(params)).Block(v.returned()...)
}

// publicMethod is a method of a generated type that passes a call on.
type publicMethod struct {
	name, doc  string
	parameters []jen.Code
	result     jen.Code // or nil
	call       jen.Code
}

func (t *tree) publicMethods() []jen.Code {
	b := t.newBlock()
	dt, state, priority, wake, seed := b.local("dt"), b.local("state"), b.local("priority"), b.local("wake"), b.local("seed")
	twin, id := jen.Parens(jen.Op("*").Id(t.twin)).Call(t.receiverName()), t.stateID(jen.Id(state))
	status, duration, boolean := t.runtimeName("Status"), jen.Id(t.time("Duration")), t.builtinName("bool")
	ofState := []jen.Code{jen.Id(state).Id(t.stateType)}
	leaf := t.coreCall("Leaf")
	if t.program.Lanes > 0 {
		leaf = t.coreCall("OuterLeaf", t.tablesPointer())
	}
	var declarations []jen.Code
	for _, m := range []publicMethod{
		{"Start", "starts the tree at its root, unless it is running.", nil, status, t.own("StartAt").Call(stateName(t.program.States[0]))},
		{"StartAt", "starts the tree at the given state, unless it is running.", ofState, status, t.coreCall("Start", twin, id)},
		{"Tick", "moves the tree's time on, ticks its nodes and takes transitions.", []jen.Code{jen.Id(dt).Add(duration)}, status, jen.Add(twin).Dot(t.tickName()).Call(jen.Id(dt))},
		{"Stop", "exits every node and leaves the tree Stopped.", nil, nil, t.coreCall("Stop", twin)},
		{"Restart", "is Stop, then Start.", nil, status, t.coreCall("Restart", twin)},
		{"Pause", "makes Tick do nothing until Resume.", nil, nil, t.coreCall("Pause")},
		{"Resume", "ends a pause.", nil, nil, t.coreCall("Resume")},
		{"State", "is the active leaf, or zero if there is none.", nil, jen.Id(t.stateType), t.asState(leaf)},
		{"In", "says whether a state is active.", ofState, boolean, t.isIn(id)},
		{"Request", "asks for a transition at the next tick.", append(ofState, jen.Id(priority).Id(t.runtime("Priority"))), nil, t.coreCall("Request", id, jen.Id(priority))},
		{"Status", "is Unset before Start, then Running, then how the tree ended.", nil, status, t.coreCall("Status")},
		{"IsRunning", "says whether the tree has started and not ended.", nil, boolean, t.coreCall("Status").Op("==").Add(t.runtimeName("Running"))},
		{"IsPaused", "says whether the tree is paused.", nil, boolean, t.coreCall("IsPaused")},
		{"Err", "is the cause with which the tree ended Failed, and otherwise nil.", nil, t.builtinName("error"), t.coreCall("Err")},
		{"SetWake", "sets a function that is called whenever that wait may have changed.", []jen.Code{jen.Id(wake).Func().Params()}, nil, t.coreCall("SetWake", jen.Id(wake))},
		{"Seed", "sets the instance's random stream.", []jen.Code{jen.Id(seed).Id(t.builtin("uint64"))}, nil, t.coreCall("Seed", jen.Id(seed))},
		{"Stgen", "is how stgen's own packages reach the instance.", nil, t.runtimeName("Ref"), t.coreCall("Ref", twin)},
	} {
		declarations = append(declarations, m.declare(jen.Id(t.self).Op("*").Id(t.program.Tree.Def.Name)))
	}
	return append(declarations, jen.Comment("NextTick says how long the host may wait before the next Tick.").Line().
		Func().Params(jen.Id(t.self).Op("*").Id(t.program.Tree.Def.Name)).Id("NextTick").Params().Add(duration).Block(
		jen.If(t.coreCall("IsRestless", t.tablesPointer())).Block(jen.Return(jen.Lit(0))),
		jen.Return(t.coreCall("NextTick", twin))))
}

func (m publicMethod) declare(receiver jen.Code) jen.Code {
	declaration := jen.Comment(m.name + " " + m.doc).Line().Func().Params(receiver).Id(m.name).Params(m.parameters...)
	if m.result == nil {
		return declaration.Block(m.call)
	}
	return declaration.Add(m.result).Block(jen.Return(m.call))
}

// states declares the type of the tree's states, and a constant for each.
func (t *tree) states() []jen.Code {
	name, b := t.program.Tree.Def.Name, t.newBlock()
	s, text := b.local("s"), b.local("text")
	id, tables, bytes := t.stateID(jen.Id(s)), t.tablesPointer(), jen.Index().Id(t.builtin("byte"))
	var names []string
	for _, state := range t.program.States {
		names = append(names, state.Const)
	}
	return []jen.Code{
		jen.Commentf("%s names a state of %s. Zero is no state.", t.stateType, name).Line().Type().Id(t.stateType).Id(t.builtin("uint16")),
		jen.Commentf("The states of %s. Their numbers change when the tree does, so store their paths.", name).Line().
			Add(t.enumerate(names, jen.Id(t.stateType), jen.Lit(1))),
		publicMethod{"String", "is the state's dotted path.", nil, t.builtinName("string"), t.abiCall("StateName", tables, id)}.
			declare(jen.Id(s).Id(t.stateType)),
		publicMethod{"MarshalText", "gives the state's dotted path.", nil, jen.Params(bytes, t.builtinName("error")), t.abiCall("MarshalState", tables, id)}.
			declare(jen.Id(s).Id(t.stateType)),
		publicMethod{"UnmarshalText", "reads a dotted path. An unknown one is runtime.ErrUnknownState.", []jen.Code{jen.Id(text).Add(bytes)},
			t.builtinName("error"), t.abiCall("UnmarshalState", tables, jen.Id(s), jen.Id(text))}.declare(jen.Id(s).Op("*").Id(t.stateType)),
	}
}
