// Package node reads node types: their tagged fields, defaults and methods.
package node

import (
	"go/ast"
	"go/constant"
	"go/types"

	"github.com/stgen/stgen/internal/compile/diag"
)

// Kind is what a definition uses a struct as.
type Kind uint8

// The kinds of node.
const (
	Task Kind = iota + 1
	Evaluator
	Condition
	Consideration
)

// Type is a struct used as one kind of node.
type Type struct {
	Go      types.Type // with aliases resolved
	Kind    Kind
	Fields  []*Field // the tagged ones, in order, those of embedded structs included
	Methods Methods  // those that count for Kind
	Returns Methods  // which of Enter and Tick return a status

	Declared    []*types.Func // the methods that have the name of one of Kind's, whatever their signature
	Inert       bool          // it has none of the methods of which it needs one
	Instead     Kind          // what an inert type could be used as, if anything
	Diagnostics diag.List     // at its declaration
	InEnterIf   diag.List     // further ones, for a condition whose Enter, Exit and Completed count
	Misspelt    []Misspelling
}

// Misspelling is a method that looks like a node method. The warning stands unless a definition calls it after all.
type Misspelling struct {
	Method  *types.Func
	Warning *diag.Diagnostic
}

// Parameters is a struct used as a tree's parameters.
type Parameters struct {
	Defaults    []*Field
	Diagnostics diag.List
}

// Methods is a set of node methods.
type Methods uint16

// The methods that stgen calls.
const (
	Enter Methods = 1 << iota
	Tick
	Exit
	Completed
	TriggerTransitions
	NextTick
	Start
	Stop
	Test
	Score
	Persist
)

// Has says whether any of the given methods is in the set.
func (m Methods) Has(some Methods) bool { return m&some != 0 }

// Role is the first word of a field's tag.
type Role uint8

// The roles. Fields of a tree's parameters have none.
const (
	Input Role = iota + 1
	Parameter
	Output
	Context
	External
)

// Field is a tagged field of a node, or a field of a tree's parameters that has a default.
type Field struct {
	Path           []*types.Var // the structs that lead to it, then the field itself
	Role           Role
	Optional, Once bool
	IsDelegate     bool // its type is runtime.Delegate
	Default        *Default
	Faulty         bool // its tag has been reported, so its uses are not
}

// Var is the field itself.
func (f *Field) Var() *types.Var { return f.Path[len(f.Path)-1] }

// Default is an evaluated default tag.
type Default struct {
	Text  string
	Value constant.Value // fits the field
	Type  types.Type     // the constant's own type; it matters if the field is an interface

	// Syntax is the tag as a Go expression, and nil if it is plain text or a duration such as 1.5s.
	// Its positions index Text, counted from Syntax.Pos(), with any leading space trimmed.
	Syntax ast.Expr
	Uses   map[*ast.Ident]types.Object
}

// FieldAt returns the tagged field that path leads to or through, or nil.
func (t *Type) FieldAt(path []*types.Var) *Field {
	for _, f := range t.Fields {
		if HasPrefix(path, f.Path) {
			return f
		}
	}
	return nil
}

// Name is the type's own name, without its package or type arguments.
func (t *Type) Name() string { return t.Go.(*types.Named).Obj().Name() }
