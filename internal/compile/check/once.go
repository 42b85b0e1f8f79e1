package check

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/access"
	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/node"
)

// onceFlow follows the values of a definition's once fields back to where they are written.
type onceFlow struct {
	*flow
	params   []onceValue // the places in parameters that reach such a field
	literals []onceValue // the function literals that reach one by way of a link or a variable
	seen     map[access.Place]bool
}

type onceValue struct {
	access.Place
	literal *ast.FuncLit
	node    *def.Node
	field   *node.Field
}

func (f *flow) onceValues() *onceFlow {
	if f.once != nil {
		return f.once
	}
	f.once = &onceFlow{flow: f, seen: map[access.Place]bool{}}
	for _, n := range f.def.Uses {
		for _, field := range n.Type.Fields {
			if e := n.Set[field]; e != nil && field.Once && n.Type.Kind < node.Condition && mayHoldFunc(field.Var().Type()) {
				f.once.mentions(e, "", onceValue{node: n, field: field})
			}
		}
	}
	for _, l := range f.def.Links {
		for _, inner := range f.flowOf(l.To).onceValues().params {
			f.once.source(l.Args[slices.Index(l.To.Params, inner.Root)], inner.Path, inner)
		}
	}
	return f.once
}

func mayHoldFunc(t types.Type) bool {
	_, isBasic := t.Underlying().(*types.Basic)
	return !isBasic
}

// source follows a part of an argument or an initialiser.
func (o *onceFlow) source(e ast.Expr, path string, to onceValue) {
	e, path = access.Element(e, path)
	ast.Inspect(e, func(n ast.Node) bool {
		if to.literal, _ = n.(*ast.FuncLit); to.literal != nil {
			o.literals = append(o.literals, to)
		}
		return to.literal == nil
	})
	o.mentions(e, path, to)
}

func (o *onceFlow) mentions(e ast.Expr, path string, to onceValue) {
	for _, p := range access.Part(o.def.Package.Info, e, path) {
		if o.seen[p] {
			continue
		}
		o.seen[p], to.Place = true, p
		if v := o.def.Variables[p.Root]; v != nil && v.SetBy != nil && v.SetBy.Value != nil {
			o.source(v.SetBy.Value, p.Path, to)
		} else if slices.Contains(o.def.Params, p.Root) {
			o.params = append(o.params, to)
		}
	}
}

// warnSharedWrites warns of the function literals that reach a once field, and write to the instance's own data.
// One that mentions a lock has been written with that in mind.
func (p *pass) warnSharedWrites(f *flow) {
	for _, v := range f.onceValues().literals {
		writes := f.def.WritesToData(v.literal)
		if len(writes) == 0 || f.def.MentionsLock(v.literal) || p.warned[warned{diag.OnceShares, v.literal}] {
			continue
		}
		p.warned[warned{diag.OnceShares, v.literal}] = true
		p.found.Warnf(diag.OnceShares, writes[0].Target, "this function %s, so it works on the tree's own variables, not on copies, though it reaches the once field %s of %s; "+
			"on another goroutine it would race with the tree; return the value, and assign it in a transition's Do",
			def.DescribeWrite(writes[0]), v.field.Var().Name(), p.typeName(v.node.Written))
	}
}
