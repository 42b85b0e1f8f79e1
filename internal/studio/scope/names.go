// Package scope knows what a definition can name: packages, node types, and the values that a binding can read.
package scope

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/compile/reach"
)

// NodesPath is the import path of the ready-made nodes.
const NodesPath = def.RuntimePath + "/nodes"

// everyday are the standard packages that an expression can mention before its package imports them.
var everyday = []string{"context", "errors", "fmt", "log/slog", "math", "slices", "strconv", "strings", "time"}

// Names says how a file spells packages and nodes, those that it has yet to import or name too.
type Names struct {
	pkg      *load.Package
	packages []*types.Package  // that the file can import, as far as they are loaded
	byPath   map[string]string // "" for a dot import
	absent   map[string]Import // by name
	implied  map[*ast.CallExpr]string
	taken    map[string]bool
}

// Import is an import that a file would need.
type Import struct {
	Path  string
	Alias string // "" if the package's own name will do
}

// NamesIn returns the names of a file of pkg, which is nil for a new file. They avoid those declared inside d, if any.
func NamesIn(loaded *load.Result, pkg *load.Package, file *load.File, d *def.Definition) *Names {
	n := &Names{pkg: pkg, byPath: map[string]string{}, absent: map[string]Import{}, implied: map[*ast.CallExpr]string{}, taken: map[string]bool{}}
	if file != nil {
		n.readImports(file)
	}
	if d != nil {
		for syntax := range ast.Preorder(d.Decl) {
			if name, ok := syntax.(*ast.Ident); ok && pkg.Info.Defs[name] != nil {
				n.taken[name.Name] = true
			}
		}
	}
	n.offer(def.AnnotationsPath, "st", "annotations")
	n.offer(def.RuntimePath, "runtime", "runtime")
	candidates := slices.Clone(pkg.Types.Imports())
	for _, p := range loaded.Packages {
		candidates = append(candidates, p.Types)
	}
	for _, p := range candidates {
		if !slices.Contains(n.packages, p) && reach.Importable(pkg.Types, p) && !dependsOn(p, pkg.Types, map[*types.Package]bool{}) {
			n.packages = append(n.packages, p)
			n.offer(p.Path(), p.Name(), p.Name())
		}
	}
	for _, p := range everyday {
		n.offer(p, path.Base(p), path.Base(p))
	}
	if d != nil {
		n.nameNodes(d)
	}
	return n
}

func (n *Names) readImports(file *load.File) {
	for _, spec := range file.Syntax.Imports {
		switch name := n.pkg.Info.PkgNameOf(spec); {
		case name == nil || name.Name() == "_":
		case name.Name() == ".":
			n.byPath[name.Imported().Path()] = ""
		default:
			n.byPath[name.Imported().Path()], n.taken[name.Name()] = name.Name(), true
		}
	}
}

func (n *Names) offer(importPath, wanted, own string) {
	if _, known := n.byPath[importPath]; known {
		return
	}
	name, needed := n.fresh(wanted, nil), Import{Path: importPath}
	if name != own {
		needed.Alias = name
	}
	n.byPath[importPath], n.absent[name] = name, needed
}

// nameNodes thinks of a name for each task, evaluator and payload that has none.
func (n *Names) nameNodes(d *def.Definition) {
	tried := map[string]int{}
	for _, use := range d.Uses {
		if use.Var == nil && d.Probes[use.Call] == nil {
			n.implied[use.Call] = n.fresh(Lower(use.Type.Name()), tried)
		}
	}
	for _, s := range d.States {
		if s.EnterOn != nil && s.EnterOn.Variable == nil {
			name := "event"
			if named, ok := node.Deref(s.EnterOn.Type).(*types.Named); ok {
				name = Lower(named.Obj().Name())
			}
			n.implied[s.EnterOn.Call] = n.fresh(name, tried)
		}
	}
}

// fresh takes the first free name of wanted, wanted2 and so on. If tried is given, it remembers how far each went.
func (n *Names) fresh(wanted string, tried map[string]int) string {
	name := wanted
	for i := max(tried[wanted], 2); !n.IsFree(name); i++ {
		if name = wanted + strconv.Itoa(i); tried != nil {
			tried[wanted] = i
		}
	}
	n.taken[name] = true
	return name
}

// IsFree says whether declaring a name would hide nothing.
func (n *Names) IsFree(name string) bool {
	_, outer := n.pkg.Types.Scope().LookupParent(name, token.NoPos)
	return token.IsIdentifier(name) && name != "_" && !n.taken[name] && outer == nil
}

// Lower lowers a name's first letter.
func Lower(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:]
}

func dependsOn(p, target *types.Package, seen map[*types.Package]bool) bool {
	if p == target || seen[p] {
		return p == target
	}
	seen[p] = true
	return slices.ContainsFunc(p.Imports(), func(i *types.Package) bool { return dependsOn(i, target, seen) })
}

// Reaches says whether the file can spell what a package exports.
func (n *Names) Reaches(p *types.Package) bool {
	_, known := n.byPath[p.Path()]
	return known || p == n.pkg.Types
}

// Qualified spells a name that the package at importPath declares.
func (n *Names) Qualified(importPath, name string) string {
	if qualifier := n.byPath[importPath]; qualifier != "" {
		return qualifier + "." + name
	}
	return name
}

// Word spells a name from annotations.
func (n *Names) Word(word string) string { return n.Qualified(def.AnnotationsPath, word) }

// Type spells a type.
func (n *Names) Type(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if n.Reaches(p) {
			return n.byPath[p.Path()]
		}
		return p.Name()
	})
}

// Absent returns the import that would give a name its meaning.
func (n *Names) Absent(name string) (Import, bool) {
	needed, ok := n.absent[name]
	return needed, ok
}

// Node returns a node's name, or the one that it would get if a binding read it.
func (n *Names) Node(use *def.Node) string {
	if use.Var != nil {
		return use.Var.Name()
	}
	return n.implied[use.Call]
}

// Unnamed returns the call of the node or payload that would get a name, or nil.
func (n *Names) Unnamed(name string) *ast.CallExpr {
	for call, implied := range n.implied {
		if implied == name {
			return call
		}
	}
	return nil
}
