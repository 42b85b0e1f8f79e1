package diag_test

import (
	"go/token"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stgen/stgen/internal/compile/diag"
)

// locatedAt reports the first place where source has the marked text.
func locatedAt(source, marked string, d diag.Diagnostic) diag.Located {
	fset := token.NewFileSet()
	file := fset.AddFile(filepath.FromSlash("/game/ai.go"), -1, len(source))
	file.SetLinesForContent([]byte(source))
	d.Pos = file.Pos(strings.Index(source, marked))
	d.End = d.Pos + token.Pos(len(marked))
	return d.Locate(fset, []byte(source))
}

func TestCaretsStandUnderTheSpan(t *testing.T) {
	for _, c := range []struct{ source, marked, want string }{
		{"a\r\n\tgo(wrong)\r\n", "wrong", "ai.go:2:5: no [code]\n    2 |     go(wrong)\n      |        ^^^^^"},
		{"\uFEFFpackage p", "p", "ai.go:1:4: no [code]\n    1 | package p\n      | ^"},
		{"f(\"é警\", x)", "x", "ai.go:1:12: no [code]\n    1 | f(\"é警\", x)\n      |          ^"},
		{"f(func() {\n})", "func() {\n}", "ai.go:1:3: no [code]\n    1 | f(func() {\n      |   ^^^^^^^^"},
		{"`\x1b[2J` x", "x", "ai.go:1:8: no [code]\n    1 | `\uFFFD[2J` x\n      |        ^"},
	} {
		printer := diag.Printer{Dir: filepath.FromSlash("/game"), Excerpt: true}
		got := printer.Format(locatedAt(c.source, c.marked, diag.Diagnostic{Code: "code", Message: "no"}))
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%q:\n%s", c.source, diff)
		}
	}
}

func TestAPipeGetsOnePlainLine(t *testing.T) {
	warning := locatedAt("x", "x", diag.Diagnostic{Code: "code", Warning: true, Message: "hm\x1b[2J"})
	got := diag.Printer{Dir: filepath.FromSlash("/game")}.Format(warning)
	if want := "ai.go:1:1: warning: hm\uFFFD[2J [code]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
