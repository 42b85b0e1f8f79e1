package load

import (
	"errors"
	"go/parser"
	"go/scanner"
	"go/token"
	"path/filepath"

	"github.com/stgen/stgen/internal/compile/diag"
)

const parseMode = parser.ParseComments | parser.SkipObjectResolution

// parse gives u a Package that has everything but types.
func (l *loader) parse(u *unit) error {
	if err := l.read(u); err != nil {
		return err
	}
	p := &Package{
		Dir: u.listed.Dir, Fset: l.fset, Files: u.files, Output: u.output, others: u.others,
		Elsewhere: map[string]token.Pos{}, Declared: map[string]bool{},
	}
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
	p.Diagnostics.Errorf(diag.GoSyntax, diag.Between(pos, pos), "syntax error: %s", fault.Msg)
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
