package edit

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"slices"

	"github.com/stgen/stgen/internal/studio/body"
)

// addItem adds an item of a Kind after the others of that kind. Text is the type of its node, if it has one; the
// function of a link; or the name of a variable. A transition goes from the trigger Word to the destination in Text.
func (e *editor) addItem() error {
	if body.Rank(e.op.Kind) == 0 || e.op.Kind == body.State || e.op.Kind == body.Select {
		return fmt.Errorf("cannot add an item of kind %q", e.op.Kind)
	}
	text, err := e.statement(e.op.Kind)
	if err != nil {
		return err
	}
	return e.put(e.state, e.anchorFor(e.op.Kind), e.written(text))
}

// anchorFor returns the last statement that something of a kind should follow, or nil.
func (e *editor) anchorFor(kind body.Kind) (after ast.Stmt) {
	begun := false // a later kind has come since the last statement that fits
	for _, item := range e.items(e.state) {
		if rank := body.Rank(item.Kind); rank > body.Rank(kind) {
			begun = true
		} else if rank > 0 || !begun {
			after, begun = item.Stmt, false
		}
	}
	return after
}

func (e *editor) statement(kind body.Kind) (string, error) {
	if kind == body.Variable {
		return e.op.Text + " := 0", e.checkName(e.op.Text)
	}
	text, err := e.call(kind)
	if err == nil {
		err = e.accept(text)
	}
	return text, err
}

func (e *editor) call(kind body.Kind) (string, error) {
	word, literal := e.Word(string(kind)), e.op.Text+"{}"
	probe := func(function, otherwise string) string {
		if e.op.Text == "" {
			return otherwise
		}
		return e.Word(function) + "(" + literal + ")"
	}
	if e.op.Text != "" || kind.IsNode() {
		if _, err := parseExpression(e.op.Text); err != nil {
			return "", err
		}
	}
	switch kind {
	case body.Task, body.GlobalTask, body.Evaluator:
		return word + "(" + literal + ")", nil
	case body.EnterIf:
		return word + "(" + probe("Test", "true") + ")", nil
	case body.Utility:
		return word + "(1, " + probe("Score", "1") + ")", nil
	case body.Transition:
		return e.transition()
	case body.Link:
		return e.answered(e.op.Text)
	}
	text, err := e.spelt(string(kind), nil)
	return e.Word(text), err
}

// removeItem refuses to remove what something else reads.
func (e *editor) removeItem() error {
	item, err := e.item()
	if err != nil {
		return err
	}
	keepers := e.keepers(item)
	for _, declared := range item.Names {
		for _, name := range e.mentions(declared) {
			if keepers[name] == nil {
				return fmt.Errorf("line %d reads %s; change that first", e.line(name.Pos()), name.Name)
			}
			e.remove(keepers[name])
		}
	}
	e.remove(item.Stmt)
	return nil
}

// moveItem moves an item to position To among those of its kind.
func (e *editor) moveItem() error {
	item, err := e.item()
	if err != nil || e.op.To == e.op.Index {
		return err
	}
	items := e.items(e.state)
	peers := body.OfKind(items, item.Kind)
	if e.op.To < 0 || e.op.To >= len(peers) || item.Kind == body.State {
		return fmt.Errorf("this cannot be moved to position %d", e.op.To)
	}
	after := peers[e.op.To].Stmt
	if e.op.To < e.op.Index {
		after = nil
		if i := slices.IndexFunc(items, func(other body.Item) bool { return other.Stmt == peers[e.op.To].Stmt }); i > 0 {
			after = items[i-1].Stmt
		}
	}
	to := e.positionAfter(e.state, after)
	if err := e.checkReads(item.Stmt, to); err != nil {
		return err
	}
	keepers := e.keepers(item)
	if err := e.checkPassing(item, to, keepers); err != nil {
		return err
	}
	for name, keeper := range keepers {
		if name.Pos() < to {
			e.remove(keeper) // tidying puts one back, below the declaration
		}
	}
	if lifted := e.lift(item.Stmt); e.op.To > e.op.Index || !e.putAbove(peers[e.op.To].Stmt, lifted) {
		e.putIn(e.state.Body, after, lifted)
	}
	return nil
}

// nameItem renames a node, a payload or a variable to Text, with everything that reads it.
func (e *editor) nameItem() error {
	item, err := e.item()
	switch {
	case err != nil:
		return err
	case len(item.Names) == 1 && item.Names[0].Name == e.op.Text:
		return nil
	case len(item.Names) > 1 || !item.Kind.IsNode() && item.Kind != body.EnterOn && item.Kind != body.Variable:
		return errors.New("only a node, a payload or a single variable can be named")
	case len(item.Names) == 0:
		e.declare(item, e.op.Text)
		e.chosen = e.op.Text
	default:
		for _, name := range append(e.mentions(item.Names[0]), item.Names[0]) {
			e.replace(name, e.op.Text)
		}
	}
	return e.checkName(e.op.Text)
}

func (e *editor) checkName(name string) error {
	if !e.IsFree(name) && e.Unnamed(name) == nil {
		return fmt.Errorf("%q is taken, or is not a Go identifier", name)
	}
	return nil
}

// setOption gives a task the option Word if On, and otherwise takes it away.
func (e *editor) setOption() error {
	item, err := e.item()
	if err != nil {
		return err
	}
	option := slices.Index(body.Names(body.Option), e.op.Word)
	if option < 0 || item.Kind != body.Task && item.Kind != body.GlobalTask {
		return fmt.Errorf("%s is not an option of a %s", cmp.Or(e.op.Word, `""`), item.Kind)
	}
	call := item.Calls[0].Syntax
	at := slices.IndexFunc(call.Args, func(arg ast.Expr) bool {
		value := e.Package.Info.Types[arg].Value
		return value != nil && value.String() == fmt.Sprint(option+1)
	})
	switch {
	case e.op.On && at < 0:
		e.appendElement(call.Lparen, call.Args, e.Word(e.op.Word))
	case !e.op.On && at >= 0:
		e.remove(call.Args[at])
	}
	return nil
}

// setWrapper puts a variable's value inside a call of Word if On, and otherwise takes it out.
func (e *editor) setWrapper() error {
	item, err := e.item()
	if err != nil {
		return err
	}
	if body.WordNamed(e.op.Word).Role != body.Wrapper || item.Kind != body.Variable || len(item.Names) != 1 || len(item.Calls[0].Args) != 1 {
		return fmt.Errorf("%s needs a single variable that is given a value", cmp.Or(e.op.Word, `""`))
	}
	switch call, value := item.Calls[0].Syntax, item.Calls[0].Args[0]; {
	case e.op.On && call == nil:
		e.insert(value.Pos(), e.Word(e.op.Word)+"(")
		e.insert(value.End(), ")")
	case !e.op.On && call != nil:
		text := body.Text(e.File, value)
		if typed, ok := ast.Unparen(call.Fun).(*ast.IndexExpr); ok { // the variable keeps its type
			conversion := body.Text(e.File, typed.Index)
			if _, isPointer := typed.Index.(*ast.StarExpr); isPointer {
				conversion = "(" + conversion + ")"
			}
			text = conversion + "(" + text + ")"
		}
		e.replace(call, text)
	}
	return nil
}
