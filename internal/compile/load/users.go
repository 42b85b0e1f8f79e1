package load

import (
	"context"
	"go/ast"
	"iter"
	"slices"

	"github.com/stgen/stgen/internal/compile/diag"
)

// This file is about the Go code that uses what is generated, which generating itself has no need to look at.

// NamedFiles yields each Go file of the user's own packages that the patterns name, with its package's import path.
// Tests and the files of other builds are among them, and generated files are not. A file may have no Syntax.
func (r *Result) NamedFiles() iter.Seq2[string, *File] {
	return func(yield func(string, *File) bool) {
		for _, u := range r.named {
			for _, f := range slices.Concat(u.files, u.others) {
				if !u.output.ReadOnly && !yield(u.path(), f) {
					return
				}
			}
		}
	}
}

// GoErrors returns what the Go compiler would say, after generating, of Packages and of the packages named that import
// one with trees. It leaves out tests. The constants of each tree's states are given, in order.
func (r *Result) GoErrors(ctx context.Context, config Config, constants map[*ast.FuncDecl][]string) (diag.List, error) {
	l := r.loader.unchecked()
	l.constants = constants
	var wanted, importers []*unit
	for _, original := range r.named {
		u := l.units[original.path()]
		if !u.concernsStgen() && l.importsTrees(u) {
			u.usesTrees, importers = true, append(importers, u)
		}
		if u.concernsStgen() && u.editable() {
			wanted = append(wanted, u)
		}
	}
	if config.OnlyDependencies && len(importers) > 0 {
		if err := l.compileDependencies(ctx, config, wanted, nil); err != nil {
			return nil, err
		}
	}
	var found diag.List
	for _, u := range wanted {
		u.origin = fromSource
		if err := l.prepare(u); err != nil {
			return nil, err
		}
		found = append(found, l.goErrors(u)...)
	}
	return found, nil
}

// unchecked returns a loader that has the same files, and has yet to give any of them types.
func (l *loader) unchecked() *loader {
	fresh := *l
	fresh.units = make(map[string]*unit, len(l.units))
	for path, u := range l.units {
		copied := new(*u)
		if u.pkg != nil {
			copied.pkg = new(*u.pkg)
			copied.pkg.Types, copied.pkg.TypeErrors, copied.pkg.Diagnostics = nil, nil, nil
		}
		fresh.units[path] = copied
	}
	return &fresh
}

func (l *loader) importsTrees(u *unit) bool {
	for _, listed := range u.listed.Imports {
		if p := l.units[listed.PkgPath].pkg; p != nil && len(p.Trees()) > 0 {
			return true
		}
	}
	return false
}

// goErrors says nothing of types while there is a syntax error, as the Go compiler does not.
func (l *loader) goErrors(u *unit) diag.List {
	p := u.pkg
	if p == nil || p.Unreadable {
		return nil
	}
	if !u.hasDirectives {
		for _, f := range p.Files {
			copied := *f
			if faults := l.parseFile(&copied); len(faults) > 0 {
				p.reportSyntax(&copied, faults[0])
				return p.Diagnostics
			}
		}
	}
	l.check(u)
	var found diag.List
	for _, fault := range p.TypeErrors {
		found.Errorf(diag.TypeError, diag.Between(fault.Pos, fault.Pos), "%s", fault.Msg)
	}
	return found
}
