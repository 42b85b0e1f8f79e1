package load

import (
	"go/ast"
	"go/types"
	"path/filepath"

	"golang.org/x/tools/go/types/objectpath"

	"github.com/stgen/stgen/internal/compile/reach"
)

func (l *loader) Package(p *types.Package) *Package {
	if u := l.unitOf(p); u != nil && u.origin == fromSource && u.pkg != nil && u.pkg.Types == p {
		return u.pkg
	}
	return nil
}

func (l *loader) unitOf(p *types.Package) *unit {
	if p == nil {
		return nil
	}
	return l.units[p.Path()]
}

func (l *loader) Declaration(object types.Object) (*Package, *ast.Ident) {
	object = uninstantiated(object)
	u := l.unitOf(object.Pkg())
	if u == nil || u.checking || u.pkg == nil && l.parse(u) != nil {
		return nil, nil
	}
	l.check(u)
	if u.declaring == nil {
		u.declaring = map[types.Object]*ast.Ident{}
		for id, declared := range u.pkg.Info.Defs {
			if declared != nil && u.pkg.FileOf(id.Pos()) != nil {
				u.declaring[declared] = id
			}
		}
	}
	if object.Pkg() != u.pkg.Types {
		object = l.counterpart(object, u)
	}
	if id := u.declaring[object]; id != nil {
		return u.pkg, id
	}
	return nil, nil
}

func uninstantiated(object types.Object) types.Object {
	switch object := object.(type) {
	case *types.Var:
		return object.Origin()
	case *types.Func:
		return object.Origin()
	}
	return object
}

// counterpart finds, in the private copy of a package, an object that was read from its export data.
func (l *loader) counterpart(object types.Object, u *unit) types.Object {
	if reach.IsPackageLevel(object) {
		return u.pkg.Types.Scope().Lookup(object.Name())
	}
	if path, err := objectpath.For(object); err == nil {
		if found, err := objectpath.Object(u.pkg.Types, path); err == nil && u.declaring[found] != nil {
			return found
		}
	}
	// After `type A other.B`, the fields of A belong to other but cannot be reached from its scope.
	want := l.fset.Position(object.Pos())
	var first types.Object
	for candidate := range u.declaring {
		if candidate.Name() != object.Name() || first != nil && first.Pos() < candidate.Pos() {
			continue
		}
		if at := l.fset.Position(candidate.Pos()); at.Line == want.Line && filepath.Base(at.Filename) == filepath.Base(want.Filename) {
			first = candidate
		}
	}
	return first
}

// IsGenerated need only know stubs, because a package with a generated file is always checked from source.
func (l *loader) IsGenerated(object types.Object) bool {
	return object != nil && l.stubs[l.fset.File(object.Pos())]
}
