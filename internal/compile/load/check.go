package load

import (
	"errors"
	"go/ast"
	"go/types"
	"strings"

	"github.com/stgen/stgen/internal/compile/diag"
)

// check gives a parsed package its types.
func (l *loader) check(u *unit) {
	p := u.pkg
	if p.Types != nil {
		return
	}
	u.checking = true
	defer func() { u.checking = false }()
	p.Info = &types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
		Instances:  map[*ast.Ident]types.Instance{},
		Implicits:  map[ast.Node]types.Object{},
		Scopes:     map[ast.Node]*types.Scope{},
	}
	imports := l.importerFor(u)
	var faults []types.Error
	p.Types, faults = l.typeCheck(u, imports, l.stubsFor(p), p.Info)
	for _, group := range groupErrors(faults) {
		p.noteTypeError(group)
	}
	if !p.Unreadable {
		p.reportImports(imports.failed)
	}
}

// typeCheck checks the user's files together with generated ones. Those come last, so that a clash between the two
// is found at the generated declaration.
func (l *loader) typeCheck(u *unit, imports *importer, generated []*ast.File, info *types.Info) (*types.Package, []types.Error) {
	var faults []types.Error
	config := &types.Config{
		Importer:         imports,
		Sizes:            u.listed.TypesSizes,
		FakeImportC:      imports.c == nil,
		IgnoreFuncBodies: !u.concernsStgen(),
		Error: func(err error) {
			if fault, ok := errors.AsType[types.Error](err); ok && !isCgoArtefact(fault) {
				faults = append(faults, fault)
			}
		},
	}
	if m := u.listed.Module; m != nil && m.GoVersion != "" {
		config.GoVersion = "go" + m.GoVersion
	}
	var files []*ast.File
	for _, f := range u.files {
		files = append(files, f.Syntax)
	}
	checked := types.NewPackage(u.path(), u.pkg.name())
	_ = types.NewChecker(config, l.fset, checked, info).Files(append(files, generated...)) // config.Error has them all
	return checked, faults
}

// groupErrors joins each error to those that continue it, such as "other declaration of x".
func groupErrors(faults []types.Error) [][]types.Error {
	var groups [][]types.Error
	for _, fault := range faults {
		if last := len(groups) - 1; last >= 0 && strings.HasPrefix(fault.Msg, "\t") {
			groups[last] = append(groups[last], fault)
		} else {
			groups = append(groups, []types.Error{fault})
		}
	}
	return groups
}

// noteTypeError keeps an error unless it is in a stub. Those show again when the real output is checked.
func (p *Package) noteTypeError(group []types.Error) {
	if p.FileOf(group[0].Pos) != nil {
		p.TypeErrors = append(p.TypeErrors, group[0])
	}
}

// reportImports reports what the type checker passes over in silence: a definition's use of a package that could
// not be imported, and of C.
func (p *Package) reportImports(failed map[string]error) {
	reported := map[*ast.ImportSpec]bool{}
	for _, d := range p.Directives {
		for _, spec := range d.File.Syntax.Imports {
			path := importPath(spec)
			if path != "C" && failed[path] == nil {
				continue
			}
			use := p.useOf(spec, d.Decl)
			switch {
			case use != nil && path == "C":
				p.Diagnostics.Errorf(diag.CgoInDefinition, use,
					"a definition cannot mention C, which generated code cannot import; use a Go function or constant that does")
				p.Unreadable = true
			case use != nil && !reported[spec]:
				p.Diagnostics.Errorf(diag.ImportFailed, spec.Path, "cannot import %s: %v", path, failed[path])
				p.Unreadable, reported[spec] = true, true
			}
		}
	}
}

// useOf returns a place where decl uses an import, or nil. Any name might come from a dot import.
func (p *Package) useOf(spec *ast.ImportSpec, decl *ast.FuncDecl) ast.Node {
	if spec.Name != nil && spec.Name.Name == "." {
		return decl.Name
	}
	imported := p.Info.PkgNameOf(spec)
	for n := range ast.Preorder(decl) {
		if id, ok := n.(*ast.Ident); ok && imported != nil && p.Info.Uses[id] == imported {
			return id
		}
	}
	return nil
}
