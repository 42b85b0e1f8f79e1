package compile_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/stgen/stgen/internal/compile"
)

// Output is committed, so someone reviews what an edit does to it.
func TestOneMoreStateChangesFewLinesOfOutput(t *testing.T) {
	const most = 80
	path, err := filepath.Abs("../../examples/guard/tree.go")
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	before := outputWith(t, path, string(source))
	for _, next := range []string{`st.State("Rest"`, `st.State("Chase"`, `st.Group("Patrol"`, `st.State("East"`} {
		edited := strings.Replace(string(source), next, `st.State("Yawn", func() { st.Task(Heal{}) })`+"\n"+next, 1)
		after := outputWith(t, path, edited)
		lines := changedLines(string(before), string(after))
		if t.Logf("before %s, it adds or removes %d lines", next, lines); lines == 0 || lines > most {
			t.Errorf("want 1 to %d:\n%s", most, diff.Diff("before", before, "after", after))
		}
	}
}

// changedLines counts the lines of a shortest diff. That of package diff is longer, since it matches only unique lines.
func changedLines(before, after string) int {
	old, now := strings.Split(before, "\n"), strings.Split(after, "\n")
	common := make([]int, len(now)+1)
	for _, line := range old {
		above := slices.Clone(common)
		for i, other := range now {
			if common[i+1] = max(common[i], above[i+1]); line == other {
				common[i+1] = above[i] + 1
			}
		}
	}
	return len(old) + len(now) - 2*common[len(now)]
}

// outputWith returns what stgen would write for a package if one of its files held the source.
func outputWith(t *testing.T, path, source string) []byte {
	t.Helper()
	analysis, err := compile.Analyze(t.Context(), compile.Config{Dir: filepath.Dir(path), Overlay: map[string][]byte{path: []byte(source)}})
	if err != nil {
		t.Fatal(err)
	}
	files := analysis.Generate()
	if len(files) != 1 {
		t.Fatalf("there are %d files, and these diagnostics: %v", len(files), analysis.Diagnostics())
	}
	return files[0].Content
}
