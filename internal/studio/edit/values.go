package edit

import (
	"errors"
	"go/ast"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/studio/body"
)

// setValue puts the expression Text in a slot. With no text, a field is left unset.
func (e *editor) setValue() error {
	slot, err := e.op.Slot(e.Definition.Definition)
	if err != nil {
		return err
	}
	if slot.Field != nil && e.op.Text == "" {
		if _, pair := e.find(slot.Node.Literal, slot.Field.Path); pair != nil {
			e.remove(pair)
		}
		return nil
	}
	if err := e.accept(e.op.Text); err != nil {
		return err
	}
	switch {
	case slot.Value == nil:
		return e.addField(slot)
	case e.op.Text != body.Text(e.File, slot.Value):
		e.replace(slot.Value, e.op.Text)
	}
	if slot.Call.TakesType() {
		e.retype(slot)
	}
	return nil
}

// find follows a field's path through nested literals as far as they are written. It returns the last literal with
// what is left of the path, and the element that sets the field, if there is one.
func (e *editor) find(literal *ast.CompositeLit, path []*types.Var) (unwritten, *ast.KeyValueExpr) {
	for _, element := range literal.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			continue
		}
		// A key may skip embedded structs, where the language lets a literal set a promoted field.
		at := slices.IndexFunc(path, func(v *types.Var) bool { return v.Name() == types.ExprString(pair.Key) })
		nested, isLiteral := ast.Unparen(pair.Value).(*ast.CompositeLit)
		switch {
		case at < 0 || at > 0 && !e.isPromoted(literal, path[at]):
		case at == len(path)-1:
			return unwritten{}, pair
		case isLiteral:
			return e.find(nested, path[at+1:])
		}
	}
	return unwritten{literal, path}, nil
}

type unwritten struct {
	literal *ast.CompositeLit
	path    []*types.Var
}

func (e *editor) isPromoted(literal *ast.CompositeLit, field *types.Var) bool {
	t := e.Package.Info.TypeOf(literal)
	if t == nil {
		return false
	}
	found, _, _ := types.LookupFieldOrMethod(t, true, e.Package.Types, field.Name())
	return found != nil && found.Pos() == field.Pos()
}

func (e *editor) addField(slot body.Slot) error {
	rest, pair := e.find(slot.Node.Literal, slot.Field.Path)
	if pair != nil {
		e.replace(pair.Value, e.op.Text)
		return nil
	}
	if elements := rest.literal.Elts; len(elements) > 0 {
		if _, keyed := elements[0].(*ast.KeyValueExpr); !keyed {
			return errors.New("this literal does not name its fields; mend that first")
		}
	}
	text := slot.Field.Var().Name() + ": " + e.op.Text
	for _, embedded := range slices.Backward(rest.path[:len(rest.path)-1]) {
		text = embedded.Name() + ": " + e.Type(embedded.Type()) + "{" + text + "}"
	}
	e.appendElement(rest.literal.Lbrace, rest.literal.Elts, text)
	return nil
}

// retype gives the payload parameter of each Where and Do the event's new type.
func (e *editor) retype(slot body.Slot) {
	for _, call := range slot.Item.Calls[1:] {
		if param := payloadParam(call); param != nil {
			e.replace(param.Type, e.op.Text)
		}
	}
}

// payloadParam returns the parameter through which the function literal of an event's Where or Do gets the payload.
func payloadParam(call body.Call) *ast.Field {
	literal := functionIn(call)
	if want := map[string]int{"Where": 1, "Do": 2}[call.Word]; literal != nil && want > 0 && len(literal.Type.Params.List) == want {
		return literal.Type.Params.List[want-1]
	}
	return nil
}

func functionIn(call body.Call) *ast.FuncLit {
	if len(call.Args) != 1 {
		return nil
	}
	literal, _ := ast.Unparen(call.Args[0]).(*ast.FuncLit)
	return literal
}
