package explore_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stgen/stgen/runtime/trace"
	"github.com/stgen/stgen/sttest/explore"
	"github.com/stgen/stgen/sttest/explore/internal/testtrees"
)

func check(setup func(*explore.World), options ...explore.Option) (v verdict) {
	explore.Check(&v, setup, options...)
	return v
}

func TestCheckPassesOnAWholeSearch(t *testing.T) {
	v := check(stage("Blinker", "break", nil), explore.MaxSituations(3))
	if expectText(t, v.logs, "in all 3 situations"); v.errors != "" {
		t.Error(v.errors)
	}
}

func TestADeadlockOrALoopIsOutOfReach(t *testing.T) {
	expectBroken(t, "off", []string{"1s passes", "tree gets break"}, stage("Blinker", "break", func(s scene) {
		s.AlwaysReachable("off", func() bool { return s.in("Off") })
	}))
	expectBroken(t, "broken", nil, stage("Blinker", "", func(s scene) {
		s.AlwaysReachable("broken", func() bool { return s.in("Broken") })
	}))
}

func TestASometimesThatNeverHoldsFails(t *testing.T) {
	setup := stage("Blinker", "", func(s scene) { s.Sometimes("breaks", func() bool { return s.in("Broken") }) })
	if r := explore.Search(setup); r.Broken != "breaks" || !r.Complete || r.Steps != nil {
		t.Errorf("%+v", r)
	}
	expectText(t, check(setup).errors, `Sometimes("breaks") holds in none of the 2 situations`, "state Broken")
	expectText(t, check(setup, explore.Walks(2, 5)).errors, `Sometimes("breaks")`)
}

func TestAnUnfinishedSearchFailsAndNamesWhatGrew(t *testing.T) {
	far := func(s scene) {
		s.Sometimes("far", func() bool { return s.desk.N == 1000 })
		s.AlwaysReachable("far off", func() bool { return s.desk.N >= 1000 })
	}
	for tag, value := range map[string]string{"desk": "tree.Context.N, from 0 to 19", "own": "tree.own, from 0 to 19"} {
		setup := stage("Tally", tag, far)
		if r := explore.Search(setup, explore.MaxSituations(20)); r.Complete || r.Broken != "" || r.Situations != 20 {
			t.Errorf("%+v", r)
		}
		expectText(t, check(setup, explore.MaxSituations(20)).errors, "did not finish", value)
	}
}

// counter has one run, as long as there are situations. With a step back, each of them costs a repeat of that run.
func counter(back bool) func(*explore.World) {
	return func(w *explore.World) {
		n := 0
		w.Track(&n)
		w.Step("up", func() { n++ })
		if back {
			w.Step("reset", func() { n = 0 })
		}
	}
}

func TestACounterDoesNotHangTheSearch(t *testing.T) {
	expectText(t, check(counter(false)).errors, "only 100000 situations", "tracked#1, from 0 to 99999")
	expectText(t, check(counter(true), explore.FewRepeats()).errors, "too long to repeat", "tracked#1, from 0 to ")
}

func TestAPanicIsAFailure(t *testing.T) {
	r := expectBroken(t, "a panic", []string{"tree gets Order{}"}, stage("Tally", "", func(s scene) { s.Send(s.tree, testtrees.Order{}) }))
	expectText(t, r.Report, "divide by zero", "stgen_gen.go")

	r = expectBroken(t, "a panic", []string{"tree: the call in Call returns"}, stage("Caller", "", func(s scene) {
		s.desk.Call = func(context.Context) (int, error) { panic("in a call") }
	}))
	expectText(t, r.Report, "panic: in a call", "check_test.go")

	expectBroken(t, "a panic", []string{"tree gets desk"}, stage("Tally", "desk", func(s scene) {
		s.Always("divides", func() bool { return 1/(1-s.desk.N) == 1 })
	}))
}

func TestWorkThatNeverEndsIsAFailure(t *testing.T) {
	expectBroken(t, "work that never ends", []string{"tree gets spin"}, stage("Spinner", "spin", nil))
	r := explore.Search(func(w *explore.World) {
		w.Step("retry", func() {
			for w.Choose("it works", 2) == 0 {
				continue
			}
		})
	})
	if r.Broken != "work that never ends" {
		t.Error(r.Report)
	}
}

func TestACallThatBlocksIsAFailure(t *testing.T) {
	expectBroken(t, "a call that blocks", []string{"tree: the call in Call returns"}, stage("Caller", "", func(s scene) {
		s.desk.Call = func(ctx context.Context) (int, error) { <-ctx.Done(); return 0, ctx.Err() }
	}), explore.Patience(time.Millisecond))
}

