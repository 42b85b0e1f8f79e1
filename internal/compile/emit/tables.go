package emit

import (
	"math/bits"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/plan"
)

// row is the elements of a keyed literal, in the order added. It leaves out what is zero.
type row []jen.Code

func (r *row) add(key string, value jen.Code) { *r = append(*r, keyed(key, value)) }

func (r *row) number(key string, n int) {
	if n != 0 {
		r.add(key, jen.Lit(n))
	}
}

// lines is a literal with an element on each line.
func lines(elements []jen.Code) jen.Code {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, elements...)
}

// addList adds a slice with a row for each item.
func addList[T any](r *row, key, elementType string, items []T, rowOf func(T) jen.Code) {
	if len(items) == 0 {
		return
	}
	rows := make([]jen.Code, len(items))
	for i, item := range items {
		rows[i] = rowOf(item)
	}
	r.add(key, jen.Index().Id(elementType).Add(lines(rows)))
}

// The names in abi of the engine's values, by value or by bit. A zero value is left out of the tables.
var (
	sleepNames       = []string{"", "SleepAllowed", "SleepDenied"}
	selectionNames   = []string{"", "AtRandom", "HighestUtility", "WeightedRandom", "Self", "FollowTransitions", "Unselectable"}
	stepKindNames    = []string{"", "Evaluator", "EnterCondition", "Variables", "Payload"}
	triggerNames     = []string{"OnTick", "OnCompleted", "OnSucceeded", "OnFailed", "OnTimeout", "OnEvent", "OnDelegate", "OnTime", "OnEvery"}
	destinationNames = []string{
		"Goto", "Next", "NextSelectable", "Back", "SucceedTree", "FailTree", "Stay",
		"GotoHistory", "GotoShallowHistory", "BackAndResume", "Defer",
	}
	modifierNames = []string{"Do", "After", "For", "Share", "Cause"}
	traitNames    = []string{
		"Group", "SubtreeRoot", "LinkedRoot", "WaitsForAll", "SkipsChecks", "Disabled", "KeepsTime", "HasCooldown", "HasUtility",
		"HasTickEvery", "HasExternals", "Region", "WayOut", "Remembers",
	}
	abilityNames = []string{
		"Enters", "Ticks", "Exits", "HearsCompleted", "Triggers", "Sleeps", "Persists", "Counted", "KeepOnReselect",
		"RestartOnChildChange", "OnlyOnEvents", "Lasts",
	}
)

// addName adds a constant of abi, unless its name is empty.
func (f *file) addName(r *row, key, name string) {
	if name != "" {
		r.add(key, f.abiName(name))
	}
}

// addBits adds the constants of abi for the bits that are set, if any is.
func (f *file) addBits(r *row, key string, set uint32, names []string) {
	var all *jen.Statement
	for ; set != 0; set &= set - 1 {
		if name := f.abiName(names[bits.TrailingZeros32(set)]); all == nil {
			all = name
		} else {
			all.Op("|").Add(name)
		}
	}
	if all != nil {
		r.add(key, all)
	}
}

func (f *file) typeOf(payload jen.Code) jen.Code { return f.abiName("TypeOf").Index(payload).Values() }

func (t *tree) tablesVariable() jen.Code {
	p := t.program
	var r row
	r.add("Name", jen.Lit(p.Tree.Def.Name))
	t.addName(&r, "Sleep", sleepNames[p.Tree.Sleep])
	addList(&r, "States", t.abi("State"), p.States, t.stateRow)
	addList(&r, "Delegates", t.abi("DelegateSite"), p.Delegates, func(d plan.Delegate) jen.Code {
		var site row
		site.add("Step", t.ids.step(d.Step))
		site.add("Field", jen.Lit(dotted(d.Step.Node.Type.Fields[d.Field])))
		return jen.Values(site...)
	})
	addList(&r, "Events", t.abi("EventType"), t.places.list, func(p place) jen.Code { return t.typeOf(p.of) })
	t.addAssumptions(&r)
	return jen.Commentf("%s describes %s to the engine. Its states stand in the order of their constants.", t.tables, p.Tree.Def.Name).Line().
		Var().Id(t.tables).Op("=").Id(t.abi("Tree")).Add(lines(r))
}

