package def

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
)

// Reader reads the definitions and schemas of packages, each package once.
type Reader struct {
	sources  load.Sources
	nodes    *node.Reader
	packages map[*load.Package]*Contents
	byFunc   map[*types.Func]*Definition
}

// Contents is what the directives of a package declare, in file order.
type Contents struct {
	Definitions []*Definition
	Schemas     []*Schema
	Diagnostics diag.List // about the functions that could not be read at all
}

// NewReader returns a reader of the packages that sources knows.
func NewReader(sources load.Sources) *Reader {
	return &Reader{
		sources:  sources,
		nodes:    node.NewReader(sources),
		packages: map[*load.Package]*Contents{},
		byFunc:   map[*types.Func]*Definition{},
	}
}

// Package reads a package, and those that it links to.
func (r *Reader) Package(p *load.Package) *Contents {
	if known := r.packages[p]; known != nil {
		return known
	}
	contents := &Contents{}
	r.packages[p] = contents
	for _, directive := range p.Directives {
		f, ok := p.Info.Defs[directive.Decl.Name].(*types.Func)
		switch {
		case !ok: // its name is declared twice
			contents.Diagnostics = append(contents.Diagnostics, newSource(r.sources, p, directive.Decl).finish()...)
		case directive.Kind == load.Schema:
			contents.Schemas = append(contents.Schemas, r.schema(p, directive, f))
		default:
			d := newDefinition(p, directive, f)
			r.byFunc[f] = d
			contents.Definitions = append(contents.Definitions, d)
		}
	}
	// Bodies come second, because a link may lead to a function further down.
	for _, d := range contents.Definitions {
		r.read(d)
	}
	return contents
}

func newDefinition(p *load.Package, directive load.Directive, f *types.Func) *Definition {
	d := &Definition{
		Directive:  directive,
		Package:    p,
		Func:       f,
		Params:     slices.Collect(f.Signature().Params().Variables()),
		Nodes:      map[*types.Var]*Node{},
		Variables:  map[*types.Var]*Variable{},
		Constants:  map[*types.Const]*Constant{},
		Probes:     map[*ast.CallExpr]*Node{},
		Targets:    map[*ast.CallExpr]*State{},
		TagQueries: map[*ast.CallExpr]string{},
		demands:    map[*types.Var]Demand{},
	}
	d.Origin = d
	return d
}

// definitionOf returns the tree or subtree that an object is, or nil.
func (r *Reader) definitionOf(o types.Object) *Definition {
	f, ok := o.(*types.Func)
	if !ok || f.Pkg() == nil || f.Signature().Recv() != nil || f.Signature().Results().Len() > 0 {
		return nil
	}
	if p := r.sources.Package(f.Pkg()); p != nil {
		r.Package(p)
	}
	return r.byFunc[f]
}

// body is the reading of one definition.
type body struct {
	*source
	reader *Reader
	def    *Definition
	names  *stateNames

	loans     []loan
	followers []*draft

	tasksBehind map[*Variable][]*Node // the tasks that each variable's initialiser reads, directly or not
}

func (r *Reader) read(d *Definition) {
	b := &body{
		source:      newSource(r.sources, d.Package, d.Decl),
		reader:      r,
		def:         d,
		names:       &stateNames{doubtful: map[string]bool{}},
		tasksBehind: map[*Variable][]*Node{},
	}
	b.signature()
	d.Root = &State{Name: rootName, Body: d.Decl.Body, At: d.Decl.Name}
	b.readState(d.Root)
	b.resolveTargets()
	b.lendTransitions()
	b.checkFollowers()
	b.checkDestinations()
	b.freezeTypes()
	d.Frozen, d.Diagnostics = b.frozen, b.finish()
}

func (b *body) signature() {
	b.typeExpression(b.def.Decl.Type)
	if b.def.Kind != load.Tree || len(b.def.Params) < 2 {
		return
	}
	t, at := b.def.Params[1].Type(), b.def.ParamSyntax(1)
	if node.IsInvalid(t) {
		return
	}
	if node.StructOf(t) == nil {
		b.errorf(diag.BadParameters, at, "the parameters of tree %s must be a struct or a pointer to one, not %s; wrap them in a struct",
			b.def.Name, b.typeName(t))
		return
	}
	params := b.reader.nodes.Parameters(node.Deref(t), at)
	b.def.Defaults = params.Defaults
	b.elsewhere = append(b.elsewhere, params.Diagnostics...)
	b.dependOnFields(t, defaultedOrEmbedded, at)
}

// ParamSyntax returns the type of the i'th parameter as it is written.
func (d *Definition) ParamSyntax(i int) ast.Expr {
	for _, field := range d.Decl.Type.Params.List {
		if i -= max(len(field.Names), 1); i < 0 {
			return field.Type
		}
	}
	return nil
}

// Title names a definition in a message: "tree Guard".
func (d *Definition) Title() string {
	if d.Kind == load.Tree {
		return "tree " + d.Name
	}
	return "subtree " + d.Name
}

// ParamNamed returns the parameter of a subtree that e is, or nil.
func (d *Definition) ParamNamed(e ast.Expr) *types.Var {
	name, _ := ast.Unparen(e).(*ast.Ident)
	if v, ok := d.Package.Info.Uses[name].(*types.Var); ok && d.Kind == load.Subtree && slices.Contains(d.Params, v) {
		return v
	}
	return nil
}
