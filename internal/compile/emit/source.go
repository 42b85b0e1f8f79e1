package emit

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/load"
)

// source is the text that some syntax was parsed from.
type source struct {
	text  []byte
	start token.Pos // of its first byte
}

func sourceOf(p *load.Package, n ast.Node) source {
	f := p.FileOf(n.Pos())
	return source{f.Source, f.Syntax.FileStart}
}

func (s source) between(from, to token.Pos) string { return string(s.text[from-s.start : to-s.start]) }

// splice returns a node as it is written, with new code for each of its parts, and without comments.
func (s source) splice(n ast.Node, parts []ast.Node, codes []jen.Code) jen.Code {
	switch n := n.(type) {
	case *ast.BasicLit:
		return jen.Id(n.Value) // without the carriage returns that Go drops from a raw string
	case *ast.Ident:
		return jen.Id(n.Name)
	}
	spliced, at := jen.Null(), n.Pos()
	for i, part := range parts {
		spliced.Add(punctuation(s.between(at, part.Pos())), codes[i])
		at = part.End()
	}
	return spliced.Add(punctuation(s.between(at, n.End())))
}

// partsOf returns a node's children, in the order written.
func partsOf(n ast.Node) []ast.Node {
	var parts []ast.Node
	ast.Inspect(n, func(part ast.Node) bool {
		if _, isComment := part.(*ast.CommentGroup); part != nil && part != n && !isComment {
			parts = append(parts, part)
		}
		return part == n
	})
	slices.SortStableFunc(parts, func(a, b ast.Node) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return parts
}

// punctuation is what lies between two nodes, which holds no string. Comments go, since some are directives.
func punctuation(gap string) jen.Code {
	if gap == "" {
		return jen.Null()
	}
	var out strings.Builder
	for gap != "" {
		switch {
		case strings.HasPrefix(gap, "//"):
			_, gap, _ = strings.Cut(gap, "\n")
			out.WriteByte('\n')
		case strings.HasPrefix(gap, "/*"):
			var comment string
			comment, gap, _ = strings.Cut(gap[2:], "*/")
			if out.WriteByte(' '); strings.Contains(comment, "\n") {
				out.WriteByte('\n')
			}
		case gap[0] == '\r':
			gap = gap[1:]
		default:
			out.WriteByte(gap[0])
			gap = gap[1:]
		}
	}
	return jen.Id(out.String())
}

var asWritten = (*load.Package).AsWritten
