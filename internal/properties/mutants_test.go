package properties

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stgen/stgen/internal/testmodule/scratch"
)

var mutate = flag.Bool("mutants", false, "break rules on purpose, and expect the tests to fail")

// mutants each replace a piece of the engine's or the generator's source, and name the test that must notice.
var mutants = []struct{ name, right, wrong, test string }{
	{"globals do not stop", "\t\tif n.isNode() {\n\t\t\tr.exitNode(n)", "\t\tif n.isNode() {\n\t\t\tr.Progress[n.Slot] = 0", "TestEveryEnterHasOneExit"},
	{"the limit is six", "const maxStreak = 5", "const maxStreak = 6", "TestEveryTickEnds"},
	{"a shared event fires again", "return slices.Contains(e.fired, transition)", "return slices.Contains(e.fired, -transition)", "TestEveryTickEnds"},
	{"the fast path takes a negative delta", "now >= c.elapsed && ", "", "TestEveryRouteMakesTheSameCalls"},
	{"carried events stay for good", "e.carried && !e.advanced", "false", "TestTheQueueNeverClogs"},
	{"a region that exits loses its events", "\t\tr.handBack(region.lane)\n", "", "TestNoEventVanishes"},
	{"a region has no full round", "!l.has(turned) && !r.onlyFollows", "false", "TestARegionThatKeepsToItself"},
	{"events are not reused", "c.pool.Put(c)", "_ = c", "TestAWarmTreeAllocatesNothing"},
	{"plan lets a leaf complete untold", "len(above.Order.Announce) > 0 ||", "false ||", "TestEveryRouteMakesTheSameCalls"},
	{"plan lets regions share progress", "progress, stamps = mostProgress, mostStamps", "stamps = mostStamps", "TestEveryEnterHasOneExit"},
	{"emit leaves timers set", "case engine.OpClearStamp:\n\t\t\tcode = append(code, m.clearStamp(op))", "case engine.OpClearStamp:", "TestEveryRouteMakesTheSameCalls"},
	{"emit scans no more after a Stay", "again := plan.HasOp(take, engine.OpScanAgain) &&", "again := false &&", "TestEveryRouteMakesTheSameCalls"},
}

func TestEachMutantFitsTheSource(t *testing.T) {
	for _, m := range mutants {
		fileWith(t, m.right)
	}
}

func TestBrokenRulesAreNoticed(t *testing.T) {
	if !*mutate {
		t.Skip("needs -mutants")
	}
	for _, m := range mutants {
		t.Run(m.name, func(t *testing.T) {
			path, source := fileWith(t, m.right)
			module := scratch.New(t)
			broken := module.Write("broken.go", strings.Replace(source, m.right, m.wrong, 1))
			// Each break has the trees generated and compiled again, so they are few.
			output, err := module.TestWith(map[string]string{path: broken}, "-run", "^"+m.test, "-failfast", "-trees", "1", "-plain", "0", "-composed", "6")
			if err == nil {
				t.Errorf("%s still passes", m.test)
			} else if !strings.Contains(output, "--- FAIL: "+m.test) {
				t.Errorf("%s was meant to fail, and instead:\n%s", m.test, output)
			}
		})
	}
}

// fileWith returns the file of the engine, plan or emit that has the text, which must stand in just one place.
func fileWith(t *testing.T, text string) (path, source string) {
	t.Helper()
	var paths []string
	for _, dir := range []string{"../engine", "../compile/plan", "../compile/emit"} {
		found, err := filepath.Glob(dir + "/*.go")
		if err != nil {
			t.Fatal(err)
		}
		paths = append(paths, found...)
	}
	places := 0
	for _, candidate := range paths {
		content, err := os.ReadFile(candidate)
		if err != nil {
			t.Fatal(err)
		}
		if n := strings.Count(string(content), text); n > 0 {
			path, source, places = candidate, string(content), places+n
		}
	}
	if places != 1 {
		t.Fatalf("%q stands %d times in the source, and not once: mend this row of mutants to fit the code", text, places)
	}
	return path, source
}
