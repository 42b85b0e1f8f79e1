package diag

import (
	"go/ast"
	"go/token"
	"slices"
	"sort"
	"strings"
)

// IgnoreVerb follows //stgen: in the comment that silences a warning.
const IgnoreVerb = "ignore"

// Silenced says whether d is a warning whose line, in the given file, has a comment //stgen:ignore that names its
// code. Several codes are separated by commas or spaces, and a reason may follow them.
func Silenced(fset *token.FileSet, file *ast.File, d *Diagnostic) bool {
	if !d.Warning {
		return false
	}
	line := func(pos token.Pos) int { return fset.PositionFor(pos, false).Line }
	first := sort.Search(len(file.Comments), func(i int) bool { return file.Comments[i].End() > d.Pos })
	for _, group := range file.Comments[first:] {
		for _, comment := range group.List {
			if line(comment.Pos()) > line(d.Pos) {
				return false
			}
			if slices.Contains(ignoredCodes(comment.Text), string(d.Code)) {
				return true
			}
		}
	}
	return false
}

// ignoredCodes also finds the directive after other text, since a line has room for only one // comment.
func ignoredCodes(comment string) []string {
	_, rest, _ := strings.Cut(comment, "//stgen:"+IgnoreVerb)
	rest, _, _ = strings.Cut(rest, "//")
	return strings.FieldsFunc(rest, func(r rune) bool { return strings.ContainsRune(",:; \t\r", r) })
}
