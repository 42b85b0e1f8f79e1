package awkward

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stgen/stgen/internal/testmodule/scratch"
)

var (
	sets = flag.Uint64("sets", 1, "how many modules of awkward definitions to try")
	from = flag.Uint64("from", 0, "the seed of the first module")
)

const treesInASet = 5

const mainHeader = `
func compare(name string, both func() (got, want kit.Seen)) {
	got, want := both()
	for id := range 1000 {
		if !slices.Equal(got[id], want[id]) {
			fmt.Printf("%s: expression %d is %q, and in plain Go %q\n", name, id, got[id], want[id])
		}
	}
	if len(want) == 0 {
		fmt.Printf("%s: no expression was evaluated\n", name)
	}
}
`

func TestOutputCompilesPassesVetAndMeansWhatGoWould(t *testing.T) {
	for seed := *from; seed < *from+*sets; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			module := scratch.New(t)
			var imports, calls strings.Builder
			for i := range uint64(treesInASet) {
				name := fmt.Sprint("app", i)
				for path, source := range writeProgram(rand.New(rand.NewPCG(seed, i)), name) {
					module.Write(path, source)
				}
				fmt.Fprintf(&imports, "%q\n", scratch.Path+"/"+name)
				fmt.Fprintf(&calls, "compare(%q, %[1]s.Both)\n", name)
			}
			module.Write("main.go", fmt.Sprintf("package main\nimport (\n\"fmt\"\n\"slices\"\n%q\n%s)\n%s\nfunc main() {\n%s}\n",
				kitPath, &imports, mainHeader, &calls))

			for _, d := range module.Generate() {
				t.Errorf("%s [%s]", d, d.Code)
			}
			if t.Failed() {
				return
			}
			if output, err := module.Go("vet", "./..."); err != nil && (output == "" || notInherited(output) != "") {
				t.Errorf("go vet in %s: %v\n%s", module.Dir, err, output)
			}
			if output, err := module.Go("run", "."); err != nil || output != "" {
				t.Errorf("go run in %s: %v\n%s", module.Dir, err, output)
			}
		})
	}
}

// notInherited leaves out what go vet says of a || a and the like, in programs where chance has put one in the source.
func notInherited(findings string) string {
	for _, found := range regexp.MustCompile(`(app\d+)/\S*\b(?:app|lib)\.go:\S+ ((?:redundant|suspect) \w+):`).FindAllStringSubmatch(findings, -1) {
		findings = regexp.MustCompile(found[1]+`/\S+ `+found[2]+`:.*`).ReplaceAllString(findings, "")
	}
	return strings.TrimSpace(findings)
}
