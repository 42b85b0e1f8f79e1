// Package analyzer offers stgen's checks to any driver of [golang.org/x/tools/go/analysis].
//
// The command stgenvet is that driver for go vet.
package analyzer

import (
	"context"
	"fmt"
	"go/ast"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
)

// Analyzer reports what "stgen -check" would: every error and warning, with its fix, and a generated file that is
// missing, out of date or left over. A diagnostic's Category is its code.
//
// A tree is checked together with the source of what it links to, which no driver provides. So for each package that
// uses stgen, and for no other, Analyzer runs the go command in the package's directory.
var Analyzer = &analysis.Analyzer{
	Name:             "stgen",
	Doc:              "check state tree definitions, and that their generated code is up to date",
	URL:              "https://pkg.go.dev/github.com/stgen/stgen/analyzer",
	RunDespiteErrors: true, // stale output is a common cause of them
	Run:              run,
}

func run(pass *analysis.Pass) (any, error) {
	files := sourceFiles(pass)
	if !usesStgen(pass, files) {
		return nil, nil
	}
	checked, err := compile.Analyze(context.Background(), configFor(pass, files))
	if err == nil && len(pass.TypeErrors) == 0 {
		err = failedImport(checked)
	}
	if err != nil {
		return nil, fmt.Errorf("%w\nif the driver was given -modfile, -mod or -overlay, put that in GOFLAGS, with an absolute path", err)
	}
	outputs := checked.Generate()
	r := reporter{pass, files}
	for _, d := range checked.Diagnostics() {
		r.report(d)
	}
	for _, output := range outputs {
		if output.Change != compile.Unchanged {
			r.report(checked.StaleAtTree(output))
		}
	}
	return nil, nil
}

// failedImport is for a package that the driver found sound, where that is no mistake in the source.
func failedImport(checked *compile.Analysis) error {
	for _, d := range checked.Diagnostics() {
		if d.Code == diag.ImportFailed {
			return fmt.Errorf("the go command does not see what the driver saw: %s", d.Message)
		}
	}
	return nil
}

// usesStgen leaves a package of external tests to the pass over the package that it tests.
func usesStgen(pass *analysis.Pass, files sources) bool {
	if !slices.ContainsFunc(files.paths(), func(path string) bool { return !strings.HasSuffix(path, "_test.go") }) {
		return false
	}
	return slices.ContainsFunc(pass.Files, func(file *ast.File) bool {
		return filepath.Base(pass.Fset.File(file.FileStart).Name()) == load.OutputName ||
			slices.ContainsFunc(file.Imports, importsAnnotations) || slices.ContainsFunc(file.Comments, mayBeDirective)
	})
}

func importsAnnotations(spec *ast.ImportSpec) bool {
	path, _ := strconv.Unquote(spec.Path.Value) // "" for a syntax error
	return path == def.AnnotationsPath
}

func mayBeDirective(group *ast.CommentGroup) bool {
	return slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return load.MayHaveDirectives([]byte(c.Text)) })
}

// configFor loads the files as the driver saw them, since an editor's may not have been saved.
func configFor(pass *analysis.Pass, files sources) compile.Config {
	paths := files.paths()
	config := compile.Config{
		Dir:     filepath.Dir(paths[0]),
		Tags:    load.InferTags(paths, pass.IgnoredFiles),
		Overlay: map[string][]byte{},
	}
	for path, file := range files {
		if file == nil || pass.ReadFile == nil {
			continue
		}
		if content, err := pass.ReadFile(path); err == nil {
			config.Overlay[path] = content
		}
	}
	return config
}
