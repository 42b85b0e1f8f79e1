// Stgenvet runs stgen's checks under go vet:
//
//	go get -tool github.com/stgen/stgen/cmd/stgenvet
//	go vet -vettool="$(go tool -n stgenvet)" ./...
//
// With -fix, go vet applies the suggested fixes.
package main

import (
	"crypto/sha256"
	"fmt"
	"log"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/stgen/stgen/analyzer"
)

func main() { unitchecker.Main(exitingOnFailure(*analyzer.Analyzer), fingerprint) }

// exitingOnFailure keeps go vet from caching a failure to load. Its cause is in the environment, which the cache's key
// leaves out, so it would outlast the mending.
func exitingOnFailure(a analysis.Analyzer) *analysis.Analyzer {
	run := a.Run
	a.Run = func(pass *analysis.Pass) (any, error) {
		result, err := run(pass)
		if err != nil {
			log.Fatal(err)
		}
		return result, nil
	}
	return &a
}

// fingerprint keeps go vet's cache honest. It reuses a package's result while the compiled code and the facts of
// its imports are the same, but stgen also reads what leaves no trace in compiled code: directives, and the
// unexported constants behind defaults.
var fingerprint = &analysis.Analyzer{
	Name:      "stgenfingerprint",
	Doc:       "make go vet check a package again when the source of a dependency changes",
	FactTypes: []analysis.Fact{new(digest)},
	Run:       exportDigest,
}

// digest covers the source of a package and of all that it depends on.
type digest struct{ Sum []byte }

func (*digest) AFact() {}

func exportDigest(pass *analysis.Pass) (any, error) {
	hash := sha256.New()
	for _, file := range pass.Files {
		content, err := pass.ReadFile(pass.Fset.File(file.FileStart).Name())
		if err != nil {
			return nil, fmt.Errorf("reading the source of %s: %w", pass.Pkg.Path(), err)
		}
		hash.Write(content)
	}
	for _, imported := range pass.Pkg.Imports() {
		if theirs := new(digest); pass.ImportPackageFact(imported, theirs) {
			hash.Write(theirs.Sum)
		}
	}
	pass.ExportPackageFact(&digest{hash.Sum(nil)})
	return nil, nil
}
