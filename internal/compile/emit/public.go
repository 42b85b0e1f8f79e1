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
	v := value{text: literal}
	if isPointer(params) {
		v.text = "&" + literal
	}
	if len(nested) > 0 {
		v.hold(t.newBlock().local("params"))
	}
	for _, s := range nested {
		v.steps = append(v.steps, statement(set(v.text+t.field(node.Deref(params), s.path), s.text)))
	}
	return jen.Commentf("%s returns fresh parameters, filled in from their default tags.", d.DefaultParams()).Line().
		Func().Id(d.DefaultParams()).Params().Id(t.typeName(params)).Block(then(v.steps, jen.Return(jen.Id(v.text)))...)
}

// publicMethod is a method of a generated type that passes a call on.
type publicMethod struct {
	name, doc  string
	parameters []jen.Code
	result     string
	call       string
}

func (t *tree) publicMethods() []jen.Code {
	b := t.newBlock()
	dt, state, priority, wake, seed := b.local("dt"), b.local("state"), b.local("priority"), b.local("wake"), b.local("seed")
	twin, id := "(*"+t.twin+")("+t.self+")", call(t.abi("StateID"), state)
	status, duration, boolean := t.runtime("Status"), t.time("Duration"), t.builtin("bool")
	ofState := []jen.Code{jen.Id(state).Id(t.stateType)}
	var declarations []jen.Code
	for _, m := range []publicMethod{
		{"Start", "starts the tree at its root, unless it is running.", nil, status, call(t.member("StartAt"), t.program.States[0].Const)},
		{"StartAt", "starts the tree at the given state, unless it is running.", ofState, status, t.core("Start", twin, id)},
		{"Tick", "moves the tree's time on, ticks its nodes and takes transitions.", []jen.Code{jen.Id(dt).Id(duration)}, status, call(twin+"."+t.tickName(), dt)},
		{"Stop", "exits every node and leaves the tree Stopped.", nil, "", t.core("Stop", twin)},
		{"Restart", "is Stop, then Start.", nil, status, t.core("Restart", twin)},
		{"Pause", "makes Tick do nothing until Resume.", nil, "", t.core("Pause")},
		{"Resume", "ends a pause.", nil, "", t.core("Resume")},
		{"State", "is the active leaf, or zero if there is none.", nil, t.stateType, call(t.stateType, t.core("Leaf"))},
		{"In", "says whether a state is active.", ofState, boolean, t.core("In", "&"+t.tables, id)},
		{"Request", "asks for a transition at the next tick.", append(ofState, jen.Id(priority).Id(t.runtime("Priority"))), "", t.core("Request", id, priority)},
		{"Status", "is Unset before Start, then Running, then how the tree ended.", nil, status, t.core("Status")},
		{"IsRunning", "says whether the tree has started and not ended.", nil, boolean, t.core("Status") + " == " + t.runtime("Running")},
		{"IsPaused", "says whether the tree is paused.", nil, boolean, t.core("IsPaused")},
		{"Err", "is the cause with which the tree ended Failed, and otherwise nil.", nil, t.builtin("error"), t.core("Err")},
		{"SetWake", "sets a function that is called whenever that wait may have changed.", []jen.Code{jen.Id(wake).Func().Params()}, "", t.core("SetWake", wake)},
		{"Seed", "sets the instance's random stream.", []jen.Code{jen.Id(seed).Id(t.builtin("uint64"))}, "", t.core("Seed", seed)},
		{"Stgen", "is how stgen's own packages reach the instance.", nil, t.runtime("Ref"), t.core("Ref", twin)},
	} {
		declarations = append(declarations, m.declare(jen.Id(t.self).Op("*").Id(t.program.Tree.Def.Name)))
	}
	return append(declarations, jen.Comment("NextTick says how long the host may wait before the next Tick.").Line().
		Func().Params(jen.Id(t.self).Op("*").Id(t.program.Tree.Def.Name)).Id("NextTick").Params().Id(duration).Block(
		jen.If(t.coreCall("IsRestless", t.tablesPointer())).Block(jen.Return(jen.Lit(0))),
		jen.Return(t.coreCall("NextTick", jen.Id(twin)))))
}

func (m publicMethod) declare(receiver jen.Code) jen.Code {
	declaration := jen.Comment(m.name + " " + m.doc).Line().Func().Params(receiver).Id(m.name).Params(m.parameters...)
	if m.result == "" {
		return declaration.Block(jen.Id(m.call))
	}
	return declaration.Id(m.result).Block(jen.Return(jen.Id(m.call)))
}

// states declares the type of the tree's states, and a constant for each.
func (t *tree) states() []jen.Code {
	name, b := t.program.Tree.Def.Name, t.newBlock()
	s, text := b.local("s"), b.local("text")
	id, tables, bytes := call(t.abi("StateID"), s), "&"+t.tables, "[]"+t.builtin("byte")
	var names []string
	for _, state := range t.program.States {
		names = append(names, state.Const)
	}
	return []jen.Code{
		jen.Commentf("%s names a state of %s. Zero is no state.", t.stateType, name).Line().Type().Id(t.stateType).Id(t.builtin("uint16")),
		jen.Commentf("The states of %s. Their numbers change when the tree does, so store their paths.", name).Line().
			Add(t.enumerate(names, jen.Id(t.stateType), jen.Lit(1))),
		publicMethod{"String", "is the state's dotted path.", nil, t.builtin("string"), call(t.abi("StateName"), tables, id)}.
			declare(jen.Id(s).Id(t.stateType)),
		publicMethod{"MarshalText", "gives the state's dotted path.", nil, "(" + bytes + ", " + t.builtin("error") + ")", call(t.abi("MarshalState"), tables, id)}.
			declare(jen.Id(s).Id(t.stateType)),
		publicMethod{"UnmarshalText", "reads a dotted path. An unknown one is runtime.ErrUnknownState.", []jen.Code{jen.Id(text).Id(bytes)},
			t.builtin("error"), call(t.abi("UnmarshalState"), tables, s, text)}.declare(jen.Id(s).Op("*").Id(t.stateType)),
	}
}
