// Package load turns package patterns into typed syntax, whatever state their generated files are in.
package load

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/stgen/stgen/internal/compile/diag"
)

// Package is a package checked from source, with a stub in place of its generated file.
// All packages of one load share a FileSet and one identity for each type and object.
type Package struct {
	Dir        string
	Fset       *token.FileSet
	Types      *types.Package
	Info       *types.Info   // Types, Defs, Uses, Selections, Instances, Implicits and Scopes
	Files      []*File       // sorted by name; without the generated file and the stub
	Directives []Directive   // the well-formed ones, in file order
	TypeErrors []types.Error // without those that only continue one, such as "other declaration of x"

	// Elsewhere holds the package-level names declared by in-package test files and by files that this build
	// leaves out, and the names that any file of the package gives to its imports. Generated code avoids them.
	Elsewhere map[string]token.Pos
	Declared  map[string]bool // those of Elsewhere that are not merely the names of imports
	others    []*File         // test files, and those that this build leaves out; they may not have been parsed
	methods   []*ast.FuncDecl // of Files, and of the files that Elsewhere covers

	// Diagnostics holds the package's syntax errors and the mistakes in its directives and build constraints.
	Diagnostics diag.List

	// Refused holds the functions whose directives have mistakes. A call of one needs no second error.
	Refused []*ast.FuncDecl

	// Unreadable says that a syntax error or a failed import hides part of the package's definitions, so that
	// anything more said about them would be noise.
	Unreadable bool

	Output Output
}

// File is a parsed source file. Offsets of its token.File index Source.
type File struct {
	Path   string
	Syntax *ast.File
	Source []byte

	broken bool // it has a syntax error, or names another package
}

// DirectiveKind says what a //stgen: comment declares.
type DirectiveKind uint8

// The kinds of directive.
const (
	Tree DirectiveKind = iota + 1
	Subtree
	Schema
)

// Directive is a //stgen: comment and the function that it stands on.
type Directive struct {
	Kind    DirectiveKind
	Name    string // of the tree or subtree, with the default applied
	Comment *ast.Comment
	Decl    *ast.FuncDecl
	File    *File
}

// Sources finds the source behind objects of the loaded packages and of their dependencies.
type Sources interface {
	// Package returns p with its syntax. It is never nil for a package that has directives, and may be for others.
	Package(p *types.Package) *Package

	// Declaration finds the source of a struct field, a method or a package-level object, reading its package on
	// demand. It returns the identifier that declares the object, and the package that holds it. Unless Package
	// knows that package, its types are private copies: good for evaluating constants, not for comparing.
	Declaration(object types.Object) (*Package, *ast.Ident)

	// IsGenerated says whether the object comes from a stub or from a generated file. A stub has a variable in place
	// of each state constant that the source mentions.
	IsGenerated(object types.Object) bool
}

// FileOf returns the file that holds pos, or nil.
func (p *Package) FileOf(pos token.Pos) *File {
	for _, f := range p.Files {
		if f.Syntax.FileStart <= pos && pos <= f.Syntax.FileEnd {
			return f
		}
	}
	return nil
}

// Text returns the source of a node as it was written.
func (p *Package) Text(n ast.Node) string {
	f := p.FileOf(n.Pos())
	return string(f.Source[n.Pos()-f.Syntax.FileStart : n.End()-f.Syntax.FileStart])
}

// Trees returns the directives that declare trees.
func (p *Package) Trees() []Directive {
	var trees []Directive
	for _, d := range p.Directives {
		if d.Kind == Tree {
			trees = append(trees, d)
		}
	}
	return trees
}
