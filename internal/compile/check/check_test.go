package check_test

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/stgen/stgen/internal/compile/check"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/testmodule"
)

// kit holds the nodes that any test may use.
const kit = `
-- kit/kit.go --
type Mark struct{}
type Work struct{ Count int ~st:"output"~ }
type Use struct{ V any ~st:"input"~ }
type Is struct{ V bool ~st:"input"~ }
type Bell struct{ Rang runtime.Delegate ~st:"output"~ }

func (*Mark) Enter(*runtime.Context)              {}
func (*Work) Tick(*runtime.Context) runtime.Status { return runtime.Running }
func (*Use) Tick(*runtime.Context)                {}
func (i *Is) Test(*runtime.Context) bool          { return i.V }
func (*Bell) Tick(*runtime.Context)               {}
func (*Bell) Hear(*runtime.Context)               {}

var Yes bool
`

var knownImports = map[string]string{
	"st":      "github.com/stgen/stgen/annotations",
	"runtime": "github.com/stgen/stgen/runtime",
	"nodes":   "github.com/stgen/stgen/runtime/nodes",
	"time":    "time",
	"sync":    "sync",
	"kit":     "example.com/m/kit",
}

// complete gives a file that has no package clause one, and the known imports that it uses, all on its first line.
func complete(name, source string) string {
	if strings.HasPrefix(source, "package ") || strings.HasPrefix(source, "//go:build ") {
		return source
	}
	head := "package " + path.Base(path.Dir(name))
	for alias, imported := range knownImports {
		if regexp.MustCompile(`\b` + alias + `\.[A-Z]`).MatchString(source) {
			head += fmt.Sprintf("; import %s %q", alias, imported)
		}
	}
	return head + "\n" + source
}

// loadFiles loads the files of an archive, and the kit, as one module. It also returns the module's directory.
func loadFiles(t testing.TB, files ...txtar.File) (*load.Result, string) {
	t.Helper()
	archive := txtar.Parse([]byte(strings.ReplaceAll(kit, "~", "`")))
	archive.Files = append(archive.Files, files...)
	for i, f := range archive.Files {
		archive.Files[i].Data = []byte(complete(f.Name, string(f.Data)))
	}
	dir := testmodule.New(t, string(txtar.Format(archive)))
	loaded, err := load.Load(t.Context(), load.Config{Dir: dir, Patterns: []string{"./..."}})
	if err != nil {
		t.Fatal(err)
	}
	return loaded, dir
}

func checkArchive(t testing.TB, archive string) map[string]*check.Result {
	t.Helper()
	loaded, _ := loadFiles(t, txtar.Parse([]byte(strings.ReplaceAll(archive, "~", "`"))).Files...)
	results := map[string]*check.Result{}
	for _, result := range check.Packages(loaded.Sources, loaded.Packages) {
		results[result.Package.Types.Name()] = result
	}
	return results
}

// expectation is one part of a comment such as: // want code `words` `more words`; other-code
type expectation struct {
	line  int
	code  diag.Code
	words []string
}

func expectationsIn(source []byte) []expectation {
	var all []expectation
	for i, line := range strings.Split(string(source), "\n") {
		_, comment, _ := strings.Cut(line, "// want ")
		for _, part := range regexp.MustCompile("([a-z-]+)((?: `[^`]*`)*)").FindAllStringSubmatch(comment, -1) {
			all = append(all, expectation{i + 1, diag.Code(part[1]), strings.Split(part[2], "`")})
		}
	}
	return all
}

func (e expectation) isMetBy(d diag.Located) bool {
	return d.Span.Start.Line == e.line && d.Code == e.code &&
		!slices.ContainsFunc(e.words, func(words string) bool { return !strings.Contains(d.Message, words) })
}

// TestDiagnostics wants exactly the diagnostics that the comments in testdata name. An archive whose header has the
// line "errors only" disregards warnings. Each archive is a directory of one module, so that all load at once.
func TestDiagnostics(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob("testdata/*.txtar")
	var files []txtar.File
	errorsOnly := map[string]bool{}
	for _, file := range paths {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range archive.Files {
			f.Name = path.Join(strings.TrimSuffix(filepath.Base(file), ".txtar"), f.Name)
			files, errorsOnly[f.Name] = append(files, f), strings.Contains(string(archive.Comment), "\nerrors only\n")
		}
	}
	loaded, dir := loadFiles(t, files...)
	found := diagnosticsByFile(t, loaded)
	for _, f := range files {
		name := filepath.Join(dir, f.Name)
		t.Run(f.Name, func(t *testing.T) {
			got := slices.DeleteFunc(found[name], func(d diag.Located) bool { return errorsOnly[f.Name] && !d.IsError() })
			compareWithComments(t, name, got)
		})
		delete(found, name)
	}
	for name, stray := range found {
		t.Errorf("%s: unexpected %v", name, stray)
	}
}

func diagnosticsByFile(t *testing.T, loaded *load.Result) map[string][]diag.Located {
	found := map[string][]diag.Located{}
	for _, result := range check.Packages(loaded.Sources, loaded.Packages) {
		var own []diag.Located
		for _, d := range result.Diagnostics {
			own = append(own, d.Locate(loaded.Fset, nil))
		}
		inOrder := slices.IsSortedFunc(own, func(a, b diag.Located) int {
			return cmp.Or(cmp.Compare(a.Span.File, b.Span.File), cmp.Compare(a.Span.Start.Offset, b.Span.Start.Offset))
		})
		if !inOrder {
			t.Errorf("the diagnostics of %s are not in file order", result.Package.Dir)
		}
		for _, d := range result.Package.Diagnostics {
			own = append(own, d.Locate(loaded.Fset, nil))
		}
		for _, d := range own {
			if !slices.ContainsFunc(found[d.Span.File], func(known diag.Located) bool { return known.Compare(d) == 0 }) {
				found[d.Span.File] = append(found[d.Span.File], d)
			}
		}
	}
	return found
}

func compareWithComments(t *testing.T, file string, got []diag.Located) {
	source, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(source), "\n")
	for _, want := range expectationsIn(source) {
		if i := slices.IndexFunc(got, want.isMetBy); i >= 0 {
			got = slices.Delete(got, i, i+1)
		} else {
			t.Errorf("missing %s at: %s", want.code, strings.TrimSpace(lines[want.line-1]))
		}
	}
	for _, d := range got {
		t.Errorf("unexpected %s: %s\nat: %s", d.Code, d.Message, strings.TrimSpace(lines[d.Span.Start.Line-1]))
	}
}
