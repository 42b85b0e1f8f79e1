package link

import (
	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
)

// Linker measures and expands definitions. It remembers what does not depend on where a definition is linked.
type Linker struct {
	reader   *def.Reader
	sizes    map[*def.Definition]*size
	contexts map[*def.Definition]*Context
}

// NewLinker returns a linker of the definitions that reader reads.
func NewLinker(reader *def.Reader) *Linker {
	return &Linker{reader: reader, sizes: map[*def.Definition]*size{}, contexts: map[*def.Definition]*Context{}}
}

// Tree expands a tree. It returns nil if that is recursive or past a limit, which Faults explains.
func (l *Linker) Tree(d *def.Definition) *Tree {
	if !l.Fits(d) {
		return nil
	}
	tree := &Tree{Def: d, Defaults: d.Defaults, States: make([]*State, 0, l.measure(d, nil).states)}
	for _, schema := range l.reader.SchemasOf(d) {
		if tree.Sleep == 0 {
			tree.Sleep, tree.FrozenBySchemas = schema.Sleep, append(tree.FrozenBySchemas, schema.Frozen...)
		}
	}
	tree.Scope = (&expansion{Linker: l, tree: tree}).scope(d, nil, nil)
	return tree
}

// expansion is the expanding of one tree.
type expansion struct {
	*Linker
	tree *Tree
}

// host is one running tree, whose subtrees share its context and externals.
type host struct {
	scope     *Scope
	context   *Context
	externals map[*provider]*External
	bindings  map[*def.Definition]map[*def.Node][]Binding
}

func (e *expansion) scope(d *def.Definition, caller *State, h *host) *Scope {
	scope := &Scope{Def: d, Caller: caller, States: make(map[*def.State]*State, len(d.States))}
	if d.Kind == load.Tree {
		h = &host{
			scope:     scope,
			context:   e.ContextOf(d),
			externals: map[*provider]*External{},
			bindings:  map[*def.Definition]map[*def.Node][]Binding{},
		}
	}
	scope.Host, scope.Bindings = h.scope, h.bind(d)
	name := d.Root.Name
	if caller != nil {
		name = d.Name
	}
	scope.Root = e.state(d.Root, name, caller, scope, h)
	return scope
}

func (e *expansion) state(written *def.State, name string, parent *State, scope *Scope, h *host) *State {
	s := &State{Def: written, ID: len(e.tree.States) + 1, Name: name, Path: name, Parent: parent, Scope: scope}
	if parent != nil {
		parent.Children = append(parent.Children, s)
		if parent.Parent != nil {
			s.Path = parent.Path + "." + name
		}
	}
	s.Const = e.tree.ConstBelow(parent, name)
	e.tree.States, scope.States[written] = append(e.tree.States, s), s
	if written.Link != nil {
		e.scope(written.Link.To, s, h)
	}
	for _, child := range written.Children {
		e.state(child, child.Name, s, scope, h)
	}
	return s
}

// ConstBelow names the constant of a state with that name and parent, which is nil for the root.
func (t *Tree) ConstBelow(parent *State, name string) string {
	if parent == nil || parent.Parent == nil {
		return t.Def.StateType() + load.Raise(name)
	}
	return parent.Const + load.Raise(name)
}

func (h *host) bind(d *def.Definition) map[*def.Node][]Binding {
	if known := h.bindings[d]; known != nil {
		return known
	}
	all := make(map[*def.Node][]Binding, len(d.Uses))
	for _, n := range d.Uses {
		bindings := make([]Binding, len(n.Type.Fields))
		for i, f := range n.Type.Fields {
			source := h.context.SourceOf(n, f)
			bindings[i] = Binding{Field: f, WholeContext: source.Whole, ContextField: source.Field, External: h.external(source.provider, f)}
		}
		all[n] = bindings
	}
	h.bindings[d] = all
	return all
}

func (h *host) external(p *provider, f *node.Field) *External {
	if p == nil {
		return nil
	}
	if h.externals[p] == nil {
		h.externals[p] = &External{Method: p.method, Type: p.result, Fallible: p.fallible}
		h.scope.Externals = append(h.scope.Externals, h.externals[p])
	}
	external := h.externals[p]
	external.Required = external.Required || !f.Optional
	return external
}
