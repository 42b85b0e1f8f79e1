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

	plain    = flag.Int("plain", 12, "how many trees of a new set have no regions, history, Defer or ways out")
	composed = flag.Int("composed", 10, "how many may have those")
)

func freshSource(seed uint64) ([]byte, error) { return grow.Source(seed, *plain, *composed) }

func TestMain(m *testing.M) {
	ondemand.Test(m, ondemand.Package{Path: grow.Usual.Path, Source: func() ([]byte, error) {
		if *trees == 0 {
			return grow.Usual.Source()
		}
		return freshSource(*trees)
	}}, grow.Laws(func() uint64 { return *trees }), ondemand.Written("github.com/stgen/stgen/internal/properties/internal/testtrees", testtrees.Source))
}

// TestFreshTrees vets new trees in a temporary module, and runs the other tests with them in place of the usual ones.
func TestFreshTrees(t *testing.T) {
	if *fresh == 0 {
		t.Skip("needs -fresh N")
	}
	for seed := *from; seed < *from+*fresh; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			source, err := freshSource(seed)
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
			if output, err := module.TestWith(nil, "-trees", fmt.Sprint(seed), "-seeds", fmt.Sprint(*seeds), "-plain", fmt.Sprint(*plain), "-composed", fmt.Sprint(*composed)); err != nil {
				t.Errorf("%v\n%s\nTo test these trees alone, use -trees %d.", err, output, seed)
			}
		})
	}
}
