package edit

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/stgen/stgen/internal/studio/scope"
)

// tidyImports adds the imports that an edit has begun to need, and removes those that it has ceased to.
func tidyImports(source []byte, before, after *usage, names *scope.Names) ([]byte, error) {
	var steps []func(*patch)
	for _, name := range slices.Sorted(maps.Keys(after.unresolved)) {
		if needed, ok := names.Absent(name); ok && after.unresolved[name] > before.unresolved[name] {
			steps = append(steps, func(p *patch) { p.addImport(needed) })
		}
	}
	for _, importPath := range slices.Sorted(maps.Keys(before.imports)) {
		if !after.imports[importPath] && importPath != "C" {
			steps = append(steps, func(p *patch) { p.removeImport(importPath) })
		}
	}
	for _, step := range steps {
		syntax, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly|parser.ParseComments)
		if err != nil {
			return nil, err
		}
		p := &patch{source: source, syntax: syntax}
		step(p)
		if source, err = p.result(); err != nil {
			return nil, err
		}
	}
	return source, nil
}

func pathOf(spec ast.Spec) string {
	importPath, _ := strconv.Unquote(spec.(*ast.ImportSpec).Path.Value) // the parser has checked it
	return importPath
}

func isStandard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	return !strings.Contains(first, ".")
}

// addImport puts an import in order among those of its sort, standard or not.
func (p *patch) addImport(needed scope.Import) {
	spec := strings.TrimSpace(needed.Alias + " " + strconv.Quote(needed.Path))
	last := ast.Node(p.syntax.Name)
	for _, decl := range p.syntax.Decls {
		decl := decl.(*ast.GenDecl)
		if last = decl; decl.Lparen.IsValid() && len(decl.Specs) > 0 && p.startsLine(p.offset(decl.Specs[0].Pos())) && p.startsLine(p.offset(decl.Rparen)) {
			p.addToGroup(decl.Specs, needed.Path, spec)
			return
		}
	}
	end, _ := p.tail(p.offset(last.End()))
	if last == p.syntax.Name {
		p.splice(end, end, p.fitted("\n\nimport (\n\t"+spec+"\n)", ""))
	} else {
		p.splice(end, end, p.fitted("\nimport "+spec, ""))
	}
}

func (p *patch) addToGroup(specs []ast.Spec, importPath, text string) {
	alike := slices.DeleteFunc(slices.Clone(specs), func(s ast.Spec) bool { return isStandard(pathOf(s)) != isStandard(importPath) })
	indent := p.indent(p.offset(specs[0].Pos()))
	above := func(s ast.Spec, gap string) {
		at := p.lineStart(p.head(p.offset(s.Pos())))
		p.splice(at, at, p.fitted(indent+text+gap, ""))
	}
	below := func(s ast.Spec, gap string) {
		end, _ := p.tail(p.offset(s.End()))
		p.splice(end, end, p.fitted(gap+indent+text, ""))
	}
	switch next := slices.IndexFunc(alike, func(s ast.Spec) bool { return pathOf(s) > importPath }); {
	case next >= 0:
		above(alike[next], "\n")
	case len(alike) > 0:
		below(alike[len(alike)-1], "\n")
	case isStandard(importPath):
		above(specs[0], "\n\n")
	default:
		below(specs[len(specs)-1], "\n\n")
	}
}

func (p *patch) removeImport(importPath string) {
	for _, decl := range p.syntax.Decls {
		decl := decl.(*ast.GenDecl)
		for _, spec := range decl.Specs {
			name := spec.(*ast.ImportSpec).Name
			switch {
			case pathOf(spec) != importPath || name != nil && name.Name == "_":
			case len(decl.Specs) == 1 && (!decl.Lparen.IsValid() || !p.hasComment(decl)):
				p.remove(decl)
			default:
				p.remove(spec)
			}
		}
	}
}
