package golden_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/stgen/stgen/gen"
	"github.com/stgen/stgen/internal/testmodule"
)

// module holds all the archives, a directory each, so that they share one generation, one link and one vet.
type module struct {
	dir         string
	diagnostics []gen.Diagnostic
}

func unpack(t *testing.T, archives []*archive) *module {
	var all txtar.Archive
	for _, a := range archives {
		for _, f := range a.Files {
			if !a.isExpectation(f) {
				all.Files = append(all.Files, txtar.File{Name: path.Join(a.name, f.Name), Data: f.Data})
			}
		}
	}
	m := &module{dir: testmodule.New(t, string(txtar.Format(&all)))}
	if err := os.CopyFS(filepath.Join(m.dir, "probe"), os.DirFS("internal/probe")); err != nil {
		t.Fatal(err)
	}
	return m
}

func (m *module) generate(t *testing.T, archives []*archive) {
	config := gen.Config{Dir: m.dir, Env: testmodule.Environment()}
	for _, a := range archives {
		if !a.isFrozen() {
			config.Patterns = append(config.Patterns, "./"+a.name+"/...")
		}
	}
	if len(config.Patterns) == 0 {
		return
	}
	result, err := gen.Generate(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	m.diagnostics = result.Diagnostics
}

// reported is the diagnostics of one archive, with paths that start in it.
func (m *module) reported(a *archive) (text string, refused bool) {
	prefix := filepath.Join(m.dir, a.name) + string(filepath.Separator)
	for _, d := range m.diagnostics {
		if file, ok := strings.CutPrefix(d.Start.Filename, prefix); ok {
			d.Start.Filename = filepath.ToSlash(file)
			text += fmt.Sprintf("%v [%s]\n", d, d.Code)
			refused = refused || !d.Warning
		}
	}
	return text, refused
}

// build vets every archive that has no error, and links those that run into one program.
func (m *module) build(t *testing.T, archives []*archive) {
	var imports, mains strings.Builder
	packages := []string{"."}
	for i, a := range archives {
		if _, refused := m.reported(a); refused {
			continue
		}
		packages = append(packages, "./"+a.name+"/...")
		if a.has(stdout) {
			fmt.Fprintf(&imports, "import a%d %q\n", i, "example.com/m/"+a.name)
			fmt.Fprintf(&mains, "%q: a%d.Main,\n", a.name, i)
		}
	}
	source := fmt.Sprintf("package main\nimport \"os\"\n%s\nfunc main() { map[string]func(){\n%s}[os.Args[1]]() }\n", &imports, &mains)
	if err := os.WriteFile(filepath.Join(m.dir, "main.go"), []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	m.execute(t, "go", "build", raceFlag(), "-buildvcs=false", "-ldflags=-w", "-o", m.program(), ".")
	m.execute(t, "go", append([]string{"vet", raceFlag()}, packages...)...)
}

func (m *module) program() string { return filepath.Join(m.dir, "archives.exe") }

// execute returns what a command prints. The test fails if the command does, or hangs.
func (m *module) execute(t *testing.T, name string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 8*time.Minute)
	defer cancel()
	var stderr strings.Builder
	command := exec.CommandContext(ctx, name, args...)
	command.Dir, command.Env, command.Stderr = m.dir, testmodule.Environment(), &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s%s", filepath.Base(name), args[0], err, output, &stderr)
	}
	return string(output)
}

// raceFlag has the archives run under the race detector when this test does.
func raceFlag() string {
	info, ok := debug.ReadBuildInfo()
	return fmt.Sprint("-race=", ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}))
}
