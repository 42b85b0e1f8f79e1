package testtrees

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
)

// Generated code that is committed is in every clone, and in the diff of every change to the generator.
func TestCommittedOutputStaysWithinItsBudget(t *testing.T) {
	const budget = 40_000
	checkout := os.DirFS("../..")
	var files strings.Builder
	total := 0
	err := fs.WalkDir(checkout, ".", func(name string, entry fs.DirEntry, err error) error {
		switch base := path.Base(name); {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (base[0] == '.' || base == "node_modules"):
			return fs.SkipDir
		case base == "stgen_gen.go":
			content, err := fs.ReadFile(checkout, name)
			lines := bytes.Count(content, []byte("\n"))
			total += lines
			fmt.Fprintf(&files, "%7d %s\n", lines, name)
			return err
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if total == 0 || total > budget {
		t.Errorf("the generated files have %d lines, and may have %d. CONTRIBUTING.md says where else a test tree can go.\n%s", total, budget, &files)
	}
}
