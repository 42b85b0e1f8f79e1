package body

import (
	"bytes"
	"go/ast"
	"go/scanner"
	"go/token"
	"strings"

	"github.com/stgen/stgen/internal/compile/load"
)

// Text returns source as the studio shows it: with plain line ends, and without the indentation of its first line.
func Text(file *load.File, n ast.Node) string {
	from, to := int(n.Pos()-file.Syntax.FileStart), int(n.End()-file.Syntax.FileStart)
	return Reindent(strings.ReplaceAll(string(file.Source[from:to]), "\r\n", "\n"), IndentAt(file.Source, from), "")
}

// IndentAt returns the white space that begins the line that holds an offset.
func IndentAt(source []byte, offset int) string {
	line := source[bytes.LastIndexByte(source[:offset], '\n')+1:]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

// Reindent changes the indentation of each line after the first, except inside raw strings and block comments.
func Reindent(text, from, to string) string {
	if from == to || !strings.Contains(text, "\n") {
		return text
	}
	verbatim := verbatimOffsets(text)
	var out strings.Builder
	offset := 0
	for line := range strings.Lines(text) {
		rest, indented := strings.CutPrefix(line, from)
		if offset > 0 && indented && !verbatim[offset] && strings.TrimSpace(line) != "" {
			out.WriteString(to + rest)
		} else {
			out.WriteString(line)
		}
		offset += len(line)
	}
	return out.String()
}

// verbatimOffsets marks the bytes inside raw strings and block comments.
func verbatimOffsets(text string) []bool {
	inside := make([]bool, len(text))
	file := token.NewFileSet().AddFile("", -1, len(text))
	var tokens scanner.Scanner
	tokens.Init(file, []byte(text), nil, scanner.ScanComments)
	for pos, kind, _ := tokens.Scan(); kind != token.EOF; pos, kind, _ = tokens.Scan() {
		for opener, closer := range map[string]string{"`": "`", "/*": "*/"} {
			if rest, ok := strings.CutPrefix(text[file.Offset(pos):], opener); ok && kind != token.SEMICOLON {
				for i := range strings.Index(rest, closer) + 1 {
					inside[len(text)-len(rest)+i] = true
				}
			}
		}
	}
	return inside
}
