package check

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/compile/access"
	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/internal/compile/node"
)

// checkSources reports the context and external fields that a tree's context cannot fill.
func (p *pass) checkSources(g guest) {
	context := p.linker.ContextOf(g.tree)
	if context.Type != nil && node.IsInvalid(context.Type) {
		return
	}
	for _, n := range g.Uses {
		for _, f := range n.Type.Fields {
			if !link.Supplies(n, f) || f.Faulty || node.IsInvalid(f.Var().Type()) {
				continue
			}
			switch source := context.SourceOf(n, f); {
			case source.Found():
				p.checkCopy(g, n, f, source)
			case f.Role == node.External && source.Rivals != nil:
				p.refuseUse(g, diag.TwoProviders, n.Literal, "the external %s of %s needs one method that returns %s, but %s, the context of %s, has %s; "+
					`give each result a type of its own, or tag the field st:"input"`, f.Var().Name(), p.typeName(n.Written),
					p.typeName(f.Var().Type()), p.typeName(context.Type), g.tree.Title(), diag.Enumerate(source.Rivals, "and"))
			case p.mayBeSpoilt(g.tree, context, f, n):
			case !f.Optional && !n.Partial:
				p.refuseUse(g, diag.NoSource, n.Literal, "the %s field %s of %s has no source: %s", f.Role, f.Var().Name(),
					p.typeName(n.Written), p.whyNoSource(g.tree, context, f, source))
			}
		}
	}
}

// checkCopy refuses a source that holds a lock. go vet finds the copies that the user spells out.
func (p *pass) checkCopy(g guest, n *def.Node, f *node.Field, source link.Source) {
	copied := f.Var().Type()
	if source.Field != nil {
		copied = source.Field.Type()
	}
	if access.HoldsLock(copied) {
		p.refuseUse(g, diag.CopiesLock, n.Literal, "the %s field %s of %s would get a copy of a %s, which holds a lock; share a pointer to it",
			f.Role, f.Var().Name(), p.typeName(n.Written), p.typeName(copied))
	}
}

// mayBeSpoilt reports the type errors that may have hidden a field's source, and says whether there are any.
func (p *pass) mayBeSpoilt(tree *def.Definition, context *link.Context, f *node.Field, n *def.Node) bool {
	var suspects []types.Object
	for _, v := range context.Fields {
		if node.IsInvalid(v.Type()) && (v.Embedded() || f.Role == node.Context && (!f.Optional || v.Name() == f.Var().Name())) {
			suspects = append(suspects, v)
		}
	}
	for _, m := range context.Methods {
		if f.Role == node.External && !f.Optional && link.Provided(m) != nil && node.IsInvalid(link.Provided(m)) {
			suspects = append(suspects, m)
		}
	}
	for _, suspect := range suspects {
		p.add(p.reader.TypeErrorsOf(tree, suspect, n.Literal))
	}
	return len(suspects) > 0
}

func (p *pass) whyNoSource(tree *def.Definition, context *link.Context, f *node.Field, source link.Source) string {
	wanted := p.typeName(f.Var().Type())
	optional := fmt.Sprintf(`tag it st:"%s,optional"`, f.Role)
	if context.Type == nil {
		return fmt.Sprintf("%s has no context; give %s a first parameter that supplies %s, or %s", tree.Title(), tree.Func.Name(), wanted, optional)
	}
	subject := fmt.Sprintf("%s, the context of %s,", p.typeName(context.Type), tree.Title())
	switch {
	case f.Role == node.External:
		return fmt.Sprintf("%s has no method that takes nothing and returns %s%s; add one, or %s", subject, wanted, p.nearProvider(context, f), optional)
	case source.Rivals != nil:
		return fmt.Sprintf("%s has %s, which all fit; choose one, as in %s: %s.%s", subject, diag.Enumerate(source.Rivals, "and"),
			f.Var().Name(), contextName(tree), source.Rivals[0])
	case types.Identical(node.Deref(f.Var().Type()), node.Deref(context.Type)):
		return fmt.Sprintf("%s is not %s; make both pointers", subject, wanted)
	}
	return fmt.Sprintf("%s is not assignable to %s, and has no field that is; set it in the literal, or %s", subject, wanted, optional)
}

func contextName(tree *def.Definition) string {
	if name := tree.Params[0].Name(); strings.Trim(name, "_") != "" {
		return name
	}
	return "context"
}

// nearProvider describes a method that almost provides an external.
func (p *pass) nearProvider(context *link.Context, f *node.Field) string {
	wanted := f.Var().Type()
	i := slices.IndexFunc(context.Methods, func(m *types.Func) bool {
		results := m.Signature().Results()
		return results.Len() > 0 && (types.AssignableTo(results.At(0).Type(), wanted) ||
			types.Identical(node.Deref(results.At(0).Type()), node.Deref(wanted)))
	})
	if i < 0 {
		return ""
	}
	near := context.Methods[i]
	return fmt.Sprintf(" (the nearest is %s%s)", near.Name(), strings.TrimPrefix(p.typeName(near.Type()), "func"))
}
