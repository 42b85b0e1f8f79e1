package properties

import (
	"flag"
	"fmt"
	"testing"

	"github.com/stgen/stgen/internal/properties/internal/testtrees"
	"github.com/stgen/stgen/internal/testmodule/scratch"
	"github.com/stgen/stgen/internal/testtrees/ondemand"
	"github.com/stgen/stgen/internal/testtrees/random/grow"
)

var (
	fresh = flag.Uint64("fresh", 0, "how many new sets of random trees to grow and test")
	from  = flag.Uint64("from", 2, "the seed of the first new set")
	trees = flag.Uint64("trees", 0, "test the set of random trees with this seed, in place of the usual one")
)

const treesInAFreshSet = 40

func TestMain(m *testing.M) {
	ondemand.Test(m, ondemand.Package{Path: grow.Usual.Path, Source: func() ([]byte, error) {
		if *trees == 0 {
			return grow.Usual.Source()
		}
		return grow.Source(*trees, treesInAFreshSet)
	}}, ondemand.Written("github.com/stgen/stgen/internal/properties/internal/testtrees", testtrees.Source))
}

// TestFreshTrees vets new trees in a temporary module, and runs the other tests with them in place of the usual ones.
func TestFreshTrees(t *testing.T) {
	if *fresh == 0 {
		t.Skip("needs -fresh N")
	}
	for seed := *from; seed < *from+*fresh; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			source, err := grow.Source(seed, treesInAFreshSet)
			if err != nil {
				t.Fatal(err)
			}
			module := scratch.New(t)
			module.Write("trees.go", string(source))
			if errors := module.Generate(); len(errors) > 0 {
				t.Fatalf("stgen reports %v", errors)
			}
			if output, err := module.Go("vet"); err != nil {
				t.Fatalf("go vet: %v\n%s", err, output)
			}
			if output, err := module.TestWith(nil, "-trees", fmt.Sprint(seed), "-seeds", fmt.Sprint(*seeds)); err != nil {
				t.Errorf("%v\n%s\nTo test these trees alone, use -trees %d.", err, output, seed)
			}
		})
	}
}
