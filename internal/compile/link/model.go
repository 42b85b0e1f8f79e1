// Package link expands a tree's links into one tree, and finds the source of each node's fields.
package link

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/node"
)

// Tree is a tree with every link expanded.
type Tree struct {
	Def      *def.Definition
	Scope    *Scope
	States   []*State      // in preorder: States[i].ID is i+1
	Defaults []*node.Field // the fields of its parameters that have defaults
	Sleep    uint8         // its schema's runtime.SleepPolicy

	FrozenBySchemas []def.Frozen // the constants behind Sleep
}

// State is a state of the expanded tree.
type State struct {
	Def      *def.State
	ID       int
	Name     string // for the root of a link, its directive's name
	Path     string // "Root", "Combat.Attack"
	Const    string // the generated constant: GuardStateCombatAttack
	Parent   *State
	Children []*State // a linking state has one: the root of the link
	Scope    *Scope   // in which its expressions are read
}

// Parallel says whether the state's children are regions.
func (s *State) Parallel() bool { return s.Def.Parallel() }

// Lane returns the innermost region that is the state or holds it, or nil if there is none.
func (s *State) Lane() *State {
	for s != nil && !s.Def.Region {
		s = s.Parent
	}
	return s
}

// Contains says whether other is the state itself or lies below it.
func (s *State) Contains(other *State) bool {
	for other != nil && other != s {
		other = other.Parent
	}
	return other != nil
}

// WayOut returns the child that the state's LeaveVia names, or nil.
func (s *State) WayOut() *State { return s.Scope.States[s.Def.WayOut] }

// Target returns the state that one of the state's transitions names, or nil if it names none.
func (s *State) Target(t *def.Transition) *State {
	if t.TargetParam != nil {
		target, _ := s.Scope.PassedTarget(t.TargetParam)
		return target
	}
	return s.Scope.States[t.Target]
}

// PassedTarget follows a parameter back to the call of Target that gives it. It returns nil if there is none.
func (s *Scope) PassedTarget(param *types.Var) (*State, *ast.CallExpr) {
	if param == nil || s.Caller == nil {
		return nil, nil
	}
	outer, argument := s.Caller.Scope, s.Caller.Def.Link.Args[slices.Index(s.Def.Params, param)]
	if call, ok := ast.Unparen(argument).(*ast.CallExpr); ok {
		return outer.States[outer.Def.Targets[call]], call
	}
	return outer.PassedTarget(outer.Def.ParamNamed(argument))
}

// Scope is one expansion of a definition: the tree itself, or one link.
type Scope struct {
	Def    *def.Definition
	Root   *State
	Caller *State // the linking state, in whose scope Caller.Def.Link.Args are read; nil for the tree itself
	Host   *Scope // the tree whose context its nodes use: itself, unless it is a subtree

	States    map[*def.State]*State
	Bindings  map[*def.Node][]Binding // for every node, probes too: one for each of its type's Fields
	Externals []*External             // of a tree, with those of its subtrees, in order of first use
}

// Binding says where a tagged field gets its value. At most one source is set; what the literal sets is in def.Node.Set.
type Binding struct {
	Field        *node.Field
	WholeContext bool
	ContextField *types.Var // selected from the context by its name, so it may be promoted
	External     *External
}

// External is one provider method of a tree's context.
type External struct {
	Method   *types.Func
	Type     types.Type
	Fallible bool // it also returns an error
	Required bool
}
