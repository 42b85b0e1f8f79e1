package def

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/access"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
)

func (b *body) link(s *draft, call *ast.CallExpr, to *Definition) {
	if b.spreads(call) || len(call.Args) != len(to.Params) {
		s.Partial = true
		return
	}
	needed, passed := make([]needs, len(call.Args)), make([]*Definition, len(call.Args))
	for i, argument := range call.Args {
		if to.Kind == load.Subtree {
			passed[i] = b.subtreeNamed(argument)
		}
		if passed[i] == nil {
			needed[i] = b.expression(argument, site{state: s.State, mayBeKept: true}).needs
		}
	}
	if s.Link != nil {
		b.errorf(diag.BadLink, call, "state %s already links to %s, and can have only one link; give each a state of its own", s.Name, s.Link.To.Func.Name())
		return
	}
	s.Link = &Link{Call: call, To: b.reader.variant(to, passed), Args: call.Args, Passed: passed, State: s.State, needs: needed}
	b.def.Links = append(b.def.Links, s.Link)
	if to.Kind == load.Tree && len(to.Params) == 2 && node.StructOf(to.Params[1].Type()) != nil {
		s.Link.Omitted = b.omitted(call.Args[1], to)
	}
}

// WithLinked returns the definition and all that it links to or passes, directly or not, each once.
func (d *Definition) WithLinked() []*Definition {
	all, seen := []*Definition{d}, map[*Definition]bool{d: true}
	for i := 0; i < len(all); i++ {
		for _, l := range all[i].Links {
			for _, linked := range append([]*Definition{l.To}, l.Passed...) {
				if linked != nil && !linked.StandIn && !seen[linked] {
					seen[linked], all = true, append(all, linked)
				}
			}
		}
	}
	return all
}

// omitted returns the fields with defaults that an argument leaves out, if it is P{…} or &P{…}.
func (b *body) omitted(argument ast.Expr, to *Definition) []*node.Field {
	e := ast.Unparen(argument)
	if address, ok := e.(*ast.UnaryExpr); ok && address.Op == token.AND {
		e = ast.Unparen(address.X)
	}
	literal, ok := e.(*ast.CompositeLit)
	if !ok {
		return nil
	}
	defaults := b.reader.nodes.Parameters(node.Deref(to.Params[1].Type()), to.ParamSyntax(1)).Defaults
	return slices.DeleteFunc(slices.Clone(defaults), func(f *node.Field) bool { return b.sets(literal, f.Path) })
}

// sets says whether a struct literal gives a value to the field at path.
func (b *body) sets(literal *ast.CompositeLit, path []*types.Var) bool {
	t := b.info.TypeOf(literal)
	if node.StructOf(t) == nil {
		return true
	}
	for i, value := range literal.Elts {
		var step []*types.Var
		if pair, ok := value.(*ast.KeyValueExpr); ok {
			step, value = b.keyPath(literal, pair), pair.Value
		} else if i < node.StructOf(t).NumFields() {
			step = node.PathOf(t, []int{i})
		}
		if step != nil && node.HasPrefix(path, step) {
			nested, ok := ast.Unparen(value).(*ast.CompositeLit)
			return !ok || len(step) == len(path) || b.sets(nested, path[len(step):])
		}
	}
	return false
}

// checkParamWrite refuses a write to a subtree's parameter, and notes one to a tree's, which counts only if it is linked.
func (b *body) checkParamWrite(write access.Write) {
	switch {
	case !slices.Contains(b.def.Params, b.info.Uses[write.Name].(*types.Var)):
	case b.def.Kind == load.Tree:
		b.def.ParamWrites = append(b.def.ParamWrites, write)
	default:
		b.errorf(diag.ArgumentWritten, write.Target, "%s is a live binding to the link's argument, not a variable, but this %s; copy it first with :=, or pass a pointer",
			write.Name.Name, DescribeWrite(write))
	}
}

// DescribeWrite says what a write does: "assigns to p.Speed".
func DescribeWrite(w access.Write) string {
	switch {
	case w.Assigns:
		return "assigns to " + brief(w.Target)
	case w.Method != "":
		return "takes the address of " + brief(w.Target) + " for its pointer method " + w.Method
	}
	return "takes the address of " + brief(w.Target)
}
