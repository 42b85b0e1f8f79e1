package emit

import (
	"maps"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/internal/compile/plan"
)

// tree writes the declarations of one tree.
type tree struct {
	*file
	program *plan.Program

	stateType, twin, data, tables         string
	coreField, progressField, stampsField string
	lanesField                            string

	members *namespace // the fields of the data and the methods of the twin
	fields  []dataField
	slots   map[*plan.Slot]jen.Code

	ids    ids
	places places

	selectorIndexes map[*def.Definition]selectorIndex

	helpers       map[string]jen.Code // by name
	helperNames   map[identity]string // by their code
	in            jen.Code
	bindings      map[*plan.Step]binding
	preparations  map[*plan.Step]preparation
	tries         map[*plan.State]trial
	turnNames     map[*plan.State]string // by region
	descends      map[*plan.State]bool
	stays         bool // some winner only runs its Do
	scansAgain    bool // and another full round follows it
	sticky        map[stickyField]bool
	variableReads map[variableRead]value
	taskReads     map[*plan.Step]jen.Code
	argumentReads map[argumentRead]accessor
	closures      map[identity]jen.Code
	externals     map[*link.External]provided
	defaulted     map[*link.External]bool // some field that it fills has a default
}

// twinMethods are the names that the engine and the generated tick call on a twin.
var twinMethods = []string{
	"Instance", "Prepare", "Enter", "Tick", "Exit", "Test", "Fields", "Errors", "Clear", "Completed", "TriggerTransitions",
	"NextTick", "Persist", "Hear", "Do", "Delay", "Utility", "Cooldown", "TickEvery", "Provide", "Cause", "Time",
	"Move", "Scan", "Follow", "Place", "tick", "tickAndClear", "expire", "take", "takeTurn",
}

func newTree(f *file, p *plan.Program) *tree {
	d := p.Tree.Def
	t := &tree{
		file: f, program: p, stateType: d.StateType(),
		twin: f.global(d.Name + "Twin"), data: f.global(d.Name + "Data"), tables: f.global(d.Name + "Tables"),
		members: &namespace{taken: map[string]bool{}}, slots: map[*plan.Slot]jen.Code{},
		preparations: map[*plan.Step]preparation{}, tries: map[*plan.State]trial{}, descends: map[*plan.State]bool{},
		turnNames:   map[*plan.State]string{},
		helpers:     map[string]jen.Code{},
		helperNames: map[identity]string{}, bindings: map[*plan.Step]binding{}, sticky: map[stickyField]bool{},
		variableReads: map[variableRead]value{}, argumentReads: map[argumentRead]accessor{}, closures: map[identity]jen.Code{},
		taskReads: map[*plan.Step]jen.Code{}, externals: map[*link.External]provided{}, defaulted: defaultedExternals(p),
		selectorIndexes: map[*def.Definition]selectorIndex{},
	}
	t.members.reserve(twinMethods...)
	t.members.reserve(t.data)
	// The user's own methods would hide the core from the generated ones.
	if f.pkg.HasMethod(d.Name, "core") {
		t.members.reserve("core")
	}
	t.coreField, t.progressField, t.stampsField = t.members.fresh("core"), t.members.fresh("progress"), t.members.fresh("stamps")
	if p.Lanes > 0 {
		t.lanesField = t.members.fresh("lanes")
	}
	t.addSlots()
	t.nameIDs()
	t.namePlaces()
	return t
}

// declarations returns the tree's code. The data is written last, since the rest asks for fields as it goes.
func (t *tree) declarations() []jen.Code {
	public := slices.Concat(t.publicType(), t.publicMethods(), t.states())
	tick := t.phases()
	twin := slices.Concat(t.lifecycle(), t.expressions(), t.providers(), []jen.Code{t.fieldsMethod()}, t.errorsMethod())
	all := slices.Concat(public, t.idConstants(), []jen.Code{t.tablesVariable()}, t.placeDeclarations(), []jen.Code{t.dataType(), t.twinType()}, tick, twin)
	for _, name := range slices.Sorted(maps.Keys(t.helpers)) {
		all = append(all, t.helpers[name])
	}
	return append(all, t.constantChecks()...)
}

func (t *tree) twinType() jen.Code {
	name := t.program.Tree.Def.Name
	return jen.Commentf("%s is the side of a %s that the engine calls.", t.twin, name).Line().Type().Id(t.twin).Id(name)
}

// isIn tests whether a state, given as the engine takes it, is active.
func (t *tree) isIn(id jen.Code) *jen.Statement {
	if t.program.Lanes > 0 {
		return t.coreCall("InLanes", t.tablesPointer(), t.own(t.lanesField).Index(jen.Empty(), jen.Empty()), id)
	}
	return t.coreCall("In", t.tablesPointer(), id)
}

// method declares a method of the twin. The doc is the rest of a sentence that begins with its name.
func (t *tree) method(name, doc string, signature jen.Code, body ...jen.Code) jen.Code {
	return jen.Comment(name + " " + doc).Line().
		Func().Params(jen.Id(t.self).Op("*").Id(t.twin)).Id(name).Add(signature).Block(body...)
}

// helper declares an unexported method, unless there is one with the same code, and returns it as a method value.
func (t *tree) helper(wanted, doc string, signature jen.Code, body ...jen.Code) *jen.Statement {
	code := identify(append([]jen.Code{signature}, body...)...)
	if t.helperNames[code] == "" {
		t.helperNames[code] = t.members.fresh(unexport(wanted))
		t.helpers[t.helperNames[code]] = t.method(t.helperNames[code], doc, signature, body...)
	}
	return t.own(t.helperNames[code])
}
