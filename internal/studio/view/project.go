package view

import (
	"crypto/sha256"
	"encoding/hex"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/studio/body"
	"github.com/stgen/stgen/internal/studio/scope"
)

// Version names the contents of a file.
func Version(source []byte) string {
	sum := sha256.Sum256(source)
	return hex.EncodeToString(sum[:16])
}

// Editable returns the packages whose definitions the studio may change.
func Editable(a *compile.Analysis) []*load.Package {
	return slices.DeleteFunc(slices.Clone(a.Loaded.Packages), func(p *load.Package) bool {
		return p.Output.ReadOnly || p.Unreadable || p.Types.Path() == scope.NodesPath
	})
}

// Definitions returns the definitions of the packages named, and then those that they link to.
func Definitions(a *compile.Analysis) []*def.Definition {
	var all []*def.Definition
	for _, result := range a.Packages {
		all = append(all, result.Definitions...)
	}
	for i := 0; i < len(all); i++ {
		for _, l := range all[i].Links {
			for _, named := range l.Named() {
				if !slices.Contains(all, named) {
					all = append(all, named)
				}
			}
		}
	}
	return all
}

type describer struct {
	*compile.Analysis
	project   *Project
	dir       string
	bindings  map[*ast.CallExpr][]link.Binding // by the node's call, which every reading of a subtree shares
	locations map[types.Object]*Location
}

// Describe describes an analysis and its diagnostics, naming files relative to dir. Where errors hide a definition
// that the previous project had, it keeps that.
func Describe(a *compile.Analysis, diagnostics []diag.Located, dir string, previous *Project) *Project {
	p := &Project{Trees: []*Definition{}, Packages: []string{}, Problems: []Problem{}, Files: map[string][]byte{}}
	v := &describer{Analysis: a, project: p, dir: dir, bindings: bindingsOf(a), locations: map[types.Object]*Location{}}
	editable, definitions := Editable(a), Definitions(a)
	for _, pkg := range editable {
		p.Packages = append(p.Packages, pkg.Types.Path())
	}
	for _, pkg := range a.Loaded.Packages {
		for _, file := range pkg.Files {
			p.Files[v.fileName(file.Path)] = file.Source
		}
	}
	for _, d := range definitions {
		described := v.definition(d)
		described.ReadOnly = !slices.Contains(editable, d.Package)
		p.Trees = append(p.Trees, described)
	}
	v.problems(diagnostics, definitions)
	v.keep(previous)
	return p
}

// Failed returns the previous project, marked as out of date.
func Failed(previous *Project, cause error) *Project {
	p := &Project{Trees: []*Definition{}, Packages: []string{}, Problems: []Problem{}, Failure: cause.Error(), Files: maps.Clone(previous.Files)}
	for _, d := range previous.Trees {
		p.Trees = append(p.Trees, d.staled())
	}
	return p
}

func (d Definition) staled() *Definition {
	d.Stale = true
	return &d
}

// keep adds the definitions that errors hide, with those outside the packages named, to which they may link.
func (v *describer) keep(previous *Project) {
	kept := false
	for _, old := range previous.Trees {
		hidden := old.ReadOnly && kept || slices.ContainsFunc(v.Loaded.Packages, func(p *load.Package) bool {
			return p.Dir == old.dir && (p.Unreadable || p.Diagnostics.HasErrors())
		})
		if hidden && !slices.ContainsFunc(v.project.Trees, func(d *Definition) bool { return d.ID == old.ID }) {
			v.project.Trees, kept = append(v.project.Trees, old.staled()), true
		}
	}
	order := func(d *Definition) string { return strconv.FormatBool(d.ReadOnly) + d.dir }
	slices.SortStableFunc(v.project.Trees, func(a, b *Definition) int { return strings.Compare(order(a), order(b)) })
}

// bindingsOf finds what the context gives to each node. For a subtree's node it takes the first tree that links it.
func bindingsOf(a *compile.Analysis) map[*ast.CallExpr][]link.Binding {
	all, seen := map[*ast.CallExpr][]link.Binding{}, map[*def.Definition]bool{}
	for _, result := range a.Packages {
		for _, tree := range result.Trees {
			for _, s := range tree.States {
				if d := s.Scope.Def.Origin; !seen[d] {
					seen[d] = true
					for n, bindings := range s.Scope.Bindings {
						all[n.Call] = bindings
					}
				}
			}
		}
	}
	return all
}

func (v *describer) fileName(path string) string {
	if relative, err := filepath.Rel(v.dir, path); err == nil && !strings.HasPrefix(relative, "..") {
		return filepath.ToSlash(relative)
	}
	return path
}

func (v *describer) line(pos token.Pos) int { return v.Loaded.Fset.PositionFor(pos, false).Line }

// declaration finds where an object is declared, or returns nil.
func (v *describer) declaration(o types.Object) *Location {
	if known, ok := v.locations[o]; ok {
		return known
	}
	pos := o.Pos()
	if v.Loaded.Source(pos) == nil {
		if _, name := v.Loaded.Sources.Declaration(o); name != nil {
			pos = name.Pos()
		}
	}
	v.locations[o] = nil
	if source := v.Loaded.Source(pos); source != nil {
		at := v.Loaded.Fset.PositionFor(pos, false)
		v.locations[o] = &Location{File: v.fileName(at.Filename), Line: at.Line}
		v.project.Files[v.fileName(at.Filename)] = source
	}
	return v.locations[o]
}

func (v *describer) definition(d *def.Definition) *Definition {
	out := &Definition{
		ID:        body.DefinitionID(d),
		Name:      d.Name,
		Package:   d.Package.Types.Path(),
		Subtree:   d.Kind == load.Subtree,
		Signature: d.Func.Name() + body.Text(d.File, d.Decl.Type.Params),
		File:      v.fileName(d.File.Path),
		Version:   Version(d.File.Source),
		dir:       d.Package.Dir,
	}
	for _, param := range d.Params {
		out.Params = append(out.Params, Param{param.Name(), scope.IsRuntime(param.Type(), "StateID")})
	}
	v.project.Files[out.File] = d.File.Source
	reading, index := &reader{describer: v, Definition: d, ids: body.StateIDs(d)}, map[*def.State]int{nil: -1}
	for i, s := range d.States {
		index[s] = i
		out.States = append(out.States, reading.state(s, index[s.Parent]))
	}
	return out
}
