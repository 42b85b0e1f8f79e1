package gen_test

import (
	"context"
	"fmt"
	"log"
	"path/filepath"

	"github.com/stgen/stgen/gen"
)

// A build script can find out which generated files are stale. Without Check, it would write them.
func ExampleGenerate() {
	result, err := gen.Generate(context.Background(), gen.Config{Patterns: []string{"./testdata/door"}, Check: true})
	if err != nil {
		log.Fatal(err) // the packages could not be loaded
	}
	for _, d := range result.Diagnostics {
		fmt.Println(filepath.Base(d.Start.Filename), d.Code)
	}
	fmt.Println("failed:", result.Failed())
	// Output:
	// stgen_gen.go stale-output
	// failed: true
}
