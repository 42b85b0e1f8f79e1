package edit

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/stgen/stgen/internal/studio/body"
)

// cut removes a statement or an element of a list, from an offset at or above its start. If it has its lines to itself
// they go, with the comment at their end; and cut returns the text, without the first indentation and the last line end.
func (p *patch) cut(from int, n ast.Node) string {
	to := p.offset(n.End())
	end, last := p.tail(to)
	if last && p.startsLine(from) {
		p.cutLines(p.lineStart(from), p.nextLine(end))
		return string(p.source[from:end])
	}
	text := string(p.source[from:to])
	if next := p.skipGap(to); next < len(p.source) && strings.ContainsRune(";,", rune(p.source[next])) && !last {
		to = p.skip(next+1, " \t")
	} else if before := p.skipBack(from, " \t\r\n"); strings.ContainsRune(";,", rune(p.source[before-1])) && !p.hasCommentIn(before-1, before) {
		from = before - 1
	} else if last {
		to = p.skip(to, ";,")
	}
	p.splice(from, to, "")
	return text
}

// hasCommentIn says whether a comment has a part between two offsets.
func (p *patch) hasCommentIn(from, to int) bool {
	for _, group := range p.syntax.Comments {
		for _, comment := range group.List {
			if p.offset(comment.Pos()) < to && from < p.offset(comment.End()) {
				return true
			}
		}
	}
	return false
}

// cutLines removes whole lines, and a blank one beside them that would be left with nothing to separate.
func (p *patch) cutLines(from, to int) {
	above := p.lineStart(from - 1)
	next := p.skip(to, " \t")
	closes := next == len(p.source) || strings.ContainsRune("})", rune(p.source[next]))
	switch {
	case p.isCut(above) || p.isCut(to):
	case p.endsLine(above) && (closes || p.endsLine(to)):
		from = above
	case strings.ContainsRune("{(", rune(p.source[p.skipBack(from, " \t\r\n")-1])) && !p.endsLine(above) && p.endsLine(to):
		to = p.nextLine(to)
	}
	p.splice(from, to, "")
}

func (p *patch) isCut(offset int) bool {
	for _, s := range p.splices {
		if s.from <= offset && offset < s.to {
			return true
		}
	}
	return false
}

func (p *patch) remove(n ast.Node) { p.cut(p.offset(n.Pos()), n) }

// appendElement adds to the list of a literal or a call: on a new line, if the last element has its own.
func (p *patch) appendElement(open token.Pos, list []ast.Expr, text string) {
	if len(list) == 0 {
		p.insert(open+1, text)
		return
	}
	previous := list[len(list)-1]
	from := p.offset(previous.Pos())
	if end, last := p.tail(p.offset(previous.End())); last && p.startsLine(from) {
		p.splice(end, end, p.fitted("\n"+text+",", p.indent(from)))
	} else {
		at := p.offset(previous.End())
		p.splice(at, at, p.fitted(", "+text, p.indent(from)))
	}
}

// lines is text to be put in a block. Its lines after the first are indented as they were where it came from.
type lines struct {
	text, indent string
	apart        bool // it wants a blank line above
}

func (p *patch) written(text string) lines { return lines{text: p.fitted(text, "")} }

// lift removes a statement with its comments, so that it can be put elsewhere.
func (p *patch) lift(stmt ast.Stmt) lines {
	from := p.offset(stmt.Pos())
	return lines{text: p.cut(p.head(from), stmt), indent: p.indent(from)}
}

func (p *patch) placed(l lines, indent string) string {
	text := p.newline() + indent + body.Reindent(l.text, l.indent, indent)
	if l.apart {
		return p.newline() + text
	}
	return text
}

// putIn adds lines to a block, after one of its statements or, if that is nil, before them all.
func (p *patch) putIn(block *ast.BlockStmt, after ast.Stmt, l lines) {
	open, closing := p.offset(block.Lbrace)+1, p.offset(block.Rbrace)
	outer := p.indent(open)
	indent := outer + "\t"
	if len(block.List) > 0 && p.startsLine(p.offset(block.List[0].Pos())) {
		indent = p.indent(p.offset(block.List[0].Pos()))
	}
	from := open
	if after != nil {
		from = p.offset(after.End())
		if _, last := p.tail(open); !last {
			p.splice(open, p.skip(open, " \t"), p.newline()+indent)
		}
	}
	end, last := p.tail(from)
	next := p.skip(from, "; \t")
	switch {
	case last:
		p.splice(end, end, p.placed(l, indent))
	case next == closing:
		p.splice(from, next, p.placed(l, indent)+p.newline()+outer)
		return
	default:
		p.splice(from, next, p.placed(l, indent)+p.newline()+indent)
	}
	if !p.startsLine(closing) {
		p.splice(p.skipBack(closing, " \t"), closing, p.newline()+outer)
	}
}

// putAbove adds lines just above a statement and its comments, unless that does not begin a line.
func (p *patch) putAbove(stmt ast.Stmt, l lines) bool {
	first := p.head(p.offset(stmt.Pos()))
	if !p.startsLine(first) {
		return false
	}
	indent := p.indent(first)
	p.splice(first, first, body.Reindent(l.text, l.indent, indent)+p.newline()+indent)
	return true
}
