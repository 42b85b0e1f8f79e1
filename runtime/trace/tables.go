package trace

import (
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/stgen/stgen/internal/engine"
)

var shapes sync.Map // *engine.Tree to *Shape

// shapeOf describes a tree's tables, once.
func shapeOf(tree *engine.Tree) *Shape {
	if known, ok := shapes.Load(tree); ok {
		return known.(*Shape)
	}
	shape := &Shape{Name: tree.Name}
	stepNames := map[int]string{}
	for _, row := range tree.States {
		state := describeState(tree, row)
		for _, step := range state.Steps {
			stepNames[step.ID] = step.Name
		}
		shape.States = append(shape.States, state)
	}
	for i, row := range tree.States {
		for _, t := range row.Transitions {
			shape.States[i].Transitions = append(shape.States[i].Transitions, describeTransition(tree, t, stepNames))
		}
	}
	known, _ := shapes.LoadOrStore(tree, shape)
	return known.(*Shape)
}

var (
	selectionNames = map[engine.Selection]string{
		engine.InOrder: "InOrder", engine.AtRandom: "AtRandom", engine.HighestUtility: "HighestUtility",
		engine.WeightedRandom: "WeightedRandom", engine.Self: "Self", engine.FollowTransitions: "FollowTransitions",
		engine.Unselectable: "Unselectable",
	}
	stepKindNames = map[engine.StepKind]string{
		engine.Task: "task", engine.Evaluator: "evaluator", engine.EnterCondition: "condition",
		engine.Variables: "variables", engine.Payload: "payload",
	}
	triggerNames = map[engine.Trigger]string{
		engine.OnTick: "OnTick", engine.OnCompleted: "OnCompleted", engine.OnSucceeded: "OnSucceeded",
		engine.OnFailed: "OnFailed", engine.OnTimeout: "OnTimeout", engine.OnEvent: "OnEvent",
		engine.OnDelegate: "OnDelegate", engine.OnTime: "OnTime", engine.OnEvery: "OnEvery",
	}
	destinationNames = map[engine.Destination]string{
		engine.Goto: "Goto", engine.Next: "Next", engine.NextSelectable: "NextSelectable", engine.Back: "Back",
		engine.SucceedTree: "SucceedTree", engine.FailTree: "FailTree", engine.Stay: "Stay",
		engine.GotoHistory: "GotoHistory", engine.GotoShallowHistory: "GotoShallowHistory",
		engine.BackAndResume: "BackAndResume", engine.Defer: "Defer",
	}
	traitNames = []bitName[engine.Traits]{
		{engine.Group, "Group"}, {engine.SubtreeRoot, "SubtreeRoot"}, {engine.LinkedRoot, "LinkedRoot"},
		{engine.WaitsForAll, "WaitForAllTasks"}, {engine.SkipsChecks, "SkipChecksOnDirectEntry"},
		{engine.Disabled, "Disabled"}, {engine.HasCooldown, "Cooldown"}, {engine.HasUtility, "Utility"},
		{engine.HasTickEvery, "TickEvery"}, {engine.Region, "Region"}, {engine.WayOut, "WayOut"},
	}
	modifierNames = []bitName[engine.Modifiers]{
		{engine.After, "After"}, {engine.For, "For"}, {engine.Share, "Share"}, {engine.Do, "Do"},
	}
)

type bitName[B ~uint32] struct {
	bit  B
	name string
}

func namesOf[B ~uint32](bits B, all []bitName[B]) (names []string) {
	for _, b := range all {
		if bits&b.bit != 0 {
			names = append(names, b.name)
		}
	}
	return names
}

func describeState(tree *engine.Tree, row engine.State) State {
	state := State{
		Path: row.Path, Parent: tree.PathOf(row.Parent), Select: selectionNames[row.Select],
		Traits: namesOf(row.Is, traitNames), Tags: row.Tags,
		EnterOn: eventTypeName(row.EnterOn), EnterIf: textsOf(row.EnterIf),
	}
	for i, steps := range [][]engine.Step{row.Globals, row.Steps} {
		for _, n := range steps {
			state.Steps = append(state.Steps, Step{ID: n.ID, Kind: stepKindNames[n.Kind], Name: n.Key, Global: i == 0})
		}
	}
	return state
}

func describeTransition(tree *engine.Tree, row engine.Transition, stepNames map[int]string) Transition {
	t := Transition{
		ID: row.ID, On: triggerNames[row.On], Event: eventTypeName(row.Event), Tag: row.Tag, If: textsOf(row.If),
		Priority: int(row.Priority), With: namesOf(row.With, modifierNames),
		To: destinationNames[row.To], Target: tree.PathOf(row.Target),
	}
	switch {
	case row.On == engine.OnEvent && row.Event == nil:
		t.On = "OnTag"
	case row.On == engine.OnDelegate:
		site := tree.Delegates[row.Delegate-1]
		t.Delegate = stepNames[site.Step] + "." + site.Field
	}
	t.Text = t.spell()
	return t
}

// spell writes a transition much as its definition does. The tables hold no durations and no Do.
func (t Transition) spell() string {
	var parts []string
	switch t.On {
	case "OnEvent":
		parts = append(parts, "OnEvent["+t.Event+"]")
		if t.Tag != "" {
			parts = append(parts, fmt.Sprintf("Tagged(%q)", t.Tag))
		}
	case "OnTag":
		parts = append(parts, fmt.Sprintf("OnTag(%q)", t.Tag))
	case "OnDelegate":
		parts = append(parts, "OnDelegate("+t.Delegate+")")
	default:
		parts = append(parts, t.On)
	}
	for _, condition := range t.If {
		parts = append(parts, "If("+condition+")")
	}
	if t.Priority != 0 {
		parts = append(parts, fmt.Sprintf("Priority(%d)", t.Priority))
	}
	parts = append(parts, t.With...)
	if strings.HasPrefix(t.To, "Goto") {
		return strings.Join(append(parts, t.To+"("+t.Target+")"), ".")
	}
	return strings.Join(append(parts, t.To), ".")
}

func textsOf(conditions []engine.Condition) (texts []string) {
	for _, c := range conditions {
		texts = append(texts, c.Text)
	}
	return texts
}

func eventTypeName(t engine.EventType) string {
	if t == nil {
		return ""
	}
	return typeName(reflect.TypeOf(t.Pointer()).Elem())
}

func typeName(t reflect.Type) string { return strings.ReplaceAll(t.String(), "interface {}", "any") }
