package load

import (
	"go/ast"
	"go/parser"
	"go/types"
	"slices"
	"strings"
)

// cgoPrefixes are what cgo puts before the Go names that it gives to C's.
var cgoPrefixes = []string{"_Ctype_", "_Cfunc_", "_Ciconst_", "_Cfconst_", "_Csconst_", "_Cvar_"}

func importsC(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return importPath(spec) == "C" })
}

// cgoPackage makes a package "C" from the declarations that cgo wrote, or returns nil if it wrote none.
// With it the user's own files can be checked rather than cgo's translations, whose text and positions differ.
func (l *loader) cgoPackage(u *unit, imports types.Importer) *types.Package {
	for _, path := range u.listed.CompiledGoFiles {
		if slices.Contains(u.listed.GoFiles, path) {
			continue
		}
		file, err := parser.ParseFile(l.fset, path, nil, parser.SkipObjectResolution)
		if err != nil || !slices.ContainsFunc(declaredNames(file), func(id *ast.Ident) bool { return id.Name == "_Cgo_ptr" }) {
			continue
		}
		// The declarations may mention the user's types, which are missing here: those few stay invalid.
		config := &types.Config{Importer: imports, Sizes: u.listed.TypesSizes, IgnoreFuncBodies: true, Error: func(error) {}}
		file.Name.Name = "C"
		c, _ := config.Check("C", l.fset, []*ast.File{file}, nil)
		for _, name := range c.Scope().Names() {
			if object := withoutCgoPrefix(c.Scope().Lookup(name)); object != nil {
				c.Scope().Insert(object)
			}
		}
		return c
	}
	return nil
}

// withoutCgoPrefix returns the object under the name that follows "C." in source, or nil.
func withoutCgoPrefix(object types.Object) types.Object {
	i := slices.IndexFunc(cgoPrefixes, func(prefix string) bool { return strings.HasPrefix(object.Name(), prefix) })
	if i < 0 {
		return nil
	}
	pos, c, name := object.Pos(), object.Pkg(), strings.TrimPrefix(object.Name(), cgoPrefixes[i])
	switch object := object.(type) {
	case *types.TypeName:
		return types.NewTypeName(pos, c, name, object.Type())
	case *types.Const:
		return types.NewConst(pos, c, name, object.Type(), object.Val())
	case *types.Func:
		return types.NewFunc(pos, c, strings.Replace(name, "_CMalloc", "malloc", 1), object.Signature())
	case *types.Var:
		if pointer, ok := object.Type().(*types.Pointer); ok {
			return types.NewVar(pos, c, name, pointer.Elem())
		}
	}
	return nil
}

// isCgoArtefact recognises the errors that come of treating C as an ordinary package.
func isCgoArtefact(fault types.Error) bool {
	return strings.HasSuffix(fault.Msg, "not exported by package C") || fault.Msg == `"C" imported and not used`
}
