package body

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/node"
)

// DefinitionID names a definition among all that are loaded.
func DefinitionID(d *def.Definition) string { return d.Package.Types.Path() + "." + d.Func.Name() }

// StateIDs names each state by its path. While two have the same path, the later ones get a mark.
func StateIDs(d *def.Definition) map[*def.State]string {
	ids, taken := make(map[*def.State]string, len(d.States)), make(map[string]bool, len(d.States))
	for _, s := range d.States {
		id := s.Path()
		for taken[id] {
			id += "'"
		}
		ids[s], taken[id] = id, true
	}
	return ids
}

// StateByID returns the state that StateIDs names so.
func StateByID(d *def.Definition, id string) (*def.State, error) {
	for s, other := range StateIDs(d) {
		if other == id {
			return s, nil
		}
	}
	return nil, fmt.Errorf("%s has no state %q", d.Title(), id)
}

// FieldName names a tagged field among those of its node.
func FieldName(f *node.Field) string {
	names := make([]string, len(f.Path))
	for i, v := range f.Path {
		names[i] = v.Name()
	}
	return strings.Join(names, ".")
}

// Place points to a state, to an item in it, or to a value in that. It counts among things of one kind, so adding
// something else to the state does not shift it.
type Place struct {
	Definition string `json:"definition,omitempty"`
	State      string `json:"state,omitempty"`
	Kind       Kind   `json:"kind,omitempty"`
	Index      int    `json:"index,omitempty"`

	// A value is a node's field, if Field is set, and otherwise an argument of the item's Nth call of Word.
	Node  int    `json:"node,omitempty"`
	Field string `json:"field,omitempty"`
	Word  string `json:"word,omitempty"`
	Nth   int    `json:"nth,omitempty"`
	Arg   int    `json:"arg,omitempty"`
}

// Slot is a value that can be set.
type Slot struct {
	State *def.State
	Item  Item
	Value ast.Expr   // nil for a field that is not set
	Type  types.Type // that the value must have; nil if any will do

	Node  *def.Node // of a field
	Field *node.Field
	Call  Call // of an argument
}

// Item finds the item that a place points to in its state.
func (p Place) Item(d *def.Definition, s *def.State) (Item, error) {
	return nth(OfKind(Items(d, s), p.Kind), p.Index, "state "+s.Name, string(p.Kind))
}

// Call finds the call that a place points to in its item.
func (p Place) Call(item Item) (Call, error) {
	calls := slices.DeleteFunc(slices.Clone(item.Calls), func(c Call) bool { return c.Word != p.Word })
	return nth(calls, p.Nth, "the "+string(item.Kind), "call of "+p.Word)
}

// Slot finds the value that a place points to.
func (p Place) Slot(d *def.Definition) (slot Slot, err error) {
	if slot.State, err = StateByID(d, p.State); err != nil {
		return slot, err
	}
	if slot.Item, err = p.Item(d, slot.State); err != nil {
		return slot, err
	}
	if p.Field != "" {
		return p.field(slot)
	}
	if slot.Call, err = p.Call(slot.Item); err != nil {
		return slot, err
	}
	slot.Value, err = nth(slot.Call.Args, p.Arg, "the call", "argument")
	if param := Param(d, slot.Call, p.Arg); param != nil {
		slot.Type = param.Type()
	}
	return slot, err
}

func (p Place) field(slot Slot) (_ Slot, err error) {
	if slot.Node, err = nth(slot.Item.Nodes, p.Node, "the "+string(p.Kind), "node"); err != nil {
		return slot, err
	}
	for _, f := range slot.Node.Type.Fields {
		if FieldName(f) == p.Field && f.Role != node.Output && f.Role != node.External {
			slot.Field, slot.Value, slot.Type = f, slot.Node.Set[f], f.Var().Type()
			return slot, nil
		}
	}
	return slot, fmt.Errorf("%s has no field %s that can be set", slot.Node.Type.Name(), p.Field)
}

// Param returns the parameter that a call's i'th argument is for, or nil.
func Param(d *def.Definition, c Call, i int) *types.Var {
	if c.Syntax == nil || c.TakesType() {
		return nil
	}
	called := d.Package.Info.TypeOf(c.Syntax.Fun)
	if called == nil {
		return nil
	}
	signature, ok := called.Underlying().(*types.Signature)
	if ok && signature.Variadic() && i >= signature.Params().Len()-1 {
		last := signature.Params().At(signature.Params().Len() - 1)
		if slice, ok := last.Type().(*types.Slice); ok {
			return types.NewParam(last.Pos(), last.Pkg(), last.Name(), slice.Elem())
		}
	}
	if !ok || i < 0 || i >= signature.Params().Len() {
		return nil
	}
	return signature.Params().At(i)
}

func nth[T any](list []T, i int, owner, what string) (found T, err error) {
	if i < 0 || i >= len(list) {
		return found, fmt.Errorf("%s has no %s at index %d", owner, what, i)
	}
	return list[i], nil
}
