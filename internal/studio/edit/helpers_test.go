package edit_test

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/studio/scope"
	"github.com/stgen/stgen/internal/testmodule"
)

// lab is a package of node types with room for many files, so that one load serves a whole table of cases.
type lab struct{ dir string }

//go:embed testdata/lab/nodes.go
var nodeTypes string

// newLab leaves the files empty on disk, so that the go command has little to compile.
func newLab(t *testing.T, files int) lab {
	t.Helper()
	archive := "-- nodes.go --\n" + nodeTypes
	for i := range files {
		archive += "-- " + lab{}.path(i) + " --\npackage lab\n"
	}
	return lab{testmodule.New(t, archive)}
}

func (l lab) path(i int) string { return filepath.Join(l.dir, fmt.Sprintf("case%d.go", i)) }

// load reads the files, each of which must have one definition, and returns those in the same order.
func (l lab) load(t *testing.T, files []string) (*compile.Analysis, []*scope.Definition) {
	t.Helper()
	overlay := map[string][]byte{}
	for i, source := range files {
		overlay[l.path(i)] = []byte(source)
	}
	a, err := compile.Analyze(t.Context(), compile.Config{Dir: l.dir, Overlay: overlay})
	if err != nil {
		t.Fatal(err)
	}
	byPath := map[string]*def.Definition{}
	for _, d := range a.Packages[0].Definitions {
		byPath[d.File.Path] = d
	}
	definitions := make([]*scope.Definition, len(files))
	for i := range files {
		if byPath[l.path(i)] == nil {
			t.Fatalf("no definition was read from:\n%s\n%v", files[i], a.Diagnostics())
		}
		definitions[i] = scope.Of(a, byPath[l.path(i)])
	}
	return a, definitions
}

// expectValidGo fails for each error that the Go compiler would report.
func expectValidGo(t *testing.T, a *compile.Analysis) {
	t.Helper()
	for _, fault := range a.Packages[0].Package.TypeErrors {
		t.Errorf("%v, in:\n%s", fault, a.Loaded.Source(fault.Pos))
	}
}
