package edit

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/studio/body"
	"github.com/stgen/stgen/internal/studio/scope"
)

// Parameters lists what an op that adds an item, or a call to a transition, needs in its Args.
func Parameters(d *scope.Definition, op Op) ([]scope.Parameter, error) {
	e, err := newEditor(d, op)
	if err != nil {
		return nil, err
	}
	return e.parameters()
}

func (e *editor) parameters() ([]scope.Parameter, error) {
	site := scope.Site{State: e.state, Kind: e.op.Kind, Pos: e.positionAfter(e.state, e.anchorFor(e.op.Kind))}
	if e.op.Action == "addCall" {
		item, err := e.transitionItem()
		if err != nil {
			return nil, err
		}
		site.Kind, site.Pos = item.Kind, item.Stmt.Pos()
	}
	switch site.Kind {
	case body.Link:
		return e.Parameters(site, e.op.Text)
	case body.Transition:
		return e.Parameters(site, e.op.Word)
	}
	return e.Parameters(site, string(site.Kind))
}

// answered spells a call whose arguments the user has given.
func (e *editor) answered(function string) (string, error) {
	params, err := e.parameters()
	if err != nil {
		return "", err
	}
	if len(e.op.Args) != len(params) {
		return "", fmt.Errorf("%s takes %d arguments, and %d were given", function, len(params), len(e.op.Args))
	}
	for i, arg := range e.op.Args {
		if _, err := parseExpression(arg); err != nil {
			return "", fmt.Errorf("%s: %w", params[i].Name, err)
		}
	}
	return function + "(" + strings.Join(e.op.Args, ", ") + ")", nil
}

// spelt returns a new call of a word, without its package. The event, if any, is its transition's.
func (e *editor) spelt(name string, event types.Type) (string, error) {
	switch word := body.WordNamed(name); {
	case word.Asks:
		return e.answered(name)
	case word.NamesState:
		literal, err := e.targetFor(word)
		return name + "(" + literal + ")", err
	case word.NamesParam:
		if !slices.ContainsFunc(e.Params, func(param *types.Var) bool { return param.Name() == e.op.Target }) {
			return "", fmt.Errorf("%s has no parameter %q", e.Title(), e.op.Target)
		}
		return name + "(" + e.op.Target + ")", nil
	case body.Call{Word: name}.TakesType():
		return name + "[any]()", nil
	default:
		spellings := []string{"time.", e.Qualified("time", ""), "runtime.", e.Qualified(def.RuntimePath, "")}
		if event == nil {
			spellings = append(spellings, ", EVENT", "", "EVENT", "")
		} else {
			spellings = append(spellings, "EVENT", "event "+e.Type(event))
		}
		return name + "(" + strings.NewReplacer(spellings...).Replace(word.Starter) + ")", nil
	}
}

// targetFor spells the state Target as a word's argument.
func (e *editor) targetFor(word body.Word) (string, error) {
	target, err := body.StateByID(e.Definition.Definition, e.op.Target)
	if err != nil {
		return "", err
	}
	if !slices.Contains(e.Nameable(word, e.state), target) {
		wanted := map[body.Kin]string{
			body.Child:      "a child of " + e.state.Name + " that is no region",
			body.Descendant: "a state below " + e.state.Name,
			body.AnyParent:  "a state with children or a link",
		}
		return "", fmt.Errorf("%s takes %s, and %s is not one", word.Name, wanted[word.Among], target.Name)
	}
	return scope.PathsOf(e.Definition.Definition, nil).Literal(word, target), nil
}
