package link

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/reach"
)

// Context is what a tree's context offers to nodes, as the tree's own package sees it.
type Context struct {
	Type    types.Type // nil if the tree has no context
	Fields  []*types.Var
	Methods []*types.Func

	providers []*provider
	sources   map[*node.Field]Source
}

// provider is a method that has the form of an external's source.
type provider struct {
	method   *types.Func
	result   types.Type
	fallible bool
}

// Source is where a context or external field gets its value. The zero value means nowhere.
type Source struct {
	Whole  bool
	Field  *types.Var
	Method *types.Func
	Rivals []string // the fields or methods that fit, if there are several

	provider *provider
}

// Found says whether there is a source.
func (s Source) Found() bool { return s.Whole || s.Field != nil || s.Method != nil }

// ContextOf describes the context of a tree.
func (l *Linker) ContextOf(tree *def.Definition) *Context {
	if known := l.contexts[tree]; known != nil {
		return known
	}
	c := &Context{sources: map[*node.Field]Source{}}
	l.contexts[tree] = c
	if len(tree.Params) == 0 {
		return c
	}
	c.Type = tree.Params[0].Type()
	from := tree.Package.Types
	for _, path := range node.VisibleFields(from, c.Type) {
		c.Fields = append(c.Fields, path[len(path)-1])
	}
	for _, selection := range typeutil.IntuitiveMethodSet(c.Type, nil) {
		method := selection.Obj().(*types.Func)
		if !reach.Object(from, method) {
			continue
		}
		c.Methods = append(c.Methods, method)
		if p := providerOf(method); p != nil {
			c.providers = append(c.providers, p)
		}
	}
	return c
}

func providerOf(method *types.Func) *provider {
	results := method.Signature().Results()
	fallible := results.Len() == 2 && types.Identical(results.At(1).Type(), types.Universe.Lookup("error").Type())
	if method.Signature().Params().Len() > 0 || results.Len() != 1 && !fallible {
		return nil
	}
	return &provider{method: method, result: results.At(0).Type(), fallible: fallible}
}

// Provided returns what a method would give to an external, or nil if it does not have that form.
func Provided(method *types.Func) types.Type {
	if p := providerOf(method); p != nil {
		return p.result
	}
	return nil
}

// Supplies says whether a field of a node is left to the context.
func Supplies(n *def.Node, f *node.Field) bool {
	return f.Role == node.External || f.Role == node.Context && n.Set[f] == nil
}

// SourceOf finds the source of a field, if that is left to the context.
func (c *Context) SourceOf(n *def.Node, f *node.Field) Source {
	if !Supplies(n, f) || node.IsInvalid(c.Type) || node.IsInvalid(f.Var().Type()) {
		return Source{}
	}
	source, known := c.sources[f]
	if !known {
		if f.Role == node.External {
			source = c.methodFor(f.Var().Type())
		} else {
			source = c.valueFor(f.Var())
		}
		c.sources[f] = source
	}
	return source
}

func (c *Context) valueFor(wanted *types.Var) Source {
	fitting := slices.DeleteFunc(slices.Clone(c.Fields), func(v *types.Var) bool {
		return node.IsInvalid(v.Type()) || !types.AssignableTo(v.Type(), wanted.Type())
	})
	var names []string
	for _, v := range fitting {
		names = append(names, v.Name())
	}
	switch namesake := slices.Index(names, wanted.Name()); {
	case namesake >= 0:
		return Source{Field: fitting[namesake]}
	case types.AssignableTo(c.Type, wanted.Type()):
		return Source{Whole: true}
	case len(fitting) == 1:
		return Source{Field: fitting[0]}
	}
	return Source{Rivals: names}
}

func (c *Context) methodFor(wanted types.Type) Source {
	var source Source
	var names []string
	for _, p := range c.providers {
		if types.Identical(p.result, wanted) {
			source, names = Source{Method: p.method, provider: p}, append(names, p.method.Name())
		}
	}
	if len(names) > 1 {
		return Source{Rivals: names}
	}
	return source
}
