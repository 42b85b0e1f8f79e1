package properties

import (
	"flag"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stgen/stgen/internal/testmodule/scratch"
	"github.com/stgen/stgen/internal/testtrees/random/grow"
)

var (
	fresh = flag.Uint64("fresh", 0, "how many new sets of random trees to grow and test")
	from  = flag.Uint64("from", 2, "the seed of the first new set")
)

// TestFreshTrees generates new trees in a temporary module, and runs the other tests with them in place of the fixed ones.
func TestFreshTrees(t *testing.T) {
	if *fresh == 0 {
		t.Skip("needs -fresh N")
	}
	for seed := *from; seed < *from+*fresh; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			source, err := grow.Source(seed, 40)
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
			replaced := map[string]string{}
			for _, name := range []string{"trees.go", "stgen_gen.go"} {
				replaced[filepath.Join("..", "testtrees", "random", name)] = filepath.Join(module.Dir, name)
			}
			if output, err := module.TestWith(replaced, "-skip", "TestRunsAreAsRecorded", "-seeds", fmt.Sprint(*seeds)); err != nil {
				t.Errorf("%v\n%s\nThe trees are in %s, which -artifacts keeps.", err, output, module.Dir)
			}
		})
	}
}
