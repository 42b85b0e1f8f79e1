package docs_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stgen/stgen/gen"
	_ "github.com/stgen/stgen/runtime/nodes" // so that go test runs this again when they change
)

// examples holds the trees of the pages, whose generated code is too large to commit.
const examples = "testdata/manual"

func TestExamplesHaveNoWarningAndPrintWhatThePagesSay(t *testing.T) {
	result, err := gen.Generate(t.Context(), gen.Config{Dir: examples, Check: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range result.Diagnostics {
		if d.Code != "stale-output" {
			t.Errorf("%v [%s]", d, d.Code)
		}
	}
	if len(result.Files) != 1 {
		t.Fatalf("stgen gives %d files", len(result.Files))
	}

	output := result.Files[0]
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {output.Path: temporary(t, output.Content)}})
	if err != nil {
		t.Fatal(err)
	}
	if said, err := exec.Command("go", "test", "-overlay", temporary(t, overlay), "./"+examples).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, said)
	}
}

func temporary(t *testing.T, content []byte) (path string) {
	path = filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}
