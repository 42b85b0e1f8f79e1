package edit

import (
	"bytes"
	"cmp"
	"errors"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/studio/body"
)

// patch collects changes to one file. Every byte that they do not cover stays as it is.
type patch struct {
	source  []byte
	syntax  *ast.File
	splices []splice
	chosen  string // a name that the user gave, which tidying must keep
}

type splice struct {
	from, to int
	text     string
}

func (p *patch) offset(pos token.Pos) int { return int(pos - p.syntax.FileStart) }

func (p *patch) splice(from, to int, text string) {
	p.splices = append(p.splices, splice{from, to, text})
}

// replace puts text in place of a node, continuing it at the indentation of the node's line.
func (p *patch) replace(n ast.Node, text string) {
	from := p.offset(n.Pos())
	p.splice(from, p.offset(n.End()), p.fitted(text, p.indent(from)))
}

func (p *patch) insert(pos token.Pos, text string) {
	at := p.offset(pos)
	p.splice(at, at, p.fitted(text, p.indent(at)))
}

// fitted gives new text the file's line ends, and an indentation after its first line.
func (p *patch) fitted(text, indent string) string {
	return strings.ReplaceAll(body.Reindent(text, "", indent), "\n", p.newline())
}

func (p *patch) newline() string {
	if end := bytes.IndexByte(p.source, '\n'); end > 0 && p.source[end-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

func (p *patch) result() ([]byte, error) {
	slices.SortStableFunc(p.splices, func(a, b splice) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	var out []byte
	done := 0
	for _, s := range p.splices {
		if s.from < done {
			return nil, errors.New("the statements here share a line in a way that the studio cannot edit; run gofmt")
		}
		out, done = append(append(out, p.source[done:s.from]...), s.text...), s.to
	}
	return append(out, p.source[done:]...), nil
}

func (p *patch) indent(offset int) string { return body.IndentAt(p.source, offset) }

func (p *patch) lineStart(offset int) int { return bytes.LastIndexByte(p.source[:offset], '\n') + 1 }

// nextLine returns the start of the line after the one that holds an offset.
func (p *patch) nextLine(offset int) int {
	if i := bytes.IndexByte(p.source[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(p.source)
}

func (p *patch) skip(offset int, set string) int {
	return len(p.source) - len(bytes.TrimLeft(p.source[offset:], set))
}

// skipComment returns the end of the comment that starts at an offset, or that offset if none does.
func (p *patch) skipComment(offset int) int {
	switch rest := p.source[offset:]; {
	case bytes.HasPrefix(rest, []byte("//")):
		return p.skipBack(p.nextLine(offset), "\r\n")
	case bytes.HasPrefix(rest, []byte("/*")):
		return offset + 2 + bytes.Index(rest[2:], []byte("*/")) + 2
	}
	return offset
}

// skipGap skips white space and comments.
func (p *patch) skipGap(offset int) int {
	for {
		next := p.skip(offset, " \t\r\n")
		if offset = p.skipComment(next); offset == next {
			return offset
		}
	}
}

func (p *patch) skipBack(offset int, set string) int {
	return len(bytes.TrimRight(p.source[:offset], set))
}

func (p *patch) startsLine(offset int) bool { return p.skipBack(offset, " \t") == p.lineStart(offset) }

func (p *patch) endsLine(offset int) bool {
	offset = p.skip(offset, " \t\r")
	return offset == len(p.source) || p.source[offset] == '\n'
}

// tail returns the end of the separator and the comments that follow an offset, if nothing else does on that line.
func (p *patch) tail(offset int) (end int, last bool) {
	for end = offset; !p.endsLine(end); {
		next := p.skip(end, " \t")
		if p.source[next] == ';' || p.source[next] == ',' {
			end = next + 1
		} else if end = p.skipComment(next); end == next {
			return offset, false
		}
	}
	return p.skip(end, " \t"), true
}

// head returns the start of the comments that stand on their own lines just above an offset.
func (p *patch) head(offset int) int {
	for _, group := range slices.Backward(p.syntax.Comments) {
		for _, comment := range slices.Backward(group.List) {
			from := p.offset(comment.Pos())
			if from >= offset {
				continue
			}
			end, last := p.tail(from)
			if !last || !p.startsLine(from) || !p.startsLine(offset) || p.nextLine(end) != p.lineStart(offset) {
				return offset
			}
			offset = from
		}
	}
	return offset
}
