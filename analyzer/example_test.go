package analyzer_test

import (
	"fmt"
	"log"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/stgen/stgen/analyzer"
)

// Any driver can run the analyzer. Here it finds Goto("Opne") in a tree that has a state Open.
func Example() {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, "./testdata/door")
	if err != nil {
		log.Fatal(err)
	}
	results, err := checker.Analyze([]*analysis.Analyzer{analyzer.Analyzer}, loaded, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range results.Roots[0].Diagnostics {
		fmt.Printf("line %d: %s\n", loaded[0].Fset.Position(d.Pos).Line, d.Category)
		fmt.Printf("write %s\n", d.SuggestedFixes[0].TextEdits[0].NewText)
	}
	// Output:
	// line 7: unknown-target
	// write "Open"
}
