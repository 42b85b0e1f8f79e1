package edit

import (
	"fmt"
	"go/types"
	"strconv"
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
		target, err := body.StateByID(e.Definition.Definition, e.op.Target)
		if err != nil {
			return "", err
		}
		if word.NamesChild && target.Parent != e.state {
			return "", fmt.Errorf("%s takes a child of %s, and %s is not one", name, e.state.Name, target.Name)
		} else if word.NamesChild {
			return name + "(" + strconv.Quote(target.Name) + ")", nil
		}
		return name + "(" + strconv.Quote(scope.PathsOf(e.Definition.Definition, nil).Shortest(target, 1)) + ")", nil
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