func TestAnUnsteadySetUpIsReportedAsThat(t *testing.T) {
	runs := 0
	for name, more := range map[string]func(scene){
		"data":     func(s scene) { s.desk.N = runs },
		"step":     func(s scene) { s.Step("note", func() { s.desk.N = runs }) },
		"promise":  func(s scene) { s.Always("the first time", func() bool { return runs > 1 }) },
		"promises": func(s scene) { s.Always(fmt.Sprint(runs), func() bool { return true }) },
		"choices": func(s scene) {
			if runs == 1 {
				s.Choose("once", 2)
			}
		},
	} {
		for _, options := range [][]explore.Option{nil, {explore.Walks(3, 20)}} {
			runs = 0
			r := explore.Search(stage("Blinker", "", func(s scene) { runs++; more(s) }), options...)
			if r.Broken != "a set-up that does not behave the same each time" || r.Complete {
				t.Errorf("%s, with %d options: %s", name, len(options), r.Report)
			} else if name == "data" {
				expectText(t, r.Report, "tree.Context.N was ")
			}
		}
	}
}

func TestMisuseIsExplained(t *testing.T) {
	for want, more := range map[string]func(scene){
		"has not been added":     func(s scene) { s.SendTag(testtrees.AtDesk["Tally"](s.desk), "own") },
		"the same tree twice":    func(s scene) { s.Add("again", s.tree) },
		"Track needs pointers":   func(s scene) { s.Track(s.desk.N) },
		"more than 0 outcomes":   func(s scene) { s.Choose("none", 0) },
		"Step is for the set-up": func(s scene) { s.Step("outer", func() { s.Step("inner", func() {}) }) },
		"not for a promise":      func(s scene) { s.Always("chosen", func() bool { return s.Choose("which", 2) == 0 }) },
		`must be "-"`: func(s scene) {
			s.Track(&struct {
				N int `explore:"deadline"`
			}{})
		},
	} {
		expectText(t, check(stage("Blinker", "", more)).errors, want)
	}
}

func TestWalksShrinkWhatTheyFind(t *testing.T) {
	walks := explore.Walks(5, 200)
	expectBroken(t, "small", slices.Repeat([]string{"tree gets desk"}, 30), stage("Tally", "own desk", func(s scene) {
		s.Always("small", func() bool { return s.desk.N < 30 })
	}), walks)
	expectBroken(t, "off", []string{"1s passes", "tree gets break"}, stage("Blinker", "break other", func(s scene) {
		s.AlwaysReachable("off", func() bool { return s.in("Off") })
	}), walks)
}

func TestWalksPassAndSayThatTheyProveNothing(t *testing.T) {
	setup, walks := stage("Tally", "own desk", nil), explore.Walks(5, 20)
	v := check(setup, walks)
	if expectText(t, v.logs, "Other runs were not tried"); v.errors != "" {
		t.Error(v.errors)
	}
	if a, b := explore.Search(setup, walks), explore.Search(setup, walks); a.Complete || a.Situations != b.Situations || a.Situations <= 20 {
		t.Errorf("%+v, and then %+v", a, b)
	}
}

func TestReplayTakesOnlyTheStepsThatItIsGiven(t *testing.T) {
	setup := stage("Dice", "any jitter", func(s scene) { s.never("Any.C") })
	for steps, want := range map[string]string{
		"tree gets any [random selection in tree: Any.A]":  "",
		"tree gets jitter [Jitter in tree: 2s]; 2s passes": "",
		"tree gets any": "does not say how a choice goes, such as [random selection in tree: Any.A]",
		"tree gets jitter [Jitter in tree: 1s] [x: 1]":     "did not come to the choice [x: 1]",
		"tree gets jitter [Jitter in tree: 1s]; 2s passes": "only these can be taken:\n  1s passes\n  tree gets any\n  tree gets jitter",
	} {
		var v verdict
		explore.Replay(&v, setup, strings.Split(steps, "; "))
		if expectText(t, v.errors, want); want == "" && v.errors != "" {
			t.Error(v.errors)
		}
	}
}

func TestTheTraceOfAFailureCanBeRead(t *testing.T) {
	name := filepath.Join(t.TempDir(), "broken.jsonl")
	setup := stage("Blinker", "break", func(s scene) { s.never("Broken") })
	expectText(t, check(setup, explore.TraceFile(name)).errors, name)
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var entered []string
	for r, err := range trace.Read(file) {
		if err != nil {
			t.Fatal(err)
		}
		if r.Kind == trace.Entered {
			entered = append(entered, r.Instance.Name+" "+r.State)
		}
	}
	if want := []string{"tree Root", "tree Off", "tree On", "tree Broken"}; !slices.Equal(entered, want) {
		t.Errorf("it entered %q", entered)
	}
	expectText(t, check(setup, explore.TraceFile(filepath.Join(name, "below"))).errors, "There is no trace", "never Broken")
}

func TestALongSearchShowsItsProgress(t *testing.T) {
	var v verdict
	explore.Search(stage("Blinker", "break", nil), explore.Progress(v.Logf))
	expectText(t, v.logs, "3 situations so far, 1 of them still to be tried, 2 steps from the start")
}
