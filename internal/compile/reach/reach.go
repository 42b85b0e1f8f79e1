// Package reach decides what code in one package can name, and how.
package reach

import (
	"go/types"
	"slices"
	"strings"
)

// Object says whether code in from can mention the object: it is its own, a predeclared name that it does not
// shadow, or exported. For a package-level object, its package must also be one that from can import.
func Object(from *types.Package, o types.Object) bool {
	switch {
	case o.Pkg() == nil:
		return o.Parent() == nil || from.Scope().Lookup(o.Name()) == nil
	case o.Pkg() == from:
		return true
	case !o.Exported():
		return false
	}
	return !IsPackageLevel(o) || Importable(from, o.Pkg())
}

// IsPackageLevel says whether an object, which may be nil, is declared at the top level of a package.
func IsPackageLevel(o types.Object) bool {
	return o != nil && o.Pkg() != nil && o.Parent() == o.Pkg().Scope()
}

// Importable says whether the go command lets from import p.
func Importable(from, p *types.Package) bool {
	if p.Name() == "main" {
		return false
	}
	path := "/" + p.Path() + "/"
	at := strings.LastIndex(path, "/internal/")
	if at < 0 || slices.Contains(from.Imports(), p) {
		return true
	}
	// With nothing before "internal", the package is the standard library's own.
	return at > 0 && strings.HasPrefix("/"+from.Path()+"/", path[:at+1])
}

// Field returns the shortest selector by which from reaches the field at the end of path, which starts at a field
// of owner and leads through embedded structs. Owner may be a pointer.
func Field(from *types.Package, owner types.Type, path []*types.Var) ([]string, bool) {
	var best []string
	for i := len(path) - 1; i >= 0; i-- {
		if !selects(from, owner, path[:i+1]) {
			continue
		}
		if i == len(path)-1 {
			return []string{path[i].Name()}, true
		}
		if rest, ok := Field(from, path[i].Type(), path[i+1:]); ok && (best == nil || len(rest)+1 < len(best)) {
			best = append([]string{path[i].Name()}, rest...)
		}
	}
	return best, best != nil
}

// selects says whether the name of the last field in path, selected from owner, leads along that path.
func selects(from *types.Package, owner types.Type, path []*types.Var) bool {
	found, index, _ := types.LookupFieldOrMethod(owner, true, from, path[len(path)-1].Name())
	if _, isField := found.(*types.Var); !isField || len(index) != len(path) {
		return false
	}
	for i, at := range index {
		if pointer, ok := owner.Underlying().(*types.Pointer); ok {
			owner = pointer.Elem()
		}
		field := owner.Underlying().(*types.Struct).Field(at)
		if field.Id() != path[i].Id() {
			return false
		}
		owner = field.Type()
	}
	return true
}

// isCgo says whether cgo made the name up. Only files that import "C" can mention what it stands for.
func isCgo(o types.Object) bool {
	return strings.HasPrefix(o.Name(), "_Ctype_") || o.Pkg() != nil && o.Pkg().Path() == "C"
}
