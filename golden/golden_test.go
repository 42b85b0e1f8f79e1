// Package golden_test generates, vets, builds and runs the archives below this directory. README.md gives their format.
package golden_test

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	// The archives import these, so a change to them must void a cached result.
	_ "github.com/stgen/stgen/annotations"
	_ "github.com/stgen/stgen/runtime/host"
	_ "github.com/stgen/stgen/runtime/nodes"
	_ "github.com/stgen/stgen/runtime/snapshot"
	_ "github.com/stgen/stgen/runtime/trace"
)

var update = flag.Bool("update", false, "rewrite what the archives expect")

func TestArchives(t *testing.T) {
	var (
		chosen []*archive
		m      *module
	)
	// Each subtest that -run lets through signs up, and then waits in Parallel until this function has returned.
	for _, a := range readArchives(t) {
		t.Run(a.name, func(t *testing.T) {
			chosen = append(chosen, a)
			t.Parallel()
			if m == nil {
				t.Skip("the archives did not build")
			}
			a.expect(t, func(section string) string { return m.actual(t, a, section) })
		})
	}
	unpacked := unpack(t, chosen)
	unpacked.generate(t, chosen)
	unpacked.build(t, chosen)
	m = unpacked
}

// actual is what a section of the archive would hold if it were written now.
func (m *module) actual(t *testing.T, a *archive, section string) string {
	reported, refused := m.reported(a)
	switch section {
	case diagnostics:
		return reported
	case stdout:
		if refused {
			t.Fatalf("it cannot run:\n%s", reported)
		}
		return m.execute(t, m.program(), a.name)
	}
	generated, err := os.ReadFile(filepath.Join(m.dir, a.name, section))
	if err != nil {
		t.Fatalf("%v\n%s", err, reported)
	}
	return string(generated)
}
