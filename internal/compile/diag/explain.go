package diag

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Explanation documents one code, for `stgen explain` and for docs/diagnostics.md.
//
// Wrong and Right are Go declarations. A test puts each in a package of its own, after a package clause and
// imports of annotations (as st), runtime and time. A line "-- name --" begins a further, whole file, in which
// "example.com/game" stands for the example's own import path. A ~ stands for a backquote.
type Explanation struct {
	Code         Code
	Warning      bool
	Title        string // one line, with no full stop
	Text         string // the rule and its reason
	Wrong, Right string
}

var explanations = map[Code]Explanation{}

// define registers a code: var UnknownTarget = define(Explanation{...}).
func define(e Explanation) Code {
	e.Text, e.Wrong, e.Right = strings.TrimSpace(e.Text), backquoted(strings.TrimSpace(e.Wrong)), backquoted(strings.TrimSpace(e.Right))
	if _, taken := explanations[e.Code]; taken {
		panic("diag: two definitions of " + e.Code)
	}
	explanations[e.Code] = e
	return e.Code
}

func backquoted(text string) string { return strings.ReplaceAll(text, "~", "`") }

// Explain returns the explanation of a code.
func Explain(code Code) (Explanation, bool) {
	e, ok := explanations[code]
	return e, ok
}

// Codes returns every code, sorted.
func Codes() []Code { return slices.Sorted(maps.Keys(explanations)) }

// String lays the explanation out for a terminal.
func (e Explanation) String() string {
	indent := func(code string) string {
		return strings.ReplaceAll("\t"+strings.ReplaceAll(code, "\n", "\n\t"), "\n\t\n", "\n\n")
	}
	text := fmt.Sprintf("%s (%s): %s\n\n%s\n", e.Code, severity(e.Warning), e.Title, e.Text)
	if e.Wrong == "" { // no source can show a full disk
		return text
	}
	return fmt.Sprintf("%s\nWrong:\n\n%s\n\nRight:\n\n%s\n", text, indent(e.Wrong), indent(e.Right))
}
