package edit

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/internal/compile/load"
)

// renaming holds the generated constants of one package that an edit gives new names.
type renaming struct {
	pkg   *load.Package
	names map[string]string
	taken map[string]bool // by the states that keep their names
}

// renameConstants notes what the constants of the state, and of all below it, are called once it has a name and a
// parent. It does so for each tree that links the definition too.
func (e *editor) renameConstants(name string, parent *def.State) {
	for _, tree := range e.Trees {
		path := tree.Def.Package.Types.Path()
		if e.renamings[path] == nil {
			e.renamings[path] = &renaming{pkg: tree.Def.Package, names: map[string]string{}, taken: map[string]bool{}}
		}
		r, renamed := e.renamings[path], map[*link.State]string{}
		for _, s := range tree.States {
			if above, follows := renamed[s.Parent]; follows {
				renamed[s] = above + strings.TrimPrefix(s.Const, s.Parent.Const)
			} else if s.Def == s.Scope.Def.Counterpart(e.state) {
				renamed[s] = tree.ConstBelow(s.Scope.States[s.Scope.Def.Counterpart(parent)], name)
			}
			if to := renamed[s]; to == "" || to == s.Const {
				r.taken[s.Const] = true
			} else {
				r.names[s.Const] = to
			}
		}
	}
}

// followConstants adds to an edit's changes the renaming of each use of those constants, in the packages named.
func (e *editor) followConstants(changes []Change) ([]Change, error) {
	for importPath, file := range e.Loaded.NamedFiles() {
		i := slices.IndexFunc(changes, func(c Change) bool { return c.Path == file.Path })
		source := file.Source
		if i >= 0 {
			source = changes[i].After
		}
		switch after, err := e.withNewConstants(importPath, source); {
		case err != nil:
			return nil, err
		case i >= 0:
			changes[i].After = after
		case !bytes.Equal(after, source):
			changes = append(changes, Change{Path: file.Path, Before: source, After: after})
		}
	}
	return changes, nil
}

func (e *editor) withNewConstants(importPath string, source []byte) ([]byte, error) {
	for _, r := range e.renamings {
		if !r.mayConcern(source) {
			continue
		}
		fset := token.NewFileSet()
		syntax, _ := parser.ParseFile(fset, "", source, parser.SkipObjectResolution) // as much as can be made out
		p := &patch{source: source, syntax: syntax}
		for _, use := range usesOf(r.pkg.Types, importPath, fset, syntax) {
			switch to := r.names[use.Name]; {
			case to == "" || r.isTaken(use.Name):
			case r.isTaken(to):
				return nil, fmt.Errorf("your code uses %s, which would become %s, and that name is taken", use.Name, to)
			default:
				p.replace(use, to)
			}
		}
		after, err := p.result()
		if err != nil {
			return nil, err
		}
		source = formatNewLines(source, after)
	}
	return source, nil
}

func (r *renaming) mayConcern(source []byte) bool {
	return len(r.names) > 0 && slices.ContainsFunc(r.pkg.Trees(), func(tree load.Directive) bool {
		return bytes.Contains(source, []byte(tree.StateType()))
	})
}

func (r *renaming) isTaken(name string) bool {
	o := r.pkg.Types.Scope().Lookup(name)
	return r.taken[name] || r.pkg.Declared[name] || o != nil && r.pkg.FileOf(o.Pos()) != nil
}

// usesOf returns the names by which a file, in the directory of importPath, may refer to what a package declares.
// It checks the file by itself, since tests and the files of other builds are not loaded.
func usesOf(pkg *types.Package, importPath string, fset *token.FileSet, syntax *ast.File) []*ast.Ident {
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: knownImports{types.NewPackage("", "")}, Error: func(error) {}}
	_, _ = config.Check(importPath, fset, []*ast.File{syntax}, info) // errors are expected
	qualifier, bare := "", importPath == pkg.Path() && syntax.Name.Name == pkg.Name()
	for _, spec := range syntax.Imports {
		if pathOf(spec) == pkg.Path() {
			if qualifier = pkg.Name(); spec.Name != nil {
				qualifier = spec.Name.Name
			}
		}
	}
	var found []*ast.Ident
	selected := map[*ast.Ident]bool{}
	for n := range ast.Preorder(syntax) {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			selected[n.Sel] = true
			x, _ := n.X.(*ast.Ident)
			if _, local := info.Uses[x].(*types.Var); x != nil && x.Name == qualifier && !local {
				found = append(found, n.Sel)
			}
		case *ast.Ident:
			if _, declares := info.Defs[n]; (bare || qualifier == ".") && !declares && !selected[n] && info.Uses[n] == nil {
				found = append(found, n)
			}
		}
	}
	return found
}
