// Package check takes loaded packages through reading and linking, and gathers every error and warning.
package check

import (
	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/internal/compile/load"
)

// Result is what was found in one package.
type Result struct {
	Package     *load.Package
	Definitions []*def.Definition
	Trees       []*link.Tree // in file order; usable if there is no error and the package is not blocked
	Diagnostics diag.List    // in file order; some may lie in other packages, at the nodes that this one uses
	Blocked     bool         // it links to a package that has errors
}

// Packages checks each package, and returns their results in the same order.
func Packages(sources load.Sources, packages []*load.Package) []*Result {
	results := make([]*Result, len(packages))
	for i, p := range packages {
		results[i] = &Result{Package: p}
	}
	return results
}
