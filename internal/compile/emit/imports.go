package emit

import (
	"fmt"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/reach"
)

// imported is how the file imports a package. That is decided here and not by jennifer, which cannot see into
// carried expressions or avoid the user's names.
type imported struct {
	as      string
	aliased bool
}

// importName imports a package whose own name is given, and returns what the file calls it.
func (f *file) importName(importPath, name string) string {
	if _, known := f.imports[importPath]; !known {
		as := f.names.freshExcept(func(name string) bool { return f.locals[name] }, name)
		f.imports[importPath] = imported{as: as, aliased: as != name || as != path.Base(importPath)}
	}
	return f.imports[importPath].as
}

func (f *file) qualifier(p *types.Package) string {
	if p.Path() == f.pkg.Types.Path() {
		return ""
	}
	return f.importName(p.Path(), p.Name())
}

// object spells a package-level or predeclared name.
func (f *file) object(o types.Object) string {
	if o.Pkg() == nil || f.qualifier(o.Pkg()) == "" {
		return o.Name()
	}
	return f.qualifier(o.Pkg()) + "." + o.Name()
}

func (f *file) abi(name string) string { return f.importName(reach.ABIPath, "abi") + "." + name }
func (f *file) runtime(name string) string {
	return f.importName(def.RuntimePath, "runtime") + "." + name
}
func (f *file) time(name string) string { return f.importName("time", "time") + "." + name }

// builtin spells one of Go's own names, which the package may have given another meaning.
func (f *file) builtin(name string) string {
	if f.pkg.Shadows(name) {
		return f.abi(load.Raise(name))
	}
	return name
}

// typeName spells a type. The checks have refused every type that a definition needs and this package cannot name.
func (f *file) typeName(t types.Type) string {
	written, ok := reach.Type(f.pkg.Types, t)
	if !ok {
		panic(fmt.Sprintf("the type %s cannot be named in package %s", t, f.pkg.Types.Name()))
	}
	return types.TypeString(written, f.qualifier)
}

// typeCode is typeName as code.
func (f *file) typeCode(t types.Type) *jen.Statement { return jen.Id(f.typeName(t)) }

// convert converts a value to a named or basic type, or to a pointer.
func (f *file) convert(t types.Type, value jen.Code) *jen.Statement {
	if _, isPointer := t.(*types.Pointer); isPointer {
		return jen.Parens(f.typeCode(t)).Call(value)
	}
	return f.typeCode(t).Call(value)
}

// field selects along a path of fields from a value of type owner.
func (f *file) field(value jen.Code, owner types.Type, path []*types.Var) *jen.Statement {
	names, ok := reach.Field(f.pkg.Types, owner, path)
	if !ok {
		panic(fmt.Sprintf("the field %s of %s cannot be named in package %s", path[len(path)-1].Name(), owner, f.pkg.Types.Name()))
	}
	return dots(value, names)
}

func dots(value jen.Code, names []string) *jen.Statement {
	selected := jen.Add(value)
	for _, name := range names {
		selected.Dot(name)
	}
	return selected
}

// importBlock lists the standard library first, as goimports does.
func (f *file) importBlock() jen.Code {
	var standard, others []jen.Code
	for _, importPath := range slices.Sorted(maps.Keys(f.imports)) {
		spec := jen.Lit(importPath)
		if in := f.imports[importPath]; in.aliased {
			spec = jen.Id(in.as).Add(spec)
		}
		if first, _, _ := strings.Cut(importPath, "/"); strings.Contains(first, ".") {
			others = append(others, spec)
		} else {
			standard = append(standard, spec)
		}
	}
	return jen.Id("import").Defs(slices.Concat(standard, []jen.Code{jen.Empty()}, others)...)
}
