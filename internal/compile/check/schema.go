package check

import (
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/node"
)

// rules are those of all the schemas that bind a tree.
type rules struct {
	forbidder        map[def.Feature]string // the type whose schema forbids each feature
	nodes, externals allowance
}

// allowance is a list of allowed types. An empty one allows all.
type allowance struct {
	types []types.Type
	owner string
}

func (a *allowance) extend(more []types.Type, owner string) {
	if len(a.types) == 0 {
		a.owner = owner
	}
	a.types = append(a.types, more...)
}

func (a *allowance) allows(t types.Type) bool {
	return len(a.types) == 0 || node.IsInvalid(t) || slices.ContainsFunc(a.types, func(allowed types.Type) bool {
		return node.IsInvalid(allowed) || def.Matches(allowed, t) || def.Matches(allowed, types.NewPointer(t))
	})
}

func rulesOf(schemas []*def.Schema) *rules {
	r := &rules{forbidder: map[def.Feature]string{}}
	for _, schema := range schemas {
		owner := schema.Context.Name()
		for _, feature := range schema.Forbidden {
			r.forbidder[feature] = owner
		}
		r.nodes.extend(schema.Nodes, owner)
		r.externals.extend(schema.Externals, owner)
	}
	return r
}

func (r *rules) refusesField(f *node.Field) bool {
	return f.Role == node.External && !r.externals.allows(f.Var().Type())
}

// Allows says whether the schemas of a tree let it use a node type, with the externals that the type needs.
func Allows(schemas []*def.Schema, t *node.Type) bool {
	r := rulesOf(schemas)
	return r.nodes.allows(t.Go) && !slices.ContainsFunc(t.Fields, r.refusesField)
}

func (p *pass) checkFeatures(g guest, r *rules) {
	refuse := func(feature def.Feature, at diag.Span, advice string) {
		if owner := r.forbidder[feature]; owner != "" {
			p.refuseUse(g, diag.SchemaBreach, at, "the schema of %s forbids %s in %s; %s", owner, feature, g.tree.Title(), advice)
		}
	}
	for _, n := range g.Uses {
		if n.Type.Kind == node.Evaluator {
			refuse(def.Evaluators, n.Call, "use a GlobalTask")
		}
	}
	for _, s := range g.States {
		for _, call := range s.EnterIfCalls {
			refuse(def.EnterConditions, call, "put the condition in the If of a transition to "+s.Name)
		}
		if tasks := s.Tasks(); len(tasks) > 1 {
			for _, task := range tasks[1:] {
				refuse(def.MultipleTasks, task.Call, "state "+s.Name+" has a task already, so give this one a state of its own")
			}
		}
	}
}

func (p *pass) checkAllowed(g guest, r *rules) {
	list := func(a allowance) string {
		names := make([]string, len(a.types))
		for i, t := range a.types {
			names[i] = p.typeName(t)
		}
		return diag.Enumerate(names, "or")
	}
	for _, n := range g.Uses {
		if !r.nodes.allows(n.Type.Go) {
			p.refuseUse(g, diag.SchemaBreach, n.Literal, "the schema of %s does not allow the node %s in %s; a node must be, or implement, %s",
				r.nodes.owner, p.typeName(n.Written), g.tree.Title(), list(r.nodes))
		}
		for _, f := range n.Type.Fields {
			if r.refusesField(f) {
				p.refuseUse(g, diag.SchemaBreach, n.Literal,
					"the schema of %s does not allow the external %s, which %s needs for %s, in %s; an external must be, or implement, %s",
					r.externals.owner, p.typeName(f.Var().Type()), p.typeName(n.Written), f.Var().Name(), g.tree.Title(), list(r.externals))
			}
		}
	}
}
