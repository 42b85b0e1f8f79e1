package load

import (
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// origin is where the types of a package come from.
type origin uint8

const (
	fromExport origin = iota
	fromSource
)

// unit is one package that the go command listed, and what has been read of it.
type unit struct {
	listed *packages.Package

	// Set by prepare.
	prepared           bool
	origin             origin
	reachesAnnotations bool

	// Set by read.
	wasRead       bool
	files         []*File // those of this build
	others        []*File // test files, and files that this build leaves out
	hasDirectives bool    // or at least text that looks like one
	output        Output

	usesTrees bool // set by GoErrors, for a package that imports one with trees

	// Set by parse and check. For a package read from export data, these are a private copy.
	pkg       *Package
	checking  bool
	cycles    int // how often it was imported while it was being checked
	declaring map[types.Object]*ast.Ident
	mentions  []string
}

func (u *unit) path() string { return u.listed.PkgPath }

func (u *unit) importsStgen() bool {
	return u.listed.Imports[RuntimePath] != nil || u.listed.Imports[AnnotationsPath] != nil
}

func (u *unit) concernsStgen() bool {
	return u.hasDirectives || u.output.State == Ours || u.importsStgen() || u.usesTrees
}

// editable says whether the package is the user's own, rather than vendored, in the module cache or standard.
func (u *unit) editable() bool {
	m := u.listed.Module
	return m != nil && (m.Main || m.Dir != "" && m.Replace != nil && m.Replace.Version == "")
}

// read reads the package's Go files, without parsing them.
func (l *loader) read(u *unit) error {
	if u.wasRead || u.listed.Dir == "" {
		return nil
	}
	u.wasRead = true
	entries, err := os.ReadDir(u.listed.Dir)
	if err != nil && len(u.listed.GoFiles) > 0 {
		return err
	}
	if u.output, err = readOutput(u); err != nil {
		return err
	}
	for _, entry := range entries {
		if !isSourceName(entry.Name()) || entry.IsDir() || entry.Name() == OutputName && u.output.State == Ours {
			continue
		}
		if err := l.readFile(u, filepath.Join(u.listed.Dir, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) readFile(u *unit, path string) error {
	inBuild := slices.Contains(u.listed.GoFiles, path) && !isTest(path)
	source, replaced := l.overlay[path]
	if !replaced {
		var err error
		if source, err = os.ReadFile(path); err != nil && inBuild {
			return err
		}
	}
	file := &File{Path: path, Source: source}
	if inBuild {
		u.files = append(u.files, file)
	} else {
		u.others = append(u.others, file)
	}
	if !u.hasDirectives && (inBuild || isTest(path)) {
		u.hasDirectives = MayHaveDirectives(source)
	}
	return nil
}

// MayHaveDirectives says, without parsing it, whether a file could hold a directive or an attempt at one.
func MayHaveDirectives(source []byte) bool {
	rest := strings.ReplaceAll(string(source), "\r", "") // as the scanner does in comments
	for more := true; more; {
		_, rest, more = strings.Cut(rest, "/")
		if strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, "*") {
			if _, found := cutNamespace(rest[1:]); found {
				return true
			}
		}
	}
	return false
}

func isSourceName(name string) bool {
	return strings.HasSuffix(name, ".go") && name[0] != '.' && name[0] != '_'
}

func isTest(path string) bool { return strings.HasSuffix(path, "_test.go") }
