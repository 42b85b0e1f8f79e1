package link

import (
	"go/ast"
	"slices"
	"strings"
	"testing"

	"github.com/stgen/stgen/internal/compile/def"
)

// The definition is built by hand, since a source with so many nodes is slow to load.
func TestNodesOnAPath(t *testing.T) {
	nodes := func(n int) []def.Step { return slices.Repeat([]def.Step{&def.Node{}}, n) }
	for own, fits := range map[int]bool{maxPathNodes - 3: true, maxPathNodes - 2: false} {
		at := ast.NewIdent("at")
		root := &def.State{Name: "Root", At: at, Steps: nodes(1), Conditions: []*def.Node{{}}}
		root.Children = []*def.State{{Name: "Aside", At: at, Steps: nodes(9)}, {Name: "Busy", At: at, Steps: nodes(own)}}
		d := &def.Definition{Root: root, Globals: nodes(1)}
		linker := NewLinker(nil)
		faults := linker.Faults(d)
		if linker.Fits(d) != fits || !fits && (len(faults) != 1 || !strings.Contains(faults[0].Message, "state Busy puts 65536 nodes")) {
			t.Errorf("with %d tasks: got fits %t and %d faults", own, linker.Fits(d), len(faults))
		}
	}
}
