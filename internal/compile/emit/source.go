package emit

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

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

// splice returns a node's text with new text for each of its parts, and without comments.
func (s source) splice(n ast.Node, parts []ast.Node, texts []string) string {
	switch n := n.(type) {
	case *ast.BasicLit:
		return n.Value // without the carriage returns that Go drops from a raw string
	case *ast.Ident:
		return n.Name
	}
	var out strings.Builder
	at := n.Pos()
	for i, part := range parts {
		writePunctuation(&out, s.between(at, part.Pos()))
		out.WriteString(texts[i])
		at = part.End()
	}
	writePunctuation(&out, s.between(at, n.End()))
	return out.String()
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

// writePunctuation writes what lies between two nodes, which holds no string. Comments go, since some are directives.
func writePunctuation(out *strings.Builder, gap string) {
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
}

var asWritten = (*load.Package).AsWritten
