package golden_test

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
)

// The sections of an archive that are not inputs.
const (
	generatedFile = "stgen_gen.go"
	diagnostics   = "diagnostics"
	stdout        = "stdout"
)

type archive struct {
	*txtar.Archive
	name string // such as "events/share": its file, and its directory in the module
}

func readArchives(t *testing.T) []*archive {
	files, err := filepath.Glob("*/*.txtar")
	if err != nil || len(files) == 0 {
		t.Fatalf("no archives: %v", err)
	}
	var all []*archive
	for _, file := range files {
		parsed, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, &archive{parsed, strings.TrimSuffix(filepath.ToSlash(file), ".txtar")})
		if again := all[len(all)-1].afresh(); again != nil {
			all = append(all, again)
		}
	}
	return all
}

// isFrozen says whether the archive's generated files are inputs, written by an earlier release.
func (a *archive) isFrozen() bool { return path.Dir(a.name) == "compat" }

// afresh is a frozen archive as a user has it who has upgraded and generated again, or nil if that would show nothing new.
func (a *archive) afresh() *archive {
	if !a.isFrozen() || !a.has(generatedFile) || strings.Contains(a.name, "-code-") {
		return nil
	}
	files := slices.DeleteFunc(slices.Clone(a.Files), func(f txtar.File) bool { return f.Name == generatedFile })
	return &archive{&txtar.Archive{Files: files}, path.Join("afresh", path.Base(a.name))}
}

// isOld says whether an earlier release fixed the archive's output. Later ones may warn of more, so only that is compared.
func (a *archive) isOld() bool { return a.isFrozen() || path.Dir(a.name) == "afresh" }

func (a *archive) has(section string) bool {
	return slices.ContainsFunc(a.Files, func(f txtar.File) bool { return f.Name == section })
}

func (a *archive) isExpectation(f txtar.File) bool {
	return f.Name == diagnostics || f.Name == stdout || path.Base(f.Name) == generatedFile && !a.isFrozen()
}

// expect compares each section that is an expectation with what happened. With -update it rewrites the archive instead.
func (a *archive) expect(t *testing.T, actual func(section string) string) {
	if !a.has(diagnostics) && !a.isOld() {
		a.Files = append(a.Files, txtar.File{Name: diagnostics})
	}
	changed := false
	for i, f := range a.Files {
		if !a.isExpectation(f) {
			continue
		}
		got := actual(f.Name)
		switch {
		case got == string(f.Data):
		case *update && !a.isOld():
			a.Files[i].Data, changed = []byte(got), true
		default:
			t.Errorf("%s (-want +got):\n%s", f.Name, cmp.Diff(strings.Split(string(f.Data), "\n"), strings.Split(got, "\n")))
		}
	}
	a.Files = slices.DeleteFunc(a.Files, func(f txtar.File) bool { return f.Name == diagnostics && len(f.Data) == 0 })
	if !a.has(stdout) && !a.has(diagnostics) {
		t.Errorf("the archive needs %s or %s", stdout, diagnostics)
	}
	if changed && !t.Failed() {
		if err := os.WriteFile(a.name+".txtar", txtar.Format(a.Archive), 0o666); err != nil {
			t.Error(err)
		}
	}
}
