package scope

import (
	"cmp"
	"go/ast"
	"go/doc"
	"go/types"
	"slices"
	"strings"
	"sync"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/compile/check"
	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/reach"
	"github.com/stgen/stgen/internal/studio/body"
)

// Definition is a definition with all that it can name.
type Definition struct {
	*def.Definition
	*Names

	Loaded *load.Result
	Trees  []*link.Tree // of all the packages named

	others  []*def.Definition
	nodes   *node.Reader
	schemas func() [][]*def.Schema
}

// Of returns the scope of one of an analysis's definitions.
func Of(a *compile.Analysis, d *def.Definition) *Definition {
	s := &Definition{Definition: d, Names: NamesIn(a.Loaded, d.Package, d.File, d), Loaded: a.Loaded, nodes: node.NewReader(a.Loaded.Sources)}
	for _, result := range a.Packages {
		s.others, s.Trees = append(s.others, result.Definitions...), append(s.Trees, result.Trees...)
	}
	s.schemas = sync.OnceValue(s.readSchemas)
	return s
}

// readSchemas returns the schemas of each tree that hosts the definition, since a subtree is bound by them all.
func (d *Definition) readSchemas() (all [][]*def.Schema) {
	reader := def.NewReader(d.Loaded.Sources)
	hosted := func(to *def.Definition) bool { return to.Kind == load.Subtree }
	for _, tree := range d.others {
		if tree.Kind == load.Tree && leadsTo(tree, d.Definition, hosted, map[*def.Definition]bool{}) {
			all = append(all, reader.SchemasOf(tree))
		}
	}
	return all
}

func leadsTo(from, to *def.Definition, follow func(*def.Definition) bool, seen map[*def.Definition]bool) bool {
	if from == to || seen[from] {
		return from == to
	}
	seen[from] = true
	return slices.ContainsFunc(from.Links, func(l *def.Link) bool {
		return slices.ContainsFunc(l.Named(), func(d *def.Definition) bool { return follow(d) && leadsTo(d, to, follow, seen) })
	})
}

// Palette is what can be added to a definition.
type Palette struct {
	Entries   map[body.Kind][]Entry `json:"entries"`
	Forbidden []string              `json:"forbidden"` // the features that its schemas forbid
}

// Entry is a node type, or a definition to link to.
type Entry struct {
	Text       string   `json:"text"`
	Doc        string   `json:"doc"`
	TypeParams []string `json:"typeParams,omitempty"`
}

// Palette lists the node types that the schemas allow, and the definitions that can be linked.
func (d *Definition) Palette() Palette {
	p := Palette{Forbidden: []string{}, Entries: map[body.Kind][]Entry{
		body.Task:      d.nodeTypes(node.Task),
		body.Evaluator: d.nodeTypes(node.Evaluator),
		body.EnterIf:   d.nodeTypes(node.Condition),
		body.Utility:   d.nodeTypes(node.Consideration),
		body.Link:      {},
	}}
	p.Entries[body.GlobalTask] = p.Entries[body.Task]
	for text, to := range d.linkable {
		entry := Entry{Text: text, Doc: "Whatever is passed for this parameter."}
		if _, isFunction := to.(*types.Func); isFunction {
			entry = d.entry(text, to)
		}
		p.Entries[body.Link] = append(p.Entries[body.Link], entry)
	}
	for _, schema := range slices.Concat(d.schemas()...) {
		for _, feature := range schema.Forbidden {
			p.Forbidden = append(p.Forbidden, feature.String())
		}
	}
	return p
}

// linkable yields the parameters that can be linked, and the functions that can without recursion, each with its spelling.
func (d *Definition) linkable(yield func(string, types.Object) bool) {
	for _, param := range d.Params {
		signature, ok := param.Type().Underlying().(*types.Signature)
		if ok && d.Kind == load.Subtree && signature.Results().Len() == 0 && strings.Trim(param.Name(), "_") != "" && !yield(param.Name(), param) {
			return
		}
	}
	always := func(*def.Definition) bool { return true }
	for _, to := range d.others {
		if d.Reaches(to.Package.Types) && reach.Object(d.Package.Types, to.Func) && !leadsTo(to, d.Definition, always, map[*def.Definition]bool{}) {
			if !yield(d.Qualified(to.Package.Types.Path(), to.Func.Name()), to.Func) {
				return
			}
		}
	}
}

