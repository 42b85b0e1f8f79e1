package load

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// The import paths of the packages whose names definitions and nodes use.
const (
	AnnotationsPath = "github.com/stgen/stgen/annotations"
	RuntimePath     = "github.com/stgen/stgen/runtime"
)

// Config says what to load.
type Config struct {
	Dir      string   // where the go command runs; "" is the current directory
	Patterns []string // "." if there are none; a Go file stands for its package
	Tags     []string // build tags; nil stands for those of GOFLAGS
	Env      []string // the go command's whole environment; nil is this process's

	// OnlyDependencies keeps the go command from compiling the packages that are checked from source, which for a
	// large tree takes far longer than all else. It costs a second run of that command, and Output.Compiles is false.
	// It is implied when a directory that is named has a large output.
	OnlyDependencies bool

	// Overlay replaces the contents of source files, by absolute path. The go command does not see it, so a file
	// can import only packages that the files on disk already depend on.
	Overlay map[string][]byte

	blanked map[string][]byte // the outputs that the go command is to take for empty
}

// Result is one load. It is not safe for concurrent use.
type Result struct {
	Fset *token.FileSet

	// Packages holds those named by the patterns that have directives or a generated file, or that import runtime
	// or annotations. They are sorted by directory.
	Packages []*Package

	Sources Sources

	// Dirs holds the directories of the packages named, and of those of their dependencies that a user can edit.
	Dirs []string

	loader *loader
	named  []*unit
}

// loader holds every package that the go command listed, and reads each as late and as little as it can.
type loader struct {
	fset     *token.FileSet
	overlay  map[string][]byte
	units    map[string]*unit          // by import path
	exported map[string]*types.Package // the packages read from export data, some of them only in part
	stubs    map[*token.File]bool
	contents map[*token.File][]byte

	constants map[*ast.FuncDecl][]string // of each tree's states, where they are known
}

// Load lists the packages once, and checks from source those that have or depend on definitions.
// The error is for what has no position: a bad pattern, a broken go.mod, a file that cannot be read.
func Load(ctx context.Context, config Config) (*Result, error) {
	l, roots, err := discover(ctx, config)
	if err != nil {
		return nil, err
	}
	result := &Result{Fset: l.fset, Sources: l, Dirs: l.editableDirs(roots), loader: l, named: slices.Clone(roots)}
	roots = slices.DeleteFunc(roots, func(u *unit) bool { return !u.concernsStgen() })
	for _, u := range roots {
		u.origin = fromSource
	}
	for _, u := range roots {
		if err := l.prepare(u); err != nil {
			return nil, err
		}
	}
	for _, u := range roots {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		l.check(u)
		result.Packages = append(result.Packages, u.pkg)
	}
	return result, nil
}

// Source returns the contents of the file that holds pos, or nil if it was not parsed.
func (r *Result) Source(pos token.Pos) []byte { return r.loader.contents[r.Fset.File(pos)] }

// discover lists the packages and reads the files of those named.
func discover(ctx context.Context, config Config) (*loader, []*unit, error) {
	l := &loader{
		fset:     token.NewFileSet(),
		overlay:  config.Overlay,
		exported: map[string]*types.Package{},
		stubs:    map[*token.File]bool{},
		contents: map[*token.File][]byte{},
	}
	config.OnlyDependencies = config.OnlyDependencies || namesLargeOutput(config)
	roots, err := l.list(ctx, config)
	if err != nil {
		return nil, nil, err
	}
	// A tree with an empty body need import nothing, but its generated code will.
	if l.units[AnnotationsPath] == nil && slices.ContainsFunc(roots, func(u *unit) bool { return u.hasDirectives }) {
		roots, err = l.list(ctx, config, AnnotationsPath)
	}
	return l, roots, err
}

// prepare decides where the types of u and of its dependencies come from, and parses those that need it.
// Whatever imports a package that is checked from source is too, so that each type has one identity.
func (l *loader) prepare(u *unit) error {
	if u.prepared {
		return nil
	}
	u.prepared = true
	for _, listed := range u.listed.Imports {
		dep := l.units[listed.PkgPath]
		if err := l.prepare(dep); err != nil {
			return err
		}
		u.reachesAnnotations = u.reachesAnnotations || dep.reachesAnnotations || dep.path() == AnnotationsPath
		if dep.origin == fromSource {
			u.origin = fromSource
		}
	}
	if u.path() == "unsafe" || len(u.listed.GoFiles) == 0 && u.origin != fromSource {
		return nil
	}
	if u.reachesAnnotations || u.editable() {
		if err := l.read(u); err != nil {
			return err
		}
	}
	if u.hasDirectives || u.output.State == Ours || u.listed.ExportFile == "" {
		u.origin = fromSource
	}
	if u.origin != fromSource {
		return nil
	}
	return l.parse(u)
}

func (l *loader) editableDirs(roots []*unit) []string {
	var dirs []string
	for _, u := range l.units {
		if u.listed.Dir != "" && (u.editable() || slices.Contains(roots, u)) {
			dirs = append(dirs, u.listed.Dir)
		}
	}
	slices.Sort(dirs)
	return dirs
}