func (t *tree) stateRow(s *plan.State) jen.Code {
	var r row
	r.add("Path", jen.Lit(s.Path))
	if s.Above != nil {
		r.add("Parent", t.stateID(stateName(s.Above)))
	}
	t.addName(&r, "Select", selectionNames[s.Def.Select])
	t.addBits(&r, "Is", uint32(s.Traits()), traitNames)
	if len(s.Def.Tags) > 0 {
		r.add("Tags", jen.Index().Id(t.builtin("string")).ValuesFunc(func(g *jen.Group) {
			for _, tag := range s.Def.Tags {
				g.Lit(tag)
			}
		}))
	}
	if s.Def.EnterOn != nil {
		r.add("EnterOn", t.typeOf(jen.Id(t.typeName(s.Def.EnterOn.Type))))
	}
	addList(&r, "EnterIf", t.abi("Condition"), s.EnterIf, t.conditionRow)
	addList(&r, "Globals", t.abi("Step"), s.Globals, t.stepRow)
	addList(&r, "Steps", t.abi("Step"), s.Steps, t.stepRow)
	addList(&r, "Listeners", t.abi("Listener"), s.Listeners, func(l *plan.Listener) jen.Code {
		var listener row
		listener.add("ID", t.ids.listener(l))
		listener.add("Delegate", t.ids.delegate(l.Delegate))
		listener.add("Step", t.ids.step(l.Step))
		return jen.Values(listener...)
	})
	addList(&r, "Transitions", t.abi("Transition"), s.Transitions, t.transitionRow)
	r.number("Completion", s.Completion)
	r.number("Entered", s.Entered)
	r.number("Exited", s.Exited)
	r.number("Before", s.Before)
	r.number("Last", s.LastLeaf)
	r.number("Replaced", s.Replaced)
	r.number("Finished", s.Finished)
	r.number("Join", s.Join)
	return lines(r)
}

func (t *tree) conditionRow(c *plan.Condition) jen.Code {
	var r row
	r.add("ID", t.ids.condition(c))
	r.add("Text", jen.Lit(asWritten(c.State.Scope.Def.Package, c.Value)))
	return jen.Values(r...)
}

func (t *tree) stepRow(s *plan.Step) jen.Code {
	var r row
	r.add("ID", t.ids.step(s))
	t.addName(&r, "Kind", stepKindNames[s.Kind])
	r.add("Key", jen.Lit(s.Key))
	r.number("Slot", s.Progress)
	t.addBits(&r, "Has", uint32(s.Row().Has), abilityNames)
	t.identifyStep(&r, s)
	return jen.Values(r...)
}

func (t *tree) transitionRow(tr *plan.Transition) jen.Code {
	var r row
	facts := tr.Row()
	r.add("ID", t.ids.transition(tr))
	t.addName(&r, "On", triggerNames[facts.On])
	if tr.Trigger == def.OnEvent {
		r.add("Event", t.typeOf(jen.Id(t.typeName(tr.Event))))
	}
	if tr.Tag != "" {
		r.add("Tag", jen.Lit(tr.Tag))
	}
	if tr.Delegate != 0 {
		r.add("Delegate", t.ids.delegate(tr.Delegate))
	}
	r.number("Priority", int(tr.Priority))
	t.addBits(&r, "With", uint32(facts.With), modifierNames)
	t.addName(&r, "To", destinationNames[facts.To])
	if tr.To != nil {
		r.add("Target", t.stateID(stateName(tr.To)))
	}
	r.number("Stamp", tr.Stamp)
	r.number("Period", tr.PeriodStamp)
	r.number("Mark", tr.Mark)
	if tr.HasTimer() || tr.For != nil || tr.Share || tr.Trigger == def.OnDelegate || t.mayBeHeld(tr) {
		t.addDigests(&r, "Digest", asWritten(tr.From.Scope.Def.Package, tr.Call))
	}
	addList(&r, "If", t.abi("Condition"), tr.If, t.conditionRow)
	return jen.Values(r...)
}

// dotted names a field in snapshots and traces.
func dotted(f *node.Field) string {
	names := make([]string, len(f.Path))
	for i, v := range f.Path {
		names[i] = v.Name()
	}
	return strings.Join(names, ".")
}
