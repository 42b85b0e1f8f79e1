package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"
)

func compare(dir string, recorded, present *txtar.Archive) (report apidiff.Report, err error) {
	before, err := typeCheck(dir, recorded)
	if err != nil {
		return report, fmt.Errorf("the record: %w", err)
	}
	after, err := typeCheck(dir, present)
	if err != nil {
		return report, err
	}
	for _, path := range slices.Sorted(maps.Keys(before)) {
		changes := []apidiff.Change{{Message: "removed"}}
		if now := after[path]; now != nil {
			changes = slices.Concat(apidiff.Changes(before[path], now).Changes, changedTags(before[path], now))
		}
		for _, c := range changes {
			report.Changes = append(report.Changes, apidiff.Change{Message: path + ": " + c.Message, Compatible: c.Compatible})
		}
	}
	for _, f := range present.Files {
		if before[f.Name] == nil {
			report.Changes = append(report.Changes, apidiff.Change{Message: f.Name + ": added", Compatible: true})
		}
	}
	return report, nil
}

// changedTags finds what apidiff passes over. A node's tags are baked into generated files, and JSON tags are a format.
func changedTags(before, after *types.Package) (changes []apidiff.Change) {
	was, is := tagsOf(before), tagsOf(after)
	for _, field := range slices.Sorted(maps.Keys(was)) {
		if tag, ok := is[field]; ok && tag != was[field] {
			changes = append(changes, apidiff.Change{Message: fmt.Sprintf("%s: tag changed from %#q to %#q", field, was[field], tag)})
		}
	}
	return changes
}

func tagsOf(p *types.Package) map[string]string {
	tags := map[string]string{}
	for _, name := range p.Scope().Names() {
		if t, ok := p.Scope().Lookup(name).(*types.TypeName); ok {
			if st, ok := t.Type().Underlying().(*types.Struct); ok {
				for i := range st.NumFields() {
					tags[name+"."+st.Field(i).Name()] = st.Tag(i)
				}
			}
		}
	}
	return tags
}

// stubs imports the stubs of one archive from their source, and other packages as the module has them.
type stubs struct {
	fset    *token.FileSet
	files   map[string]*ast.File
	checked map[string]*types.Package
}

func (s *stubs) Import(path string) (p *types.Package, err error) {
	if s.checked[path] == nil {
		config := types.Config{Importer: s, IgnoreFuncBodies: true}
		s.checked[path], err = config.Check(path, s.fset, []*ast.File{s.files[path]}, nil)
	}
	return s.checked[path], err
}

func typeCheck(dir string, api *txtar.Archive) (map[string]*types.Package, error) {
	s := &stubs{token.NewFileSet(), map[string]*ast.File{}, map[string]*types.Package{}}
	var imports []string
	for _, f := range api.Files {
		parsed, err := parser.ParseFile(s.fset, f.Name, f.Data, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		s.files[f.Name] = parsed
		for _, spec := range parsed.Imports {
			imports = append(imports, strings.Trim(spec.Path.Value, `"`))
		}
	}
	others, err := load(dir, packages.NeedTypes, slices.DeleteFunc(imports, func(path string) bool { return s.files[path] != nil })...)
	if err != nil {
		return nil, err
	}
	for _, p := range others {
		s.checked[p.PkgPath] = p.Types
	}
	public := map[string]*types.Package{}
	for _, f := range api.Files {
		if public[f.Name], err = s.Import(f.Name); err != nil {
			return nil, err
		}
	}
	return public, nil
}
