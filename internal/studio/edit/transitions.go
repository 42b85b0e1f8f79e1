package edit

import (
	"errors"
	"fmt"
	"go/ast"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/studio/body"
)

func (e *editor) transition() (string, error) {
	if body.WordNamed(e.op.Word).Role != body.Trigger {
		return "", fmt.Errorf("unknown trigger %q", e.op.Word)
	}
	if body.WordNamed(e.op.Text).Role != body.Destination || !slices.Contains(body.Followers(e.op.Word), e.op.Text) {
		return "", fmt.Errorf("%q is not a destination of %s", e.op.Text, e.op.Word)
	}
	trigger, err := e.spelt(e.op.Word, nil)
	if err != nil {
		return "", err
	}
	destination, err := e.spelt(e.op.Text, nil)
	return e.Word(trigger) + "." + destination, err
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
	word, last, order := body.WordNamed(e.op.Word), item.Calls[len(item.Calls)-1], body.Followers(item.Calls[0].Word)
	if word.Role == body.Trigger {
		return e.setTrigger(item)
	}
	if !slices.Contains(order, e.op.Word) {
		return fmt.Errorf("%s cannot follow %s", e.op.Word, item.Calls[0].Word)
	}
	if i := slices.IndexFunc(item.Calls, func(c body.Call) bool { return c.Word == word.Name }); i >= 0 && word.Variadic {
		literal, err := e.targetFor(word)
		e.appendElement(item.Calls[i].Syntax.Lparen, item.Calls[i].Args, literal)
		return err
	}
	text, err := e.spelt(word.Name, item.Transition.Event)
	switch {
	case word.Role != body.Destination || body.WordNamed(last.Word).Role != body.Destination:
		previous := item.Calls[0]
		for _, call := range item.Calls[1:] {
			if slices.Contains(order[:slices.Index(order, word.Name)+1], call.Word) || word.Role == body.Destination {
				previous = call
			}
		}
		e.insert(previous.Syntax.End(), "."+text)
	case last.Word != word.Name || word.NamesState || word.NamesParam: // otherwise it keeps its arguments
		e.replaceCall(last, text)
	}
	return err
}

// setTrigger also removes the modifiers that the new trigger cannot have.
func (e *editor) setTrigger(item body.Item) error {
	trigger := e.op.Word
	if trigger == item.Calls[0].Word {
		return nil
	}
	text, err := e.spelt(trigger, nil)
	if err != nil {
		return err
	}
	e.replaceCall(item.Calls[0], text)
	for _, call := range item.Calls[1:] {
		switch literal, payload := functionIn(call), payloadParam(call); {
		case body.WordNamed(call.Word).Role == body.Destination:
		case !slices.Contains(body.Followers(trigger), call.Word):
			e.cutCall(call)
		case payload != nil:
			e.remove(payload)
		case literal != nil && trigger == def.OnEvent.String() && len(literal.Type.Params.List) == 1:
			param := literal.Type.Params.List[0]
			e.insert(param.End(), map[bool]string{false: ", any", true: ", _ any"}[len(param.Names) > 0])
		}
	}
	return e.accept(text)
}

// removeCall removes the Nth modifier Word or, if that is variadic and has others, only its argument Arg.
func (e *editor) removeCall() error {
	item, err := e.transitionItem()
	if err != nil {
		return err
	}
	call, err := e.op.Call(item)
	if err != nil {
		return err
	}
	if body.WordNamed(call.Word).Role != body.Modifier {
		return errors.New("a transition needs its trigger and its destination")
	}
	if !body.WordNamed(call.Word).Variadic || len(call.Args) < 2 {
		e.cutCall(call)
		return nil
	}
	slot, err := e.op.Slot(e.Definition.Definition)
	if err == nil {
		e.remove(slot.Value)
	}
	return err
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
