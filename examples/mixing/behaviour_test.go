package mixing

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot"
	"github.com/stgen/stgen/sttest"
)

func expectResults(t *testing.T, n Node, want ...Result) {
	t.Helper()
	got := make([]Result, len(want))
	for i := range got {
		got[i] = n.Tick(time.Second)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("results (-want +got):\n%s", diff)
	}
}

func TestALeafEndsAsItsTreeDoesAndThenBeginsAnew(t *testing.T) {
	lock := new(Lock)
	leaf := Leaf{NewPick(lock)}
	expectResults(t, leaf, Running, Running, Running, Success)
	lock.Jammed = true
	expectResults(t, leaf, Running, Running, Failure)
}

func TestAHaltedLeafStopsItsTreeAndBeginsAnew(t *testing.T) {
	leaf := Leaf{NewPick(new(Lock))}
	expectResults(t, leaf, Running, Running, Running)
	leaf.Halt()
	if status := leaf.Tree.Status(); status != runtime.Stopped {
		t.Errorf("the tree is %v", status)
	}
	expectResults(t, leaf, Running, Running, Running, Success)
}

// bout is a behaviour that ends after three seconds.
type bout struct {
	result Result
	spent  time.Duration
	halts  int
}

func (b *bout) Tick(dt time.Duration) Result {
	if b.spent += dt; b.spent < 3*time.Second {
		return Running
	}
	return b.result
}

func (b *bout) Halt() { b.halts++ }

func TestABehaviourCompletesItsStateOrIsHalted(t *testing.T) {
	for name, c := range map[string]struct {
		result   Result
		fightFor time.Duration
		retreat  bool
		want     SentryState
		halts    int
	}{
		"running":          {Success, 2 * time.Second, false, SentryStateFight, 0},
		"success":          {Success, 3 * time.Second, false, SentryStateWatch, 0},
		"failure":          {Failure, 3 * time.Second, false, SentryStateFlee, 0},
		"cut short":        {Success, time.Second, true, SentryStateFlee, 1},
		"already finished": {Success, 3 * time.Second, true, SentryStateWatch, 0},
	} {
		t.Run(name, func(t *testing.T) {
			combat := &bout{result: c.result}
			run := sttest.Start(t, NewSentry(&Soldier{Combat: combat}))
			run.SendTag("enemy")
			run.Advance(c.fightFor)
			if c.retreat {
				run.SendTag("retreat")
			}
			run.Expect(c.want)
			if combat.halts != c.halts {
				t.Errorf("it was halted %d times, want %d", combat.halts, c.halts)
			}
		})
	}
}

func TestASnapshotNeedsRefsForABehaviour(t *testing.T) {
	tree := NewSentry(&Soldier{Combat: new(bout)})
	sttest.Start(t, tree).SendTag("enemy")
	if _, err := snapshot.Save(tree, snapshot.Options{}); err == nil || !strings.Contains(err.Error(), "Refs") {
		t.Errorf("Save gave %v", err)
	}
}
