package diag

import (
	"cmp"
	"fmt"
	"go/token"
	"path/filepath"
	"strings"
	"unicode"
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
	located := Located{Code: d.Code, Severity: Explanation{Warning: d.Warning}.severity(), Message: d.Message}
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
	return Located{Code: code, Severity: Explanation{}.severity(), Message: message, Span: Range{path, start, start}}
}

// IsError says whether it is an error rather than a warning.
func (d Located) IsError() bool { return d.Severity == Explanation{}.severity() }

// Compare orders diagnostics by file, then by position.
func (d Located) Compare(other Located) int {
	return cmp.Or(
		cmp.Compare(d.Span.File, other.Span.File),
		cmp.Compare(d.Span.Start.Line, other.Span.Start.Line),
		cmp.Compare(d.Span.Start.Column, other.Span.Start.Column),
		cmp.Compare(d.Message, other.Message))
}

// Printer lays diagnostics out as text.
type Printer struct {
	Dir     string // paths are relative to it, where that is shorter
	Excerpt bool   // show the source line, with the span marked
	Color   bool
}

// Terminal styles.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	yellow = "1;33"
)

// Format returns "file:line:col: message [code]" and any excerpt, with no final newline.
func (p Printer) Format(d Located) string {
	place := fmt.Sprintf("%s:%d:%d:", p.Path(d.Span.File), d.Span.Start.Line, d.Span.Start.Column)
	if d.Span.File == "" {
		place = "stgen:"
	}
	text := p.styled(bold, place) + " " + p.Message(d)
	if p.Excerpt && d.line != "" {
		text += "\n" + p.excerpt(d)
	}
	return text
}

// Message returns what follows the position: "message [code]", after "warning: " if it is one.
func (p Printer) Message(d Located) string {
	text := Printable(d.Message) + " " + p.styled(faint, "["+string(d.Code)+"]")
	if d.IsError() {
		return text
	}
	return p.styled(yellow, "warning:") + " " + text
}

// Path shortens a path for the user.
func (p Printer) Path(path string) string {
	if relative, err := filepath.Rel(p.Dir, path); err == nil && len(relative) < len(path) {
		return relative
	}
	return path
}

func (p Printer) excerpt(d Located) string {
	tone := yellow
	if d.IsError() {
		tone = red
	}
	line := strings.TrimRight(d.line, "\r")
	from, to := min(d.Span.Start.Column-1, len(line)), len(line)
	if d.Span.End.Line == d.Span.Start.Line {
		to = min(d.Span.End.Column-1, to)
	}
	shown := strings.NewReplacer("\t", "    ", "\uFEFF", "")
	before, marked := Printable(shown.Replace(line[:from])), Printable(shown.Replace(line[from:to]))
	number := fmt.Sprintf("%5d", d.Span.Start.Line)
	return fmt.Sprintf("%s %s\n%s %s%s",
		p.styled(faint, number+" |"), Printable(shown.Replace(line)),
		p.styled(faint, strings.Repeat(" ", len(number))+" |"),
		strings.Repeat(" ", width(before)), p.styled(tone, strings.Repeat("^", max(width(marked), 1))))
}

func (p Printer) styled(style, text string) string {
	if !p.Color {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// Printable replaces the characters with which a user's text could drive a terminal. Newlines and tabs stay.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// width estimates how many cells of a terminal the text takes.
func width(text string) int {
	cells := 0
	for _, r := range text {
		switch {
		case unicode.Is(unicode.Mn, r):
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) || r >= 0x1F300 && r <= 0x1FAFF:
			cells += 2
		default:
			cells++
		}
	}
	return cells
}
