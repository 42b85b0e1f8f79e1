// Package emit writes the generated file of a package from the programs of its trees.
package emit

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/plan"
)

// file is what the trees of one generated file share.
type file struct {
	pkg     *load.Package
	names   *namespace          // the user's names and the file's own, which every local avoids
	locals  map[string]bool     // every local so far, which later names must avoid in turn
	imports map[string]imported // by path
	self    string              // every method's receiver

	constants     map[*types.Const]string
	lengths       map[identity]string // the constants that hold the lengths of arrays, by their code
	constantDecls []jen.Code
}

// File returns the formatted output for a package. The constraint is a //go:build expression, or "".
func File(pkg *load.Package, constraint string, programs []*plan.Program) ([]byte, error) {
	f := &file{pkg: pkg, locals: map[string]bool{}, imports: map[string]imported{}, constants: map[*types.Const]string{}}
	f.reserveNames(programs)
	var trees []jen.Code
	for _, p := range programs {
		trees = append(trees, newTree(f, p).declarations()...)
	}
	version := jen.Comment("This fails to compile if the runtime is older than the stgen that wrote this file.").Line().
		Const().Id("_").Op("=").Id(f.abi("Version2OrElseUpgradeStgen"))

	out := jen.NewFile(pkg.Types.Name())
	out.HeaderComment(load.Header)
	if constraint != "" {
		out.HeaderComment("//go:build " + constraint)
	}
	for _, declaration := range slices.Concat([]jen.Code{f.importBlock(), version}, trees, f.constantDecls) {
		out.Add(declaration).Line()
	}
	var formatted bytes.Buffer
	if err := out.Render(&formatted); err != nil {
		return nil, fmt.Errorf("the output does not parse: %.300s", err.Error())
	}
	return formatted.Bytes(), nil
}

// reserveNames notes every name that the file must not declare: the user's, and those that the contract fixes.
func (f *file) reserveNames(programs []*plan.Program) {
	f.names = &namespace{taken: map[string]bool{}}
	f.names.reserve(f.pkg.Types.Scope().Names()...)
	f.names.reserve(types.Universe.Names()...)
	f.names.reserve(slices.Collect(maps.Keys(f.pkg.Declared))...)
	f.names.reserve("init", "main")
	seen := map[*def.Definition]bool{}
	for _, p := range programs {
		for _, s := range p.States {
			f.names.reserve(s.Const)
			if d := s.Scope.Def; !seen[d] {
				seen[d] = true
				f.reserveLiteralLocals(d)
			}
		}
	}
	f.self = f.names.fresh("t", "tree", "self")
}

// reserveLiteralLocals keeps what function literals declare from hiding the names that are spliced into them.
func (f *file) reserveLiteralLocals(d *def.Definition) {
	info := d.Package.Info
	for _, e := range d.Expressions {
		for n := range ast.Preorder(e) {
			name, ok := n.(*ast.Ident)
			if !ok {
				continue
			}
			// The name in a type switch defines no object, but has an entry.
			if _, defines := info.Defs[name]; defines {
				f.names.reserve(name.Name)
			}
		}
	}
}
