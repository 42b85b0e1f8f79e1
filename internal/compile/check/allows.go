package check

import (
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/node"
)

// Allows says whether the schemas of a tree let it use a node type, with the externals that the type needs.
func Allows(schemas []*def.Schema, t *node.Type) bool {
	var nodes, externals allowance
	for _, schema := range schemas {
		nodes.extend(schema.Nodes, "")
		externals.extend(schema.Externals, "")
	}
	return nodes.allows(t.Go) && !slices.ContainsFunc(t.Fields, func(f *node.Field) bool {
		return f.Role == node.External && !externals.allows(f.Var().Type())
	})
}