// userPackages are the definition's own package, and those in reach that could declare nodes or events.
func (d *Definition) userPackages() []*types.Package {
	return append([]*types.Package{d.Package.Types}, slices.DeleteFunc(slices.Clone(d.packages), func(p *types.Package) bool {
		return p.Path() == def.RuntimePath || p.Path() == def.AnnotationsPath || d.isStandard(p)
	})...)
}

// isStandard goes by the lack of a dot in the path, unless the user's own module begins the same way.
func (d *Definition) isStandard(p *types.Package) bool {
	first, _, _ := strings.Cut(p.Path(), "/")
	own, _, _ := strings.Cut(d.Package.Types.Path(), "/")
	return !strings.Contains(first, ".") && first != own
}

func (d *Definition) nodeTypes(kind node.Kind) []Entry {
	entries := []Entry{}
	for _, p := range d.userPackages() {
		for _, o := range d.members(p) {
			named, ok := types.Unalias(o.Type()).(*types.Named)
			if _, isType := o.(*types.TypeName); !isType || !ok || !d.serves(named, kind) || !d.allows(named, kind) {
				continue
			}
			entry := d.entry(d.Qualified(p.Path(), o.Name()), o)
			for param := range o.Type().(interface{ TypeParams() *types.TypeParamList }).TypeParams().TypeParams() {
				entry.TypeParams = append(entry.TypeParams, param.Obj().Name())
			}
			entries = append(entries, entry)
		}
	}
	return entries
}

// serves says whether a type is meant as a node of the kind, and can be used as one.
func (d *Definition) serves(named *types.Named, kind node.Kind) bool {
	methods := d.methods(named, kind)
	switch kind {
	case node.Task:
		return methods != 0 && d.methods(named, node.Condition) == 0 && !d.methods(named, node.Evaluator).Has(node.Start|node.Stop)
	case node.Evaluator:
		return methods != 0 && (methods.Has(node.Start|node.Stop) || d.methods(named, node.Task) == methods)
	}
	return methods != 0
}

// methods returns the methods that make a type a node of the kind. They are none if it would be refused as one.
func (d *Definition) methods(named *types.Named, kind node.Kind) node.Methods {
	if _, isStruct := named.Underlying().(*types.Struct); !isStruct {
		return 0
	}
	t := d.nodes.Read(named, kind, diag.NameOf(named.Obj()))
	if t.Diagnostics.HasErrors() || kind == node.Condition && !t.Methods.Has(node.Test) {
		return 0
	}
	return t.Methods &^ (node.NextTick | node.Persist)
}

func (d *Definition) isNode(named *types.Named) bool {
	return slices.ContainsFunc([]node.Kind{node.Task, node.Evaluator, node.Condition, node.Consideration},
		func(kind node.Kind) bool { return d.methods(named, kind) != 0 })
}

func (d *Definition) allows(named *types.Named, kind node.Kind) bool {
	t := d.nodes.Read(named, kind, diag.NameOf(named.Obj()))
	return !slices.ContainsFunc(d.schemas(), func(schemas []*def.Schema) bool { return !check.Allows(schemas, t) })
}

func (d *Definition) entry(text string, o types.Object) Entry {
	entry := Entry{Text: text}
	if pkg, name := d.Loaded.Sources.Declaration(o); pkg != nil && name != nil && pkg.FileOf(name.Pos()) != nil {
		entry.Doc = new(doc.Package).Synopsis(commentOn(pkg.FileOf(name.Pos()).Syntax, name).Text())
	}
	return entry
}

func commentOn(file *ast.File, name *ast.Ident) *ast.CommentGroup {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Name == name {
				return decl.Doc
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok && spec.Name == name {
					return cmp.Or(spec.Doc, decl.Doc)
				}
			}
		}
	}
	return nil
}
