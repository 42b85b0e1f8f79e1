// Package graph shows linked trees as a text outline, or as the source of a Mermaid or Graphviz diagram.
package graph

import (
	"fmt"
	"go/ast"
	"go/types"
	"strconv"
	"strings"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/runtime"
)

// Title names a tree with its package: ai.Guard.
func Title(tree *link.Tree) string { return tree.Def.Package.Types.Name() + "." + tree.Def.Name }

// state puts a state into words, the same in every format.
type state struct{ *link.State }

// option is a word that is shown if its flag is set.
type option struct {
	set  bool
	word string
}

func withOptions(text string, options ...option) string {
	var words []string
	for _, o := range options {
		if o.set {
			words = append(words, o.word)
		}
	}
	if len(words) == 0 {
		return text
	}
	return text + " (" + strings.Join(words, ", ") + ")"
}

var selections = [...]string{
	def.AtRandom:          "at random",
	def.HighestUtility:    "highest utility",
	def.WeightedRandom:    "weighted random",
	def.Self:              "selects itself",
	def.FollowTransitions: "follows transitions",
	def.Unselectable:      "unselectable",
}

// heading is the state's name, and how it is selected.
func (s state) heading() string {
	return withOptions(s.Name,
		option{s.Scope.Root == s.State && s.Scope.Caller != nil, "linked"},
		option{s.Def.Group, "group"},
		option{s.Def.Region, "region"},
		option{s.Parallel(), "parallel"},
		option{s.Def.IsWayOut(), "way out"},
		option{s.Def.Select != def.InOrder, selections[s.Def.Select]},
		option{s.Def.WaitForAll, "waits for all tasks"},
		option{s.Def.SkipChecks, "skips checks on direct entry"},
		option{s.Def.Disabled, "disabled"})
}

// details are the state's conditions and nodes, one to a line.
func (s state) details() []string {
	var lines []string
	if s.Scope.Root == s.State {
		lines = s.nodes(s.Scope.Def.Globals)
	}
	for _, tag := range s.Def.Tags {
		lines = append(lines, "tag "+strconv.Quote(tag))
	}
	if s.Def.EnterOn != nil {
		lines = append(lines, "enter on "+s.typeName(s.Def.EnterOn.Type))
	}
	for _, condition := range s.Def.EnterIfs {
		lines = append(lines, "enter if "+s.text(condition))
	}
	if s.Def.Score != nil {
		lines = append(lines, fmt.Sprintf("utility %s, weight %s", s.text(s.Def.Score), s.text(s.Def.Weight)))
	}
	lines = append(lines, s.clause("cooldown", s.Def.Cooldown)...)
	lines = append(lines, s.clause("tick every", s.Def.TickEvery)...)
	if s.Def.WayOut != nil {
		lines = append(lines, "leave via "+s.Def.WayOut.Name)
	}
	return append(lines, s.nodes(s.Def.Steps)...)
}

func (s state) nodes(steps []def.Step) []string {
	var lines []string
	for _, step := range steps {
		n, ok := step.(*def.Node)
		if !ok {
			if v := step.(*def.Assignment).Variables[0]; v != nil && v.Keep {
				lines = append(lines, "keep "+v.Var.Name())
			}
			continue
		}
		kind := "task "
		if n.Type.Kind == node.Evaluator {
			kind = "evaluator "
		} else if n.Global {
			kind = "global task "
		}
		lines = append(lines, withOptions(kind+s.typeName(n.Written),
			option{n.Options.Background, "background"},
			option{n.Options.KeepOnReselect, "kept on reselect"},
			option{n.Options.RestartOnChildChange, "restarts on child change"},
			option{n.Options.NoTick, "no tick"},
			option{n.Options.OnlyOnEvents, "only on events"}))
	}
	return lines
}

// when says what makes a transition fire.
func (s state) when(t *def.Transition) string {
	words := []string{s.trigger(t)}
	for i, condition := range t.Conditions {
		text := s.text(condition.Value)
		if _, binary := condition.Value.(*ast.BinaryExpr); binary && len(t.Conditions) > 1 {
			text = "(" + text + ")"
		}
		words = append(words, []string{"if", "and"}[min(i, 1)], text)
	}
	words = append(words, s.clause("for", t.For)...)
	words = append(words, s.clause("after", t.After)...)
	words = append(words, s.clause("jitter", t.Jitter)...)
	words = append(words, s.clause("with cause", t.Cause)...)
	return withOptions(strings.Join(words, " "),
		option{t.Priority != 0, priority(runtime.Priority(t.Priority))},
		option{t.Share, "shares the event"},
		option{t.Do != nil, "with an action"},
		option{t.Destination == def.NextSelectable, "or the next selectable"},
		option{t.Destination == def.GotoHistory, "history"},
		option{t.Destination == def.GotoShallowHistory, "shallow history"})
}

var priorities = map[runtime.Priority]string{runtime.Low: "low", runtime.High: "high", runtime.Critical: "critical"}

func priority(p runtime.Priority) string {
	if name := priorities[p]; name != "" {
		return name + " priority"
	}
	return fmt.Sprintf("priority %d", p)
}

func (s state) trigger(t *def.Transition) string {
	switch t.Trigger {
	case def.OnCompleted:
		return "on completed"
	case def.OnSucceeded:
		return "on succeeded"
	case def.OnFailed:
		return "on failed"
	case def.OnTimeout:
		return "on timeout " + s.text(t.Timeout)
	case def.OnTime:
		return "on time " + s.text(t.Time)
	case def.OnEvery:
		return "on every " + s.text(t.Period)
	case def.OnTag:
		return "on tag " + strconv.Quote(t.Tag)
	case def.OnDelegate:
		return "on delegate " + t.Delegate.Node.Var.Name() + "." + t.Delegate.Field.Var().Name()
	case def.OnEvent:
		if t.Tag != "" {
			return "on event " + s.typeName(t.Event) + " tagged " + strconv.Quote(t.Tag)
		}
		return "on event " + s.typeName(t.Event)
	default:
		return "on tick"
	}
}

var endings = map[def.Destination]string{
	def.Back:          "back",
	def.SucceedTree:   "succeed",
	def.FailTree:      "fail",
	def.BackAndResume: "back and resume",
	def.Defer:         "defer",
	def.Stay:          "stay",
}

// transition says when a transition fires and where it leads.
func (s state) transition(t *def.Transition) string {
	if target := s.Target(t); target != nil {
		return s.when(t) + " -> " + target.Path
	}
	return s.when(t) + " -> (" + endings[t.Destination] + ")"
}

func (s state) clause(word string, value ast.Expr) []string {
	if value == nil {
		return nil
	}
	return []string{word + " " + s.text(value)}
}

// text is an expression as a trace shows it.
func (s state) text(expr ast.Expr) string { return diag.Printable(s.Scope.Def.Package.AsWritten(expr)) }

func (s state) typeName(t types.Type) string {
	return diag.TypeName(s.Scope.Def.Package.Types, t)
}
