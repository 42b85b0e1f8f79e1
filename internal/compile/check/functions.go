package check

import (
	"go/ast"
	"go/types"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
)

// function is the source of a function or a method. Its package may be a private copy, so types are compared by name.
type function struct {
	*ast.FuncDecl
	pkg *load.Package
}

// sourceOf returns nil for a function whose body cannot be found.
func (c *checker) sourceOf(f *types.Func) *function {
	f = f.Origin()
	if known, ok := c.functions[f]; ok {
		return known
	}
	c.functions[f] = nil
	if pkg, name := c.sources.Declaration(f); pkg != nil {
		for _, decl := range pkg.FileOf(name.Pos()).Syntax.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Name == name && decl.Body != nil {
				c.functions[f] = &function{decl, pkg}
			}
		}
	}
	return c.functions[f]
}

func isRuntimeMethod(f *types.Func, receiver, name string) bool {
	return f != nil && f.Name() == name && f.Signature().Recv() != nil && node.IsNamed(node.Deref(f.Signature().Recv().Type()), def.RuntimePath, receiver)
}

func isStatus(t types.Type) bool { return node.IsNamed(t, def.RuntimePath, "Status") }

func returnsStatus(s *types.Signature) bool {
	return s.Results().Len() == 1 && isStatus(s.Results().At(0).Type())
}
