package diag

import (
	"cmp"
	"go/token"
	"strings"
)

// Located is a diagnostic that needs no FileSet. Its JSON is what `stgen -json` prints.
type Located struct {
	Code     Code        `json:"code"`
	Severity string      `json:"severity"` // "error" or "warning"
	Message  string      `json:"message"`
	Span     Range       `json:"span"`
	Fix      *LocatedFix `json:"fix,omitempty"`

	line string // of source, on which the span starts
}

const (
	severityError   = "error"
	severityWarning = "warning"
)

func severity(warning bool) string {
	if warning {
		return severityWarning
	}
	return severityError
}

// Range is a stretch of a file.
type Range struct {
	File  string `json:"file"`
	Start Point  `json:"start"`
	End   Point  `json:"end"`
}

// Point is a place in a file. Lines and columns count from 1, offsets from 0; columns and offsets count bytes.
type Point struct {
	Line   int `json:"line"`
	Column int `json:"column"`
	Offset int `json:"offset"`
}

// LocatedFix is a Fix that needs no FileSet.
type LocatedFix struct {
	Title string        `json:"title"`
	Edits []LocatedEdit `json:"edits"`
}

// LocatedEdit is an Edit that needs no FileSet.
type LocatedEdit struct {
	Span Range  `json:"span"`
	Text string `json:"text"`
}

// Locate resolves a diagnostic's positions, ignoring //line comments. The source of its file may be nil.
func (d *Diagnostic) Locate(fset *token.FileSet, source []byte) Located {
	located := Located{Code: d.Code, Severity: severity(d.Warning), Message: d.Message}
	located.Span = locate(fset, d.Pos, d.End)
	if start := located.Span.Start; start.Line > 0 && start.Offset <= len(source) {
		located.line, _, _ = strings.Cut(string(source[start.Offset-start.Column+1:]), "\n")
	}
	if d.Fix != nil {
		located.Fix = &LocatedFix{Title: d.Fix.Title}
		for _, edit := range d.Fix.Edits {
			located.Fix.Edits = append(located.Fix.Edits, LocatedEdit{locate(fset, edit.Pos, edit.End), edit.Text})
		}
	}
	return located
}

func locate(fset *token.FileSet, pos, end token.Pos) Range {
	from, to := fset.PositionFor(pos, false), fset.PositionFor(end, false)
	if end < pos || to.Filename != from.Filename {
		to = from
	}
	return Range{from.Filename, Point{from.Line, from.Column, from.Offset}, Point{to.Line, to.Column, to.Offset}}
}

// AboutFile returns an error that concerns a whole file, which need not exist.
func AboutFile(code Code, path, message string) Located {
	start := Point{Line: 1, Column: 1}
	return Located{Code: code, Severity: severityError, Message: message, Span: Range{path, start, start}}
}

// IsError says whether it is an error rather than a warning.
func (d Located) IsError() bool { return d.Severity == severityError }

// Compare orders diagnostics by file, then by position.
func (d Located) Compare(other Located) int {
	return cmp.Or(
		cmp.Compare(d.Span.File, other.Span.File),
		cmp.Compare(d.Span.Start.Line, other.Span.Start.Line),
		cmp.Compare(d.Span.Start.Column, other.Span.Start.Column),
		cmp.Compare(d.Message, other.Message))
}
