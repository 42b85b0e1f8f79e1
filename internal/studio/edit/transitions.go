package edit

import (
	"errors"
	"fmt"
	"go/ast"
	"slices"
	"strconv"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/studio/body"
	"github.com/stgen/stgen/internal/studio/scope"
)

func (e *editor) transition(site scope.Site) (string, error) {
	trigger, err := e.trigger(e.op.Word, site)
	if err != nil {
		return "", err
	}
	destination, err := e.destination(e.op.Text)
	return e.Word(trigger) + "." + destination, err
}

// trigger spells a trigger's call, without its package.
func (e *editor) trigger(word string, site scope.Site) (string, error) {
	switch body.TriggerNamed(word) {
	case 0:
		return "", fmt.Errorf("unknown trigger %q", word)
	case def.OnTimeout:
		return word + "(" + e.second() + ")", nil
	case def.OnEvent:
		return word + "[any]()", nil
	case def.OnTag:
		return word + `("tag")`, nil
	case def.OnDelegate:
		delegates, _ := e.Delegates(site)
		if len(delegates) == 0 {
			return "", errors.New("no node in scope has a runtime.Delegate output")
		}
		return word + "(" + delegates[0] + ")", nil
	}
	return word + "()", nil
}

func (e *editor) destination(word string) (string, error) {
	switch {
	case !body.IsDestination(word):
		return "", fmt.Errorf("unknown destination %q", word)
	case word == def.FailTreeWith:
		return word + "(nil)", nil
	case word != def.Goto.String():
		return word + "()", nil
	}
	target, err := body.StateByID(e.Definition.Definition, e.op.Target)
	if err != nil {
		return "", err
	}
	return word + "(" + strconv.Quote(scope.PathsOf(e.Definition.Definition, nil).Shortest(target, 1)) + ")", nil
}

func (e *editor) modifier(word string, t *def.Transition) string {
	event, context := "", "c *"+e.Qualified(def.RuntimePath, "Context")
	if t.Event != nil {
		event = "event " + e.Type(t.Event)
		context += ", " + event
	}
	return word + "(" + map[string]string{
		"If":       "true",
		"Tagged":   `"tag"`,
		"Where":    "func(" + event + ") bool { return true }",
		"Do":       "func(" + context + ") {}",
		"Priority": e.Qualified(def.RuntimePath, "High"),
		"For":      e.second(),
		"After":    e.second(),
		"Jitter":   e.second(),
	}[word] + ")"
}

func (e *editor) transitionItem() (body.Item, error) {
	e.op.Kind = body.Transition
	return e.item()
}

// addCall puts the call Word in a transition. A trigger or a destination takes the place of the one that is there.
func (e *editor) addCall() error {
	item, err := e.transitionItem()
	if err != nil {
		return err
	}
	word, last := e.op.Word, item.Calls[len(item.Calls)-1]
	switch order := body.Modifiers(item.Transition.Trigger); {
	case body.TriggerNamed(word) != 0:
		return e.setTrigger(item)
	case word == def.FailTreeWith && last.Word == word: // it keeps its cause
		return nil
	case body.IsDestination(word):
		text, err := e.destination(word)
		if body.IsDestination(last.Word) {
			e.replaceCall(last, text)
		} else {
			e.insert(last.Syntax.End(), "."+text)
		}
		return err
	case slices.Contains(order, word):
		previous := item.Calls[0]
		for _, call := range item.Calls[1:] {
			if slices.Contains(order[:slices.Index(order, word)+1], call.Word) {
				previous = call
			}
		}
		e.insert(previous.Syntax.End(), "."+e.modifier(word, item.Transition))
		return nil
	}
	return fmt.Errorf("%s cannot follow %s", word, item.Transition.Trigger)
}

// setTrigger also removes the modifiers that the new trigger cannot have.
func (e *editor) setTrigger(item body.Item) error {
	trigger := body.TriggerNamed(e.op.Word)
	if trigger == item.Transition.Trigger {
		return nil
	}
	text, err := e.trigger(e.op.Word, scope.Site{State: e.state, Pos: item.Stmt.Pos()})
	if err != nil {
		return err
	}
	e.replaceCall(item.Calls[0], text)
	for _, call := range item.Calls[1:] {
		switch literal, payload := functionIn(call), payloadParam(call); {
		case body.IsDestination(call.Word):
		case !slices.Contains(body.Modifiers(trigger), call.Word):
			e.cutCall(call)
		case payload != nil:
			e.remove(payload)
		case literal != nil && trigger == def.OnEvent && len(literal.Type.Params.List) == 1:
			param := literal.Type.Params.List[0]
			e.insert(param.End(), map[bool]string{false: ", any", true: ", _ any"}[len(param.Names) > 0])
		}
	}
	return e.accept(text)
}

// removeCall removes the Nth modifier Word.
func (e *editor) removeCall() error {
	item, err := e.transitionItem()
	if err != nil {
		return err
	}
	call, err := e.op.Call(item)
	if err != nil {
		return err
	}
	if body.TriggerNamed(call.Word) != 0 || body.IsDestination(call.Word) {
		return errors.New("a transition needs its trigger and its destination")
	}
	e.cutCall(call)
	return nil
}

func (e *editor) replaceCall(call body.Call, text string) {
	e.splice(e.offset(wordOf(call.Syntax).Pos()), e.offset(call.Syntax.End()), text)
}

// cutCall removes a call from a chain, with the dot after it, so that a chain over several lines keeps its shape.
func (e *editor) cutCall(call body.Call) {
	from, to := e.offset(wordOf(call.Syntax).Pos()), e.offset(call.Syntax.End())
	switch next := e.skipGap(to); {
	case e.source[next] != '.': // it is the last, so the dot before it goes
		dot := e.skipGap(e.offset(ast.Unparen(call.Syntax.Fun).(*ast.SelectorExpr).X.End()))
		if e.hasCommentIn(dot, from) {
			e.splice(dot, dot+1, "")
		} else {
			from = dot
		}
	case next > to:
		e.splice(next, next+1, "")
	case e.startsLine(from) && e.endsLine(to+1):
		from, to = e.lineStart(from), e.nextLine(to)
	case e.startsLine(from):
		to = e.skip(to+1, " \t")
	default:
		to++
	}
	e.splice(from, to, "")
}
