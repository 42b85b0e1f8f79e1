package load

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path/filepath"

	"github.com/stgen/stgen/internal/compile/diag"
)

const parseMode = parser.ParseComments | parser.SkipObjectResolution

// span is a stretch of source that is no node.
type span struct{ from, to token.Pos }

func (s span) Pos() token.Pos { return s.from }
func (s span) End() token.Pos { return s.to }

// parse gives u a Package that has everything but types.
func (l *loader) parse(u *unit) error {
	if err := l.read(u); err != nil {
		return err
	}
	p := &Package{Dir: u.listed.Dir, Fset: l.fset, Files: u.files, Output: u.output, Elsewhere: map[string]token.Pos{}}
	p.Declared = map[string]bool{}
	u.pkg = p
	for _, f := range p.Files {
		if faults := l.parseFile(f); len(faults) > 0 && (u.hasDirectives || u.output.State == Ours) {
			p.reportSyntax(f, faults[0])
		}
	}
	if !u.hasDirectives {
		return nil
	}
	p.requireOneName()
	for _, f := range u.others {
		_ = l.parseFile(f) // its names are wanted, and its faults are not stgen's business
	}
	p.readDirectives(u.others)
	built := p.agreeOnConstraint()
	p.noteNamesElsewhere(u.others, built)
	if trees := p.Trees(); len(trees) > 0 && p.Output.State == Foreign {
		p.Diagnostics.Errorf(diag.ForeignOutput, trees[0].Comment,
			"%s was not written by stgen, and will not be overwritten; rename it", OutputName)
	}
	return nil
}

// parseFile sets f.Syntax, to as much as can be made out if there are errors.
func (l *loader) parseFile(f *File) scanner.ErrorList {
	var err error
	f.Syntax, err = parser.ParseFile(l.fset, f.Path, f.Source, parseMode)
	l.contents[l.fset.File(f.Syntax.FileStart)] = f.Source
	faults, _ := errors.AsType[scanner.ErrorList](err)
	return faults
}

// reportSyntax reports a file's first syntax error: later ones mostly follow from it.
func (p *Package) reportSyntax(f *File, fault *scanner.Error) {
	pos := f.Syntax.FileStart + token.Pos(fault.Pos.Offset)
	p.Diagnostics.Errorf(diag.GoSyntax, span{pos, pos}, "syntax error: %s", fault.Msg)
	p.Unreadable, f.broken = true, true
}

// requireOneName reports a file of another package, which the type checker would pass over.
func (p *Package) requireOneName() {
	if p.Unreadable {
		return
	}
	for _, f := range p.Files {
		if f.Syntax.Name.Name != p.name() {
			p.Diagnostics.Errorf(diag.GoSyntax, f.Syntax.Name, "this file is in package %s, but %s is in package %s",
				f.Syntax.Name.Name, filepath.Base(p.Files[0].Path), p.name())
			p.Unreadable, f.broken = true, true
		}
	}
}

// name is the package's name by the user's own files: a stale generated file may give the go command another.
func (p *Package) name() string {
	for _, f := range p.Files {
		if f.Syntax.Name.Name != "" {
			return f.Syntax.Name.Name
		}
	}
	return "_"
}

// noteNamesElsewhere fills Elsewhere. A file that is never built together with the generated one takes no names
// from it: it may well be the stand-in for other builds.
func (p *Package) noteNamesElsewhere(others []*File, built condition) {
	for _, f := range p.Files {
		p.noteImportNames(f.Syntax)
	}
	for _, f := range others {
		if f.Syntax.Name.Name != p.name() || !built.canHoldWith(conditionOf(f)) {
			continue
		}
		p.noteImportNames(f.Syntax)
		for _, name := range declaredNames(f.Syntax) {
			p.noteElsewhere(name)
			p.Declared[name.Name] = true
		}
	}
}

func (p *Package) noteImportNames(file *ast.File) {
	for _, spec := range file.Imports {
		name := spec.Name
		if name == nil {
			name = &ast.Ident{NamePos: spec.Pos(), Name: assumedName(importPath(spec))}
		}
		p.noteElsewhere(name)
	}
}

func (p *Package) noteElsewhere(name *ast.Ident) {
	if _, known := p.Elsewhere[name.Name]; !known && name.Name != "_" && name.Name != "." {
		p.Elsewhere[name.Name] = name.Pos()
	}
}

// declaredNames returns the names that a file declares at package level.
func declaredNames(file *ast.File) []*ast.Ident {
	var names []*ast.Ident
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				names = append(names, decl.Name)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, spec.Name)
				case *ast.ValueSpec:
					names = append(names, spec.Names...)
				}
			}
		}
	}
	return names
}
