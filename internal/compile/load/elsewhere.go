package load

import (
	"go/ast"
	"path"
	"slices"
	"strconv"
	"strings"
)

// noteNamesElsewhere fills Elsewhere. A file that is never built together with the generated one takes no names
// from it: it may well be the stand-in for other builds.
func (p *Package) noteNamesElsewhere(others []*File, built condition) {
	for _, f := range p.Files {
		p.noteImportNames(f.Syntax)
		p.noteMethods(f.Syntax)
	}
	for _, f := range others {
		if f.Syntax.Name.Name != p.name() || !built.canHoldWith(conditionOf(f)) {
			continue
		}
		p.noteImportNames(f.Syntax)
		p.noteMethods(f.Syntax)
		for _, name := range declaredNames(f.Syntax) {
			p.noteElsewhere(name)
			p.Declared[name.Name] = true
		}
	}
}

// Shadows says whether the package, in this build or in another, gives one of Go's own names another meaning.
func (p *Package) Shadows(name string) bool {
	return p.Types.Scope().Lookup(name) != nil || p.Declared[name]
}

// HasMethod says whether the package, in this build or in another, gives the type a method of that name.
func (p *Package) HasMethod(owner, name string) bool {
	return slices.ContainsFunc(p.methods, func(m *ast.FuncDecl) bool { return memberOf(m) == member{owner, name} })
}

func (p *Package) noteMethods(file *ast.File) {
	for _, decl := range file.Decls {
		if method, ok := decl.(*ast.FuncDecl); ok && method.Recv != nil {
			p.methods = append(p.methods, method)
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

// assumedName is the name that a package most likely has, going by its import path.
func assumedName(importPath string) string {
	name := path.Base(importPath)
	if _, err := strconv.Atoi(strings.TrimPrefix(name, "v")); err == nil {
		name = path.Base(path.Dir(importPath))
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "go-"), ".")
	return name
}
