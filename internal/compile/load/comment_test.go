package load

import (
	"go/token"
	"strings"
	"testing"
)

var comments = []struct {
	text, name, fault, better string
	kind                      DirectiveKind
}{
	{text: "//stgen:tree Guard", kind: Tree, name: "Guard"},
	{text: "//stgen:tree\tgarçon  // who waits", kind: Tree, name: "garçon"},
	{text: "//stgen:subtree", kind: Subtree},
	{text: "//stgen:schema", kind: Schema},
	{text: "//stgen:tree", kind: Tree, fault: "needs a name"},
	{text: "//stgen:tree Two Words", kind: Tree, fault: "one name, not 2 words"},
	{text: "//stgen:tree func", kind: Tree, fault: "Go identifier"},
	{text: "//stgen:tree string", kind: Tree, fault: "already gives that name a meaning"},
	{text: "//stgen:subtree Root", kind: Subtree, fault: "Root is reserved"},
	{text: "//stgen:schema Rules", kind: Schema, fault: "takes no name"},
	{text: "//stgen:", fault: "unknown directive"},
	{text: "//stgen:machine Guard", fault: "unknown directive"},
	{text: "//stgen:tre Guard", kind: Tree, name: "Guard", fault: "did you mean //stgen:tree?", better: "//stgen:tree Guard"},
	{text: "//stgen:trees Guard", kind: Tree, name: "Guard", fault: "did you mean", better: "//stgen:tree Guard"},
	{text: "// StGen : Tree Guard", kind: Tree, name: "Guard", fault: "lower case", better: "//stgen:tree Guard"},
	{text: "/*stgen:subtree*/", kind: Subtree, fault: "is written //stgen:subtree", better: "//stgen:subtree"},
}

func TestDirectivesAreReadOrExplained(t *testing.T) {
	for _, want := range comments {
		got, ok := parseRemark(want.text)
		if !ok || got.kind != want.kind || got.name != want.name || got.better != want.better ||
			!strings.Contains(got.fault, want.fault) || (got.fault == "") != (want.fault == "") {
			t.Errorf("got %+v (%t), want %+v", got, ok, want)
		}
	}
}

func TestProseIsNoDirective(t *testing.T) {
	for _, text := range []string{"//", "// stgen: a generator", "// stgen: tree shaped code", "// see //stgen:tree", "//stgen:ignore x"} {
		if r, ok := parseRemark(text); ok {
			t.Errorf("%q was read as %+v", text, r)
		}
	}
}

// FuzzDirective puts a comment on a function, and takes the file as far as its directives.
func FuzzDirective(f *testing.F) {
	for _, c := range comments {
		f.Add(c.text)
	}
	f.Add("//stgen:tree A\r\n//stgen:tree B")
	f.Add("//" + strings.Repeat(" ", 40) + "stgen:tree Guard")
	f.Add("//st\rgen:tree Guard")
	f.Fuzz(func(t *testing.T, comment string) {
		source := []byte("package p\n\n" + comment + "\nfunc f() {}\n")
		l := &loader{fset: token.NewFileSet(), contents: map[*token.File][]byte{}}
		file := &File{Path: "p.go", Source: source}
		file.broken = len(l.parseFile(file)) > 0
		p := &Package{Fset: l.fset, Files: []*File{file}}
		p.readDirectives(nil)

		if len(p.Directives)+len(p.Diagnostics) > 0 && !MayHaveDirectives(source) {
			t.Error("the quick scan misses what the parser finds")
		}
		for _, d := range p.Directives {
			if d.Kind != Schema && !token.IsIdentifier(d.Name) {
				t.Errorf("accepted the name %q", d.Name)
			}
		}
		for _, d := range p.Diagnostics {
			if d.Message == "" || d.Pos < file.Syntax.FileStart || d.End < d.Pos || d.End > file.Syntax.FileEnd {
				t.Errorf("bad diagnostic %+v", d)
			}
			if d.Fix == nil {
				continue
			}
			if mended, ok := parseRemark(d.Fix.Edits[0].Text); !ok || mended.fault != "" {
				t.Errorf("the fix %q is itself at fault", d.Fix.Edits[0].Text)
			}
		}
	})
}
