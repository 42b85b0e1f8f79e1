// Package diag holds what stgen says about a user's code: positions, codes, messages and fixes.
package diag

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
)

// Code names one kind of mistake. Codes are stable.
type Code string

// Span is a stretch of source. Any ast.Node is one.
type Span interface {
	Pos() token.Pos
	End() token.Pos
}

// Diagnostic is one error or warning.
type Diagnostic struct {
	Code     Code
	Warning  bool
	Pos, End token.Pos
	Message  string // whole: it holds the advice or the "did you mean"
	Fix      *Fix
}

// Fix is a change that a tool can apply.
type Fix struct {
	Title string
	Edits []Edit
}

// Edit replaces a stretch of source.
type Edit struct {
	Pos, End token.Pos
	Text     string
}

// List collects diagnostics. The zero value is empty.
type List []*Diagnostic

// Errorf adds an error, and returns it so that a fix can be attached.
func (l *List) Errorf(code Code, at Span, format string, args ...any) *Diagnostic {
	d := &Diagnostic{Code: code, Pos: at.Pos(), End: at.End(), Message: fmt.Sprintf(format, args...)}
	*l = append(*l, d)
	return d
}

// Warnf adds a warning.
func (l *List) Warnf(code Code, at Span, format string, args ...any) *Diagnostic {
	d := l.Errorf(code, at, format, args...)
	d.Warning = true
	return d
}

// HasErrors says whether the list holds anything worse than a warning.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d *Diagnostic) bool { return !d.Warning })
}

// Replace attaches a fix that puts text in place of a span.
func (d *Diagnostic) Replace(title string, at Span, text string) {
	d.Fix = &Fix{Title: title, Edits: []Edit{{Pos: at.Pos(), End: at.End(), Text: text}}}
}

// Between returns the span from pos up to end.
func Between(pos, end token.Pos) Span { return between{pos, end} }

// NameOf returns the span of the name that declares an object.
func NameOf(o types.Object) Span { return between{o.Pos(), o.Pos() + token.Pos(len(o.Name()))} }

type between struct{ pos, end token.Pos }

func (b between) Pos() token.Pos { return b.pos }
func (b between) End() token.Pos { return b.end }

// TypeName spells a type for a message read in package from.
func TypeName(from *types.Package, t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if from != nil && p.Path() == from.Path() {
			return ""
		}
		return p.Name()
	})
}

// Internal adds an error that is stgen's own fault.
func (l *List) Internal(at Span, format string, args ...any) *Diagnostic {
	return l.Errorf(InternalError, at, "internal error in stgen, please report it: "+format, args...)
}
