package diag_test

import (
	"fmt"
	"go/build"
	"go/format"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/testmodule"
)

// filesOf lays an example out in dir, as the comment on Explanation says.
func filesOf(dir, example string) []txtar.File {
	archive := txtar.Parse([]byte(strings.ReplaceAll(example, "example.com/game", "example.com/m/"+dir)))
	head := "package game\n\n"
	for _, spec := range []string{`st "github.com/stgen/stgen/annotations"`, `runtime "github.com/stgen/stgen/runtime"`, `time "time"`} {
		if regexp.MustCompile(`\b` + strings.Fields(spec)[0] + `\.[A-Z]`).Match(archive.Comment) {
			head += "import " + spec + "\n"
		}
	}
	files := archive.Files
	files = append(files, txtar.File{Name: "example.go", Data: append([]byte(head+"\n"), archive.Comment...)})
	for i := range files {
		files[i].Name = path.Join(dir, files[i].Name)
	}
	return files
}

// diagnose returns the diagnostics of a module, by the first two parts of their paths.
func diagnose(t *testing.T, dir string, overlay map[string][]byte) map[string][]diag.Located {
	analysis, err := compile.Analyze(t.Context(), compile.Config{Dir: dir, Patterns: []string{"./..."}, Overlay: overlay})
	if err != nil {
		t.Fatal(err)
	}
	analysis.Generate()
	found := map[string][]diag.Located{}
	for _, d := range analysis.Diagnostics() {
		parts := strings.Split(filepath.ToSlash(strings.TrimPrefix(d.Span.File, dir)), "/")
		found[path.Join(parts[:3]...)] = append(found[path.Join(parts[:3]...)], d)
	}
	return found
}

func canRun(e diag.Explanation) bool {
	_, err := exec.LookPath("gcc")
	return e.Wrong != "" && (e.Code != diag.CgoInDefinition || build.Default.CgoEnabled && err == nil)
}

func TestExamples(t *testing.T) {
	var archive txtar.Archive
	var explanations []diag.Explanation
	for _, code := range diag.Codes() {
		if e, _ := diag.Explain(code); canRun(e) {
			explanations = append(explanations, e)
			archive.Files = slices.Concat(archive.Files, filesOf("wrong/"+string(code), e.Wrong), filesOf("right/"+string(code), e.Right))
		}
	}
	dir := testmodule.New(t, string(txtar.Format(&archive)))
	found, fixed := diagnose(t, dir, nil), map[string][]byte{}
	var mended []string
	for _, e := range explanations {
		wrong := found["wrong/"+string(e.Code)]
		if len(wrong) != 1 || wrong[0].Code != e.Code || wrong[0].IsError() == e.Warning {
			t.Errorf("the wrong example of %s should give that alone, and gives%s", e.Code, list(wrong))
		} else if wrong[0].Fix != nil {
			fixed[wrong[0].Span.File], mended = applyFix(t, wrong[0]), append(mended, "wrong/"+string(e.Code))
		}
		if right := found["right/"+string(e.Code)]; len(right) > 0 {
			t.Errorf("the right example of %s gives%s", e.Code, list(right))
		}
		if formatted, err := format.Source([]byte(e.Right)); err == nil && string(formatted) != e.Right {
			t.Errorf("the right example of %s should be formatted as:\n%s", e.Code, formatted)
		}
	}
	found = diagnose(t, dir, fixed)
	for _, example := range mended {
		if len(found[example]) > 0 {
			t.Errorf("%s, with its fix applied, gives%s", example, list(found[example]))
		}
	}
}

func applyFix(t *testing.T, d diag.Located) []byte {
	source, err := os.ReadFile(d.Span.File)
	if err != nil {
		t.Fatal(err)
	}
	for _, edit := range slices.Backward(d.Fix.Edits) {
		source = slices.Replace(source, edit.Span.Start.Offset, edit.Span.End.Offset, []byte(edit.Text)...)
	}
	return source
}

func list(diagnostics []diag.Located) string {
	text := fmt.Sprintf(" %d:", len(diagnostics))
	for _, d := range diagnostics {
		text += fmt.Sprintf("\n\t%s [%s]", d.Message, d.Code)
	}
	return text
}
