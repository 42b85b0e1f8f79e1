package plan

import (
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/node"
)

// addSteps lists a state's globals, and then its steps in the order of entry.
func (p *Program) addSteps(s *State) {
	if s.IsRoot() {
		s.Globals = p.number(s, stepsOf(s.Scope.Def.Globals), true)
	}
	var steps []*Step
	for _, n := range s.Def.Conditions {
		if n.Type.Methods.Has(node.Enter | node.Exit | node.Completed) {
			steps = append(steps, &Step{Kind: EnterCondition, Node: n})
		}
	}
	if on := s.Def.EnterOn; on != nil && on.Variable != nil {
		steps = append(steps, &Step{Kind: Payload, Variables: []*def.Variable{on.Variable}})
	}
	s.Steps = p.number(s, append(steps, stepsOf(s.Def.Steps)...), false)
	for _, step := range s.Steps {
		step.Skippable = s.Completes
		s.Completes = s.Completes || step.Kind == Task && step.Node.Counted()
	}
	s.Completes = s.Completes || s.Parallel()
}

func stepsOf(written []def.Step) []*Step {
	var steps []*Step
	for _, w := range written {
		switch w := w.(type) {
		case *def.Node:
			kind := Task
			if w.Type.Kind == node.Evaluator {
				kind = Evaluator
			}
			steps = append(steps, &Step{Kind: kind, Node: w})
		case *def.Assignment:
			named := slices.DeleteFunc(slices.Clone(w.Variables), func(v *def.Variable) bool { return v == nil })
			if len(named) > 0 {
				steps = append(steps, &Step{Kind: Variables, Assignment: w, Variables: named})
			}
		}
	}
	return steps
}

// number gives steps their ids and keys.
func (p *Program) number(s *State, steps []*Step, global bool) []*Step {
	seen := map[string]int{}
	for _, step := range steps {
		p.Steps = append(p.Steps, step)
		step.ID, step.State, step.Global, step.Key = len(p.Steps), s, global, step.name()
		if step.Node == nil {
			continue
		}
		if seen[step.Key]++; seen[step.Key] > 1 {
			step.Key += "#" + strconv.Itoa(seen[step.Key])
		}
		p.steps[scoped[*def.Node]{s.Scope, step.Node}] = step
		for i, f := range step.Node.Type.Fields {
			if IsDelegateOutput(f) && step.Kind != EnterCondition {
				p.Delegates = append(p.Delegates, Delegate{step, i})
				p.delegates[Delegate{step, i}] = len(p.Delegates)
			}
		}
	}
	return steps
}

// name leaves out packages, so that moving a node's type does not orphan what snapshots hold of it.
func (s *Step) name() string {
	if s.Node != nil {
		return types.TypeString(s.Node.Type.Go, func(*types.Package) string { return "" })
	}
	names := make([]string, len(s.Variables))
	for i, v := range s.Variables {
		names[i] = v.Var.Name()
	}
	return strings.Join(names, ",")
}

// Ticks says whether the step is a node whose Tick is ever called.
func (s *Step) Ticks() bool { return s.Has(node.Tick) && !s.Node.Options.NoTick }

// Has says whether the step is a node with any of the given methods.
func (s *Step) Has(methods node.Methods) bool {
	return s.Node != nil && s.Node.Type.Methods.Has(methods)
}
