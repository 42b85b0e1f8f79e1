package view

import (
	"go/ast"
	"go/token"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/studio/body"
	"github.com/stgen/stgen/internal/studio/edit"
)

func (v *describer) problems(diagnostics []diag.Located, definitions []*def.Definition) {
	ids := map[*def.Definition]map[*def.State]string{}
	for _, found := range diagnostics {
		at := found.Span.Start
		p := Problem{
			Location: Location{File: v.fileName(found.Span.File), Line: at.Line},
			Column:   at.Column, Code: string(found.Code), Warning: !found.IsError(), Message: found.Message,
		}
		v.includeNamed(found.Span.File)
		for _, d := range definitions {
			pos := d.File.Syntax.FileStart + token.Pos(at.Offset)
			if d.File.Path != found.Span.File || !holds(d.Decl, pos) && !holds(d.Comment, pos) {
				continue
			}
			if ids[d] == nil {
				ids[d] = body.StateIDs(d)
			}
			s := innermost(d.Root, pos)
			p.Definition, p.State = body.DefinitionID(d), ids[d][s]
			p.Kind, p.Index = itemAt(d, s, pos)
			if edit.Fixes(d, found.Fix) {
				p.Fix = found.Fix.Title
			}
		}
		v.project.Problems = append(v.project.Problems, p)
	}
}

// includeNamed lets the page show a file of a package that only uses trees.
func (v *describer) includeNamed(path string) {
	for _, file := range v.Loaded.NamedFiles() {
		if file.Path == path {
			v.project.Files[v.fileName(path)] = file.Source
		}
	}
}

func holds(n ast.Node, pos token.Pos) bool { return n.Pos() <= pos && pos < n.End() }

func innermost(s *def.State, pos token.Pos) *def.State {
	for _, child := range s.Children {
		if holds(child.Call, pos) {
			return innermost(child, pos)
		}
	}
	return s
}

func itemAt(d *def.Definition, s *def.State, pos token.Pos) (body.Kind, int) {
	counts := map[body.Kind]int{}
	for _, item := range body.Items(d, s) {
		if holds(item.Stmt, pos) {
			return item.Kind, counts[item.Kind]
		}
		counts[item.Kind]++
	}
	return "", 0
}
