package load

import (
	"cmp"
	"go/ast"
	"go/scanner"
	"go/token"
	"strings"
)

// AsWritten returns the user's own words for a node, on one line and without comments.
func (p *Package) AsWritten(n ast.Node) string {
	text := strings.ReplaceAll(p.Text(n), "\r", "")
	file := token.NewFileSet().AddFile("", -1, len(text))
	var scan scanner.Scanner
	scan.Init(file, []byte(text), nil, 0)
	var out strings.Builder
	for end := 0; ; {
		pos, kind, word := scan.Scan()
		at := file.Offset(pos)
		switch {
		case kind == token.EOF:
			return strings.TrimSuffix(out.String(), ";")
		case kind == token.SEMICOLON:
			out.WriteByte(';')
			continue
		case at > end:
			out.WriteByte(' ')
		}
		word = cmp.Or(word, kind.String())
		out.WriteString(word)
		end = at + len(word)
	}
}
