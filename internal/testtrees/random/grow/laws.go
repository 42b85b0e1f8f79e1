package grow

import (
	"fmt"
	"go/format"
	"math/rand/v2"

	"github.com/stgen/stgen/internal/testtrees/ondemand"
)

// Laws fills the package laws with trees that grow from a seed.
func Laws(seed func() uint64) ondemand.Package {
	return ondemand.Package{Path: Usual.Path + "/laws", Source: func() ([]byte, error) { return lawSource(seed(), 3) }}
}

// ownAffair is all that a region can do without affecting another or drawing a random number.
const ownAffair = (everything | composing | predictable) &^ (routers | globals)

func lawSource(seed uint64, sets int) ([]byte, error) {
	var f file
	f.line(header, "laws")
	f.line("// Sets are the trees: first one with regions, and then one for each region.\nvar Sets = [][]script.Tree{")
	for set := range sets {
		f.line("{script.TreeOf(newSet%d), script.TreeOf(newSet%[1]dAlone1), script.TreeOf(newSet%[1]dAlone2)},", set)
	}
	f.line("}")
	for set := range sets {
		f.random = rand.New(rand.NewPCG(seed, uint64(set)))
		f.line("\n//stgen:tree set%d\nfunc set%[1]dDefinition(w *script.World, p script.Args) {", set)
		for part := 1; part <= 2; part++ {
			f.line("st.Region(\"R%d\", func() {\n%s})", part, keptRunning(set, part))
		}
		f.line("}")
		for part := 1; part <= 2; part++ {
			f.line("\n//stgen:tree set%dAlone%d\nfunc set%[1]dAlone%[2]dDefinition(w *script.World, p script.Args) {\n%s}", set, part, keptRunning(set, part))
			f.features = ownAffair & (feature(f.random.Uint32()) | events | predictable)
			f.function(&function{name: fmt.Sprintf("set%dPart%d", set, part), kind: subtree, nesting: 1}, 4+f.below(4))
		}
	}
	return format.Source([]byte(f.String()))
}

// keptRunning is the body of a tree or region that runs a random subtree, and takes every completion.
func keptRunning(set, part int) string {
	return fmt.Sprintf(`st.State("Run%[2]d", func() {
		set%[1]dPart%[2]d(w, %[2]d, w.M, w.Foe)
		st.OnCompleted().Goto("Run%[2]d")
		st.OnCompleted().Next()
	})
	st.State("Rest%[2]d", func() { st.OnTick().Goto("Run%[2]d") })
	`, set, part)
}
