package emit

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/reach"
)

// errorsMethod declares Errors, if the tree's definitions mention any. Snapshots keep the names.
func (t *tree) errorsMethod() []jen.Code {
	entries, taken := jen.Dict{}, map[string]bool{}
	for _, o := range t.mentionedErrors() {
		name := o.Name()
		if o.Pkg().Path() != t.pkg.Types.Path() {
			name = o.Pkg().Name() + "." + name
		}
		if taken[name] {
			name = o.Pkg().Path() + "." + o.Name()
		}
		entries[jen.Lit(name)], taken[name] = jen.Id(t.object(o)), true
	}
	if len(entries) == 0 {
		return nil
	}
	result := jen.Map(jen.Id(t.builtin("string"))).Id(t.builtin("error"))
	return []jen.Code{t.method("Errors", "names the errors that keep their identity in snapshots.",
		jen.Params().Add(result), jen.Return(jen.Add(result).Values(entries)))}
}

// mentionedErrors lists the package-level variables and constants that are errors, but for those that snapshots know.
func (t *tree) mentionedErrors() (found []types.Object) {
	seen := map[*def.Definition]bool{}
	for _, s := range t.program.States {
		d := s.Scope.Def
		if seen[d] {
			continue
		}
		seen[d] = true
		for _, e := range d.Expressions {
			for n := range ast.Preorder(e) {
				name, _ := n.(*ast.Ident)
				if o := d.Package.Info.Uses[name]; t.isOwnError(o) && !slices.Contains(found, o) {
					found = append(found, o)
				}
			}
		}
	}
	return found
}

var errorInterface = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)

func (f *file) isOwnError(o types.Object) bool {
	switch o.(type) {
	case *types.Var, *types.Const:
		return reach.IsPackageLevel(o) && types.Implements(o.Type(), errorInterface) &&
			(o.Exported() || !f.isImported(o)) && o.Pkg().Path() != def.RuntimePath && o.Pkg().Path() != "context"
	}
	return false
}
