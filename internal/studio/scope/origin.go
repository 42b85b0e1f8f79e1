package scope

import (
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
)

// FieldOrigin says where a node's field comes from: "output of evaluator Perceive".
func FieldOrigin(n *def.Node, f *node.Field) string { return f.Role.String() + " of " + NodeTitle(n) }

// NodeTitle names a task or an evaluator: "task MoveTo in Chase".
func NodeTitle(n *def.Node) string {
	switch {
	case n.Type.Kind == node.Evaluator:
		return "evaluator " + n.Type.Name()
	case n.Global:
		return "global task " + n.Type.Name()
	}
	return "task " + n.Type.Name() + " in " + n.State.Name
}

// VariableOrigin says what a variable or parameter is to a definition. It is "" for one inside a function literal.
func VariableOrigin(d *def.Definition, v *types.Var) string {
	switch i, variable := slices.Index(d.Params, v), d.Variables[v]; {
	case i >= 0 && d.Kind == load.Subtree:
		return "argument of the link"
	case i == 0:
		return "context"
	case i > 0:
		return "tree's parameters"
	case variable == nil:
		return ""
	case variable.SetBy == nil:
		return payloadOrigin(variable.State)
	case variable.Global:
		return "global variable"
	default:
		return "variable of " + variable.State.Name
	}
}

func payloadOrigin(s *def.State) string { return "event that entered " + s.Name }
