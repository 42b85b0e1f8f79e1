package edit

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/studio/scope"
)

// Change is a file before and after an edit. A file that does not exist is nil.
type Change struct {
	Path          string
	Before, After []byte
}

// Tree describes a new definition. Context and Params are types, and may be empty.
type Tree struct {
	Package string `json:"package"`
	Name    string `json:"name"`
	Subtree bool   `json:"subtree"`
	Context string `json:"context"`
	Params  string `json:"params"`
}

// NewTree adds an empty definition after the package's last, or in a new file if it has none. It also returns the
// function's name.
func NewTree(loaded *load.Result, pkg *load.Package, tree Tree) (Change, string, error) {
	change, file, err := homeForTree(pkg)
	if err != nil {
		return change, "", err
	}
	names := scope.NamesIn(loaded, pkg, file, nil)
	function, directive := scope.Lower(tree.Name)+"Tree", "//stgen:tree "+tree.Name
	if tree.Subtree {
		function, directive = scope.Lower(tree.Name), "//stgen:subtree "+tree.Name
	}
	if !token.IsIdentifier(tree.Name) || !names.IsFree(function) || !tree.Subtree && !names.IsFree(tree.Name) {
		return change, "", fmt.Errorf("%q is taken, or is not a Go identifier", tree.Name)
	}
	params, err := tree.signature()
	if err != nil {
		return change, "", err
	}
	p := &patch{source: file.Source, syntax: file.Syntax}
	text := fmt.Sprintf("\n%s\nfunc %s(%s) {\n}\n", directive, function, params)
	if p.lineStart(len(p.source)) < len(p.source) {
		text = "\n" + text
	}
	p.splice(len(p.source), len(p.source), p.fitted(text, ""))
	change.After, err = tidy(p, pkg, names, function)
	return change, function, err
}

func (t Tree) signature() (string, error) {
	if t.Context == "" && t.Params != "" {
		return "", errors.New("parameters come after a context; for none, use struct{}")
	}
	var params []string
	for _, param := range [][2]string{{"self", t.Context}, {"params", t.Params}} {
		if param[1] == "" {
			continue
		}
		if _, err := parseExpression(param[1]); err != nil {
			return "", err
		}
		params = append(params, param[0]+" "+param[1])
	}
	return strings.Join(params, ", "), nil
}

// homeForTree prefers a file that has a tree, since all such files must have the same build constraints.
func homeForTree(pkg *load.Package) (Change, *load.File, error) {
	if directives := slices.Concat(pkg.Directives, pkg.Trees()); len(directives) > 0 {
		file := directives[len(directives)-1].File
		return Change{Path: file.Path, Before: file.Source}, file, nil
	}
	change := Change{Path: filepath.Join(pkg.Dir, "trees.go")}
	if i := slices.IndexFunc(pkg.Files, func(f *load.File) bool { return f.Path == change.Path }); i >= 0 {
		change.Before = pkg.Files[i].Source
		return change, pkg.Files[i], nil
	}
	if _, err := os.Lstat(change.Path); !errors.Is(err, fs.ErrNotExist) {
		return change, nil, errors.New("the first tree would go in trees.go, which exists but is not part of this build")
	}
	source := "package " + pkg.Types.Name() + "\n"
	if !slices.ContainsFunc(pkg.Files, runsStgen) {
		source += "\n//go:generate go tool stgen\n"
	}
	syntax, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ParseComments)
	return change, &load.File{Path: change.Path, Syntax: syntax, Source: []byte(source)}, err
}

func runsStgen(file *load.File) bool {
	return slices.ContainsFunc(file.Syntax.Comments, func(group *ast.CommentGroup) bool {
		return slices.ContainsFunc(group.List, func(c *ast.Comment) bool {
			return strings.HasPrefix(c.Text, "//go:generate ") && strings.Contains(c.Text, "stgen")
		})
	})
}

// Fixes says whether a fix changes nothing but the body of a definition.
func Fixes(d *def.Definition, fix *diag.LocatedFix) bool {
	from, to := int(d.Decl.Body.Pos()-d.File.Syntax.FileStart), int(d.Decl.Body.End()-d.File.Syntax.FileStart)
	return fix != nil && !slices.ContainsFunc(fix.Edits, func(e diag.LocatedEdit) bool {
		return e.Span.File != d.File.Path || e.Span.Start.Offset < from || e.Span.End.Offset > to
	})
}

// Fix returns what the fix of a diagnostic does to a definition's file.
func Fix(d *scope.Definition, fix *diag.LocatedFix) ([]Change, error) {
	p := &patch{source: d.File.Source, syntax: d.File.Syntax}
	for _, e := range fix.Edits {
		p.splice(e.Span.Start.Offset, e.Span.End.Offset, p.fitted(strings.ReplaceAll(e.Text, "\r\n", "\n"), ""))
	}
	after, err := tidy(p, d.Package, d.Names, d.Decl.Name.Name)
	return []Change{{Path: d.File.Path, Before: d.File.Source, After: after}}, err
}
