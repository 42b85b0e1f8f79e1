package properties

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stgen/stgen/internal/testmodule/scratch"
)

var mutate = flag.Bool("mutants", false, "break rules of the engine on purpose, and expect the tests to fail")

// mutants each replace a piece of the engine's source, and name the test that must notice.
var mutants = []struct{ name, right, wrong, test string }{
	{"globals do not stop", "r.exitStep(root.globals[i])", "r.Progress[root.globals[i].Slot] = 0", "TestEveryEnterHasOneExit"},
	{"a kept task enters again", "case n.Kind == Task && r.Progress[n.Slot] != 0:", "case false:", "TestEveryEnterHasOneExit"},
	{"the limit is six", "const maxStreak = 5", "const maxStreak = 6", "TestEveryTickEnds"},
	{"a shared event fires again", "return slices.Contains(e.fired, t.ID)", "return slices.Contains(e.fired, -t.ID)", "TestEveryTickEnds"},
	{"a handover forgets the route's transition", "r.following = t.onCompletion()", "r.following = false", "TestEveryRouteMakesTheSameCalls"},
	{"the fast path takes a negative delta", "now >= c.elapsed && ", "", "TestEveryRouteMakesTheSameCalls"},
	{"Seed does nothing", "a.rand.state = seed\n", "\n", "TestTheSameSeedGivesTheSameRun"},
	{"Stay ends the full rounds", "full && found && r.winner.hidesOthers()", "false", "TestNoStreamOfEventsStarves"},
	{"carried events stay for good", "e.carried && !e.advanced", "false", "TestTheQueueNeverClogs"},
	{"an exit leaves timers set", "r.forgetTransitions(s)\n", "\n", "TestAStateIsEnteredWithNothingLeftOver"},
	{"only the first waiting event is taken", "append(l.batch, m.waiting...)", "append(l.batch, m.waiting[0])", "TestEveryAcceptedEvent"},
	{"a handle's context is not cancelled", "\t\trun.cancel()\n", "\n", "TestEventsAndHandlesMayRaceTheOwner"},
	{"events are not reused", "l.free = append(l.free, e)", "_ = l", "TestAWarmTreeAllocatesNothing"},
	{"requests go lowest first", "cmp.Compare(b.priority, a.priority)", "cmp.Compare(a.priority, b.priority)", "TestRunsAreAsRecorded"},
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
			output, err := module.TestWith(map[string]string{path: broken}, "-run", "^"+m.test, "-failfast")
			if err == nil {
				t.Errorf("%s still passes", m.test)
			} else if !strings.Contains(output, "--- FAIL: "+m.test) {
				t.Errorf("%s was meant to fail, and instead:\n%s", m.test, output)
			}
		})
	}
}

// fileWith returns the file of the engine that has the text, which must stand in just one place.
func fileWith(t *testing.T, text string) (path, source string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("..", "engine", "*.go"))
	if err != nil {
		t.Fatal(err)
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
		t.Fatalf("%q stands %d times in internal/engine, and not once: mend this row of mutants to fit the code", text, places)
	}
	return path, source
}
