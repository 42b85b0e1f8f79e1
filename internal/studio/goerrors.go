package studio

import (
	"context"
	"go/ast"
	"slices"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/compile/diag"
)

// goErrors returns the errors of the user's other code, which stop go build but not stgen.
func goErrors(ctx context.Context, a *compile.Analysis, config compile.Config) ([]diag.Located, error) {
	constants := map[*ast.FuncDecl][]string{}
	var faulty []ast.Node // of which stgen has said enough
	for _, result := range a.Packages {
		for _, tree := range result.Trees {
			for _, s := range tree.States {
				constants[tree.Def.Decl] = append(constants[tree.Def.Decl], s.Const)
			}
		}
		for _, d := range result.Package.Directives {
			if !a.Sound(result) {
				faulty = append(faulty, d.Decl)
			}
		}
	}
	found, err := a.Loaded.GoErrors(ctx, config, constants)
	reported := a.Diagnostics()
	var added []diag.Located
	for _, d := range found {
		located := d.Locate(a.Loaded.Fset, nil)
		sameLine := func(other diag.Located) bool {
			return other.IsError() && other.Span.File == located.Span.File && other.Span.Start.Line == located.Span.Start.Line
		}
		inside := func(n ast.Node) bool { return n.Pos() <= d.Pos && d.Pos < n.End() }
		if !slices.ContainsFunc(reported, sameLine) && !slices.ContainsFunc(faulty, inside) {
			added = append(added, located)
		}
	}
	return added, err
}
