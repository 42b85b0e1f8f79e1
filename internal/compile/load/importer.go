package load

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"strconv"
	"strings"

	"golang.org/x/tools/go/gcexportdata"
)

// importer resolves the imports of one package.
type importer struct {
	loader *loader
	from   *unit
	c      *types.Package // what "C" stands for; nil if that is not known
	failed map[string]error
}

func (l *loader) importerFor(u *unit) *importer {
	i := &importer{loader: l, from: u, failed: map[string]error{}}
	i.c = l.cgoPackage(u, i)
	return i
}

// Import finds any package that was listed, since generated code may import one that the user's code does not.
func (i *importer) Import(path string) (*types.Package, error) {
	if path == "C" {
		return i.c, nil
	}
	resolved := path
	if listed := i.from.listed.Imports[path]; listed != nil {
		resolved = listed.PkgPath // the standard library's vendored packages differ
	}
	cycles := i.from.cycles
	imported, err := i.loader.importPath(resolved)
	if err != nil {
		i.failed[path] = err
	} else if i.from.cycles > cycles {
		i.failed[path] = errors.New("it imports this package in turn")
	}
	return imported, err
}

func (l *loader) importPath(path string) (*types.Package, error) {
	u := l.units[path]
	if path == "unsafe" {
		return types.Unsafe, nil
	} else if u == nil {
		return nil, errors.New("the go command did not list it")
	}
	// go/packages drops some import to break a cycle, though the cycle may exist only in stale output.
	if err := l.prepare(u); err != nil {
		return nil, err
	}
	switch {
	case u.checking:
		u.cycles++
		return nil, errors.New("import cycle not allowed")
	case u.origin == fromSource && u.pkg != nil:
		l.check(u)
		return u.pkg.Types, nil
	case l.exported[path] != nil && l.exported[path].Complete():
		return l.exported[path], nil
	case u.listed.ExportFile != "":
		return l.readExport(u)
	case len(u.listed.Errors) > 0:
		return nil, errors.New(strings.Join(strings.Fields(u.listed.Errors[0].Msg), " "))
	}
	return nil, errors.New("it does not compile")
}

func (l *loader) readExport(u *unit) (*types.Package, error) {
	file, err := os.Open(u.listed.ExportFile)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var imported *types.Package
	data, err := gcexportdata.NewReader(file) //nolint:staticcheck // Go 1.27 and older list archives, which need it
	if err == nil {
		imported, err = gcexportdata.Read(data, l.fset, l.exported, u.path())
	}
	if err != nil {
		return nil, fmt.Errorf("stgen cannot read what this Go compiled (%w); update stgen, and run it as go tool stgen", err)
	}
	return imported, nil
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // "" for a syntax error
	return path
}
