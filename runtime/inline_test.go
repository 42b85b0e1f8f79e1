package runtime_test

import (
	"os/exec"
	"regexp"
	"testing"
)

// One more test in the engine can cost Fire a third of its speed, by taking such a function past the compiler's budget.
func TestTheWaysIntoTheEngineAreInlined(t *testing.T) {
	said, err := exec.Command("go", "build", "-gcflags=-m=2", ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	verdicts := regexp.MustCompile(`inline\.go:\d+:\d+: can(not)? inline .*`).FindAllSubmatch(said, -1)
	if len(verdicts) == 0 {
		t.Fatal("the compiler has said nothing of inline.go")
	}
	for _, verdict := range verdicts {
		if verdict[1] != nil {
			t.Errorf("%s", verdict[0])
		}
	}
}
