package gen_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stgen/stgen/gen"
	"github.com/stgen/stgen/internal/testmodule"
)

const misspelt = `//go:build editor

package ai

import st "github.com/stgen/stgen/annotations"

//stgen:tre Door
func door() { st.State("Shut", nil) }
`

func generate(t *testing.T, config gen.Config) *gen.Result {
	t.Helper()
	result, err := gen.Generate(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestAProgramCanMendAndGenerate(t *testing.T) {
	dir := testmodule.New(t, "-- ai.go --\n"+misspelt+"-- doc.go --\npackage ai\n")
	path, config := filepath.Join(dir, "ai.go"), gen.Config{Dir: dir, Tags: []string{"editor"}}

	result := generate(t, config)
	if !result.Failed() || len(result.Files) != 0 || len(result.Diagnostics) != 1 {
		t.Fatalf("got %+v, want one error and no file", result)
	}
	d := result.Diagnostics[0]
	if d.Code != "malformed-directive" || !strings.HasPrefix(d.String(), path+":7:1: unknown directive") {
		t.Fatalf("got %s (%s)", d, d.Code)
	}
	edit := d.Fix.Edits[0]
	if err := os.WriteFile(path, []byte(misspelt[:edit.Start.Offset]+edit.Text+misspelt[edit.End.Offset:]), 0o666); err != nil {
		t.Fatal(err)
	}

	for _, changed := range []bool{true, false} {
		result = generate(t, config)
		if result.Failed() || len(result.Files) != 1 || result.Files[0].Changed != changed {
			t.Fatalf("got %v and %d files, want one with Changed %t", result.Diagnostics, len(result.Files), changed)
		}
		if written, err := os.ReadFile(result.Files[0].Path); err != nil || !bytes.Equal(written, result.Files[0].Content) {
			t.Errorf("the file differs from the result (%v)", err)
		}
	}

	config.Tags, config.Env = []string{}, append(os.Environ(), "GOFLAGS=-tags=editor")
	if result = generate(t, config); len(result.Files) != 1 {
		t.Errorf("got %d files: Env was not heeded", len(result.Files))
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := gen.Generate(ctx, gen.Config{Dir: "testdata/door", Check: true}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
}
