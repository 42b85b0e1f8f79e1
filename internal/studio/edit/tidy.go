package edit

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"

	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/studio/scope"
)

// tidy applies a patch, and then does what Go asks in return: it adds and removes imports, and sees that each variable
// of the function is used. It leaves alone whatever was wrong before.
func tidy(first *patch, pkg *load.Package, names *scope.Names, function string) ([]byte, error) {
	source, err := first.result()
	if err != nil || bytes.Equal(source, first.source) {
		return source, err
	}
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, "", source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, fmt.Errorf("the edit would leave a syntax error, so it was not made: %w", err)
	}
	second := &patch{source: source, syntax: syntax, chosen: first.chosen}
	before, after := usageIn(first.syntax, pkg.Info, function), usageIn(syntax, resolve(fset, syntax, pkg, first.syntax), function)
	second.tidyVariables(before, after)
	if source, err = second.result(); err != nil {
		return nil, err
	}
	if source, err = tidyImports(source, before, after, names); err != nil {
		return nil, err
	}
	return formatNewLines(first.source, source), nil
}

// resolve finds what the names of a file refer to, once it has replaced the old one. Generated names stay unknown.
func resolve(fset *token.FileSet, syntax *ast.File, pkg *load.Package, old *ast.File) *types.Info {
	files := []*ast.File{syntax}
	for _, f := range pkg.Files {
		if f.Syntax != old {
			files = append(files, declarationsOf(fset, f))
		}
	}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{}}
	config := types.Config{Importer: knownImports{pkg.Types}, Error: func(error) {}, FakeImportC: true}
	checked, _ := config.Check(pkg.Types.Path(), fset, files, info) // errors are expected
	resolveSkipped(syntax, checked.Scope(), info)
	return info
}

// declarationsOf parses a file again, and leaves out the bodies of its functions.
func declarationsOf(fset *token.FileSet, f *load.File) *ast.File {
	syntax, _ := parser.ParseFile(fset, f.Path, f.Source, parser.SkipObjectResolution) // as much as can be made out
	for _, decl := range syntax.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok {
			function.Body = nil
		}
	}
	return syntax
}

// resolveSkipped looks up the names that go/types passes over beside an unknown one, as in NewGuard().Context.(time.Time).
func resolveSkipped(syntax *ast.File, declared *types.Scope, info *types.Info) {
	selected, keys := map[ast.Node]bool{}, map[ast.Node]bool{}
	for n := range ast.Preorder(syntax) {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			selected[n.Sel] = true
		case *ast.KeyValueExpr:
			keys[n.Key] = true
		case *ast.Ident:
			_, declares := info.Defs[n]
			around := declared.Innermost(n.Pos())
			if declares || info.Uses[n] != nil || selected[n] || around == nil {
				continue
			}
			// A key with the name of a local variable is more likely a field.
			_, o := around.LookupParent(n.Name, n.Pos())
			if v, _ := o.(*types.Var); o != nil && (v == nil || v.Kind() == types.PackageVar || !keys[n]) {
				info.Uses[n] = o
			}
		}
	}
}

type knownImports struct{ of *types.Package }

func (k knownImports) Import(importPath string) (*types.Package, error) {
	if i := slices.IndexFunc(k.of.Imports(), func(p *types.Package) bool { return p.Path() == importPath }); i >= 0 {
		return k.of.Imports()[i], nil
	}
	return types.NewPackage(importPath, path.Base(importPath)), nil
}

// formatNewLines has gofmt lay out the lines that an edit wrote, if the file was formatted. No other line changes.
func formatNewLines(before, after []byte) []byte {
	plain := bytes.ReplaceAll(before, []byte("\r\n"), []byte("\n"))
	if formatted, err := format.Source(plain); err != nil || !bytes.Equal(formatted, plain) {
		return after
	}
	formatted, err := format.Source(after)
	wanted, got := bytes.Split(formatted, []byte("\n")), bytes.Split(after, []byte("\n"))
	if err != nil || len(wanted) != len(got) {
		return after
	}
	old := map[string]bool{}
	for line := range bytes.Lines(before) {
		old[string(bytes.TrimSpace(line))] = true
	}
	for i, line := range got {
		// gofmt sorts imports, so a line may stand elsewhere in its result.
		if !old[string(bytes.TrimSpace(line))] && sameTokens(line, wanted[i]) {
			got[i] = slices.Concat(wanted[i], line[len(bytes.TrimSuffix(line, []byte("\r"))):])
		}
	}
	return bytes.Join(got, []byte("\n"))
}

func sameTokens(a, b []byte) bool {
	squeezed := func(line []byte) []byte {
		return slices.DeleteFunc(slices.Clone(line), func(c byte) bool { return bytes.IndexByte([]byte(" \t\r()"), c) >= 0 })
	}
	return bytes.Equal(squeezed(a), squeezed(b))
}
