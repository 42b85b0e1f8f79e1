package emit

import (
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/plan"
)

// row is the elements of a keyed literal, in the order added. It leaves out what is zero.
type row []jen.Code

func (r *row) add(key string, value jen.Code) { *r = append(*r, jen.Id(key).Op(":").Add(value)) }

func (r *row) number(key string, n int) {
	if n != 0 {
		r.add(key, jen.Lit(n))
	}
}

func (r *row) text(key, code string) {
	if code != "" {
		r.add(key, jen.Id(code))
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

// flag is a constant of abi, and whether it applies.
type flag struct {
	name string
	set  bool
}

func (f *file) flags(all ...flag) string {
	var names []string
	for _, one := range all {
		if one.set {
			names = append(names, f.abi(one.name))
		}
	}
	return strings.Join(names, " | ")
}

// choice spells the constant of abi at an index. The first is zero, and is left out.
func (f *file) choice(index int, names ...string) string {
	return f.flags(flag{names[index], index > 0})
}

func (t *tree) tablesVariable() jen.Code {
	p := t.program
	var r row
	r.add("Name", jen.Lit(p.Tree.Def.Name))
	r.text("Sleep", t.choice(int(p.Tree.Sleep), "", "SleepAllowed", "SleepDenied"))
	addList(&r, "States", t.abi("State"), p.States, t.stateRow)
	addList(&r, "Delegates", t.abi("DelegateSite"), p.Delegates, func(d plan.Delegate) jen.Code {
		var site row
		site.number("Step", d.Step.ID)
		site.add("Field", jen.Lit(dotted(d.Step.Node.Type.Fields[d.Field])))
		return jen.Values(site...)
	})
	return jen.Commentf("%s describes %s to the engine. States are numbered from 1, as their constants are.", t.tables, p.Tree.Def.Name).Line().
		Var().Id(t.tables).Op("=").Id(t.abi("Tree")).Add(lines(r))
}

func (t *tree) stateRow(s *plan.State) jen.Code {
	var r row
	r.add("Path", jen.Lit(s.Path))
	if s.Above != nil {
		r.number("Parent", s.Above.ID)
	}
	r.text("Select", t.choice(int(s.Def.Select), "", "AtRandom", "HighestUtility", "WeightedRandom", "Self", "FollowTransitions", "Unselectable"))
	r.text("Is", t.traits(s))
	if s.Def.EnterOn != nil {
		r.text("EnterOn", t.abi("TypeOf")+"["+t.typeName(s.Def.EnterOn.Type)+"]{}")
	}
	addList(&r, "EnterIf", t.abi("Condition"), s.EnterIf, conditionRow)
	addList(&r, "Globals", t.abi("Step"), s.Globals, t.stepRow)
	addList(&r, "Steps", t.abi("Step"), s.Steps, t.stepRow)
	addList(&r, "Listeners", t.abi("Listener"), s.Listeners, func(l *plan.Listener) jen.Code {
		var listener row
		listener.number("ID", l.ID)
		listener.number("Delegate", l.Delegate)
		listener.number("Step", l.Step.ID)
		return jen.Values(listener...)
	})
	addList(&r, "Transitions", t.abi("Transition"), s.Transitions, t.transitionRow)
	r.number("Completion", s.Completion)
	r.number("Entered", s.Entered)
	r.number("Exited", s.Exited)
	r.number("Before", s.Before)
	return lines(r)
}

func (t *tree) traits(s *plan.State) string {
	d, linked := s.Def, s.IsRoot() && s.Above != nil
	return t.flags(
		flag{"Group", d.Group},
		flag{"SubtreeRoot", linked && s.Scope.Def.Kind == load.Subtree},
		flag{"LinkedRoot", linked && s.Scope.Def.Kind == load.Tree},
		flag{"WaitsForAll", d.WaitForAll},
		flag{"SkipsChecks", d.SkipChecks},
		flag{"Disabled", d.Disabled},
		flag{"KeepsTime", s.KeepsTime},
		flag{"HasCooldown", d.Cooldown != nil},
		flag{"HasUtility", d.Score != nil},
		flag{"HasTickEvery", d.TickEvery != nil},
		flag{"HasExternals", hasExternals(s)},
	)
}

func conditionRow(c *plan.Condition) jen.Code {
	var r row
	r.number("ID", c.ID)
	r.add("Text", jen.Lit(asWritten(c.State.Scope.Def.Package, c.Value)))
	return jen.Values(r...)
}

func (t *tree) stepRow(s *plan.Step) jen.Code {
	var r row
	r.number("ID", s.ID)
	r.text("Kind", t.choice(int(s.Kind), "", "Evaluator", "EnterCondition", "Variables", "Payload"))
	r.add("Key", jen.Lit(s.Key))
	r.number("Slot", s.Progress)
	if n := s.Node; n != nil {
		r.text("Has", t.flags(
			flag{"Enters", s.Has(node.Enter | node.Start)},
			flag{"Ticks", s.Ticks()},
			flag{"Exits", s.Has(node.Exit | node.Stop)},
			flag{"HearsCompleted", s.Has(node.Completed)},
			flag{"Triggers", s.Has(node.TriggerTransitions)},
			flag{"Sleeps", s.Has(node.NextTick)},
			flag{"Persists", s.Has(node.Persist)},
			flag{"Counted", n.Counted()},
			flag{"KeepOnReselect", n.Options.KeepOnReselect},
			flag{"RestartOnChildChange", n.Options.RestartOnChildChange},
			flag{"OnlyOnEvents", n.Options.OnlyOnEvents},
		))
	}
	t.identifyStep(&r, s)
	return jen.Values(r...)
}

func (t *tree) transitionRow(tr *plan.Transition) jen.Code {
	var r row
	r.number("ID", tr.ID)
	if tr.Trigger.IsEvent() {
		r.text("On", t.abi("OnEvent"))
	} else {
		r.text("On", t.abi(tr.Trigger.String()))
	}
	if tr.Trigger == def.OnEvent {
		r.text("Event", t.abi("TypeOf")+"["+t.typeName(tr.Event)+"]{}")
	}
	if tr.Tag != "" {
		r.text("Tag", strconv.Quote(tr.Tag))
	}
	r.number("Delegate", tr.Delegate)
	r.number("Priority", int(tr.Priority))
	r.text("With", t.flags(flag{"Do", tr.Do != nil}, flag{"After", tr.After != nil}, flag{"For", tr.For != nil}, flag{"Share", tr.Share},
		flag{"Cause", tr.Cause != nil}))
	r.text("To", t.abi(tr.Destination.String()))
	if tr.To != nil {
		r.number("Target", tr.To.ID)
	}
	r.number("Stamp", tr.Stamp)
	r.number("Mark", tr.Mark)
	if tr.HasTimer() || tr.For != nil || tr.Share || tr.Trigger == def.OnDelegate {
		t.addDigests(&r, "Digest", asWritten(tr.From.Scope.Def.Package, tr.Call))
	}
	addList(&r, "If", t.abi("Condition"), tr.If, conditionRow)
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
