package check

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"iter"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/reach"
)

// obstacle is something that generated code needs, and that its package cannot name.
type obstacle struct {
	at     diag.Span // in the definition that needs it
	what   string    // "the type kit.ticket"
	need   string    // "variable mine needs"
	advice string

	harmless bool // generated code can go without it
}

// survey finds the obstacles to generating one definition, without what it links to, in one package.
type survey struct {
	from  *load.Package
	def   *def.Definition
	found []obstacle
}

func (c *checker) obstacles(from *load.Package, d *def.Definition) []obstacle {
	s := &survey{from: from, def: d}
	for i, param := range d.Params {
		s.needType(param.Type(), d.ParamSyntax(i), "this parameter needs")
	}
	for _, n := range d.Uses {
		s.node(n)
	}
	for _, state := range d.States {
		s.state(state)
	}
	if d.Kind == load.Tree {
		s.steps(d.Globals)
		s.sources(d, c.linker.ContextOf(d))
	}
	for _, e := range d.Expressions {
		ast.Inspect(e, s.logic)
		// In its own package, whatever a definition spells out can be spelt again.
		if from != d.Package {
			ast.Inspect(e, s.mention)
		}
	}
	return s.found
}

// qualified spells a type the same way wherever it is seen from, so that obstacles can be compared.
func qualified(t types.Type) string { return diag.TypeName(nil, t) }

func (s *survey) needType(t types.Type, at diag.Span, need string) bool {
	if _, ok := reach.Type(s.from.Types, t); ok || node.IsInvalid(t) {
		return true
	}
	s.found = append(s.found, obstacle{at: at, what: "the type " + qualified(t), need: need, advice: "export it, or an alias of it"})
	return false
}

func (s *survey) needObject(o types.Object, at diag.Span) {
	if o != nil && o.Parent() == types.Universe && s.from.Shadows(o.Name()) {
		s.found = append(s.found, obstacle{at: at, what: "Go's own " + o.Name(), advice: "rename the " + o.Name() + " that it declares"})
	}
	if o == nil || o.Pkg() == nil || reach.Object(s.from.Types, o) {
		return
	}
	found := obstacle{at: at, what: o.Pkg().Name() + "." + o.Name(), advice: "export it"}
	if o.Parent() == nil {
		found.what = "the field or method " + o.Name()
	} else if o.Exported() {
		found.advice = fmt.Sprintf("%s cannot be imported from here, so wrap it in a package that can", o.Pkg().Path())
	}
	s.found = append(s.found, found)
}

// needFields needs the fields of a node, or those of parameters that have defaults.
func (s *survey) needFields(owner types.Type, fields []*node.Field, at diag.Span) {
	for _, f := range fields {
		if _, ok := reach.Field(s.from.Types, owner, f.Path); !ok && !f.Faulty || !f.Applies(s.from.Types, owner) {
			s.found = append(s.found, obstacle{at, fmt.Sprintf("the tagged field %s of %s", f.Var().Name(), qualified(node.Deref(owner))),
				"generated code needs", "export the field, or remove its tag", f.IsNested()})
		} else if f.Default != nil && types.IsInterface(f.Var().Type()) {
			s.needType(f.Default.Type, at, "the default of "+f.Var().Name()+" needs")
		} else if f.Role == node.External {
			s.needType(f.Var().Type(), at, "the external "+f.Var().Name()+" needs")
		}
	}
}

func (s *survey) node(n *def.Node) {
	if s.needType(n.Written, n.Literal, "this node needs") {
		s.needFields(n.Type.Go, n.Type.Fields, n.Literal)
	}
}

func (s *survey) steps(steps []def.Step) {
	for _, step := range steps {
		if assignment, ok := step.(*def.Assignment); ok {
			for _, v := range assignment.Variables {
				if v != nil {
					s.needType(v.Var.Type(), diag.NameOf(v.Var), "variable "+v.Var.Name()+" needs")
				}
			}
		}
	}
}

func (s *survey) state(state *def.State) {
	s.steps(state.Steps)
	if state.EnterOn != nil {
		s.needType(state.EnterOn.Type, state.EnterOn.Call, "this payload needs")
	}
	for _, t := range state.Transitions {
		if t.Event != nil {
			s.needType(t.Event, t.Call, "this event needs")
		}
	}
	for _, listener := range state.Listeners {
		s.needObject(listener.Func, listener.Call)
	}
	if l := state.Link; l != nil && len(l.Omitted) > 0 && s.from != l.To.Package {
		s.needFields(l.To.Params[1].Type(), l.Omitted, l.Call)
	}
}

// sources needs what a tree's context gives to its nodes and to those of its subtrees.
func (s *survey) sources(tree *def.Definition, context *link.Context) {
	if s.from == tree.Package {
		if len(tree.Defaults) > 0 {
			s.needFields(tree.Params[1].Type(), tree.Defaults, tree.ParamSyntax(1))
		}
		return
	}
	for n, source := range suppliesOf(tree, context) {
		if source.Field != nil {
			s.needObject(source.Field, n.Literal)
		} else if source.Method != nil {
			s.needObject(source.Method, n.Literal)
		}
	}
}

// logic needs the type of && and ||, whose left side generated code may hold in a variable.
func (s *survey) logic(n ast.Node) bool {
	e, ok := n.(*ast.BinaryExpr)
	if !ok || e.Op != token.LAND && e.Op != token.LOR {
		_, plain := n.(*ast.FuncLit)
		return !plain
	}
	typed := s.def.Package.Info.Types[e]
	return typed.Type == nil || typed.Value != nil || s.needType(typed.Type, e, "this expression needs")
}

// mention needs what a piece of an expression names.
func (s *survey) mention(n ast.Node) bool {
	info := s.def.Package.Info
	switch n := n.(type) {
	case *ast.CallExpr:
		// A state's name or tag is not carried over, and a node's literal is taken apart.
		if word := def.Word(info, n); word == "In" || word == "InTag" || word == "Target" || s.def.Probes[n] != nil {
			return false
		}
	case *ast.CompositeLit:
		if fields := node.StructOf(info.TypeOf(n)); fields != nil && len(n.Elts) > 0 {
			if _, keyed := n.Elts[0].(*ast.KeyValueExpr); !keyed {
				for field := range fields.Fields() {
					s.needOuter(field, n)
				}
			}
		}
	case *ast.Ident:
		s.needOuter(info.Uses[n], n)
	}
	return true
}

// needOuter needs an object unless the definition declares it, so that it moves with the expression.
func (s *survey) needOuter(o types.Object, at diag.Span) {
	if _, isImport := o.(*types.PkgName); o != nil && !isImport && (o.Pos() < s.def.Decl.Type.Params.Pos() || s.def.Decl.End() <= o.Pos()) {
		s.needObject(o, at)
	}
}

// suppliesOf yields each source that a tree's context gives to its nodes and to those of its subtrees.
func suppliesOf(tree *def.Definition, context *link.Context) iter.Seq2[*def.Node, link.Source] {
	return func(yield func(*def.Node, link.Source) bool) {
		for _, g := range guestsOf(tree) {
			for _, n := range g.Uses {
				for _, f := range n.Type.Fields {
					if source := context.SourceOf(n, f); source.Found() && !yield(n, source) {
						return
					}
				}
			}
		}
	}
}
