package diag

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
)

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
