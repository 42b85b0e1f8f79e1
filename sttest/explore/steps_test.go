package explore_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest/explore"
	"github.com/stgen/stgen/sttest/explore/internal/testtrees"
)

func TestTimeGoesFromTimerToTimerAndIsNotCompared(t *testing.T) {
	expectProved(t, 2, stage("Blinker", "", nil))
	expectBroken(t, "never Broken", []string{"1s passes", "tree gets break"}, stage("Blinker", "break", func(s scene) { s.never("Broken") }))
}

func TestTreesShareTheirTime(t *testing.T) {
	expectBroken(t, "not both on", []string{"1s passes"}, stage("Blinker", "", func(s scene) {
		other := testtrees.AtDesk["Blinker"](s.desk)
		s.Add("other", other)
		s.Always("not both on", func() bool { return !s.in("On") || runtime.Path(other) != "On" })
	}))
}

func TestEveryRandomOutcomeIsTried(t *testing.T) {
	for path, step := range map[string]string{
		"Any.C":          "tree gets any [random selection in tree: Any.C]",
		"Weighted.Light": "tree gets weighted [random selection in tree: Weighted.Light]",
		"Lucky":          "tree gets chance [Chance in tree: true]",
	} {
		expectBroken(t, "never "+path, []string{step}, stage("Dice", "any weighted chance", func(s scene) { s.never(path) }))
	}
	for _, c := range []struct {
		tag, choice string
		wait        time.Duration
	}{
		{"jitter", "Jitter in tree: 1s", time.Second}, {"jitter", "Jitter in tree: 2s", 2 * time.Second},
		{"deviate", "Delay in tree: 9s", 9 * time.Second}, {"deviate", "Delay in tree: 11s", 11 * time.Second},
	} {
		expectBroken(t, "another wait", []string{"tree gets " + c.tag + " [" + c.choice + "]"}, stage("Dice", c.tag, func(s scene) {
			s.Always("another wait", func() bool { return s.tree.NextTick() != c.wait })
		}))
	}
}

func TestWhatCannotHappenIsListedAsUnreached(t *testing.T) {
	r := expectProved(t, 12, stage("Dice", "any weighted chance never jitter deviate", nil))
	var states []string
	for _, gap := range r.Unreached {
		states = append(states, gap.State)
	}
	if diff := cmp.Diff([]string{"Idle", "Weighted.Weightless", "Impossible"}, states); diff != "" {
		t.Error(diff)
	}
	expectText(t, r.Report, "Never reached:", "Dice: state Impossible")
}

func TestANodesOwnDrawsAreOwnedUpTo(t *testing.T) {
	expectText(t, expectProved(t, 2, stage("Drawer", "draw", nil)).Report, "draws from Context.Rand")
}

func TestChoicesOfTheSetUpGiveSeveralStarts(t *testing.T) {
	r := expectBroken(t, "small", []string{"tree gets desk"}, stage("Tally", "desk", func(s scene) {
		s.desk.N = s.Choose("size", 3)
		s.Always("small", func() bool { return s.desk.N < 3 })
	}))
	expectText(t, r.Report, `[]string{"start [size: 2]", "tree gets desk"}`)
}

// counting is a scene whose call counts in the desk's N.
func counting(more func(scene)) func(scene) {
	return func(s scene) {
		s.desk.Call = func(ctx context.Context) (int, error) { s.desk.N++; return 0, ctx.Err() }
		more(s)
	}
}

func TestACallThatIsOvertakenIsMadeOnlyWithLateCalls(t *testing.T) {
	setup := stage("Caller", "", counting(func(s scene) {
		s.Always("no trace", func() bool { return !s.in("GaveUp") || s.desk.N == 0 })
	}))
	expectProved(t, 3, setup)
	expectBroken(t, "no trace", []string{"1s passes [tree: the call in Call: got through]"}, setup, explore.LateCalls())
}

func TestACrashRestartsWhatDoesNotPersist(t *testing.T) {
	once := func(s scene) { s.Always("once", func() bool { return s.desk.N <= 1 }) }
	expectProved(t, 1, stage("Bumper", "", once))
	r := expectBroken(t, "once", []string{"tree crashes and is restored"}, stage("Bumper", "", once), explore.Crashes())
	expectText(t, r.Report, "begins afresh: ", "explore.Crashes())")

	expectProved(t, 3, stage("Caller", "", counting(once)), explore.Crashes())
	expectBroken(t, "once", []string{"tree crashes and is restored [tree: the call in Call: got through]", "tree: the call in Call returns"},
		stage("Caller", "", counting(once)), explore.Crashes(), explore.LateCalls())
}

func TestACrashChangesNothingThatASnapshotKeeps(t *testing.T) {
	for name, setup := range map[string]func(*explore.World){
		"timers":   stage("Blinker", "break", nil),
		"events":   stage("Lagger", "", func(s scene) { s.Send(s.tree, testtrees.Order{Size: 1}) }),
		"clock":    stage("Lease", "renew", nil),
		"pointer":  stage("Archer", "turn shoot", nil),
		"regions":  stage("Review", "", answering(nil)),
		"history":  stage("Player", "on off switch skip", nil),
		"way out":  stage("Sitter", "", answering(nil)),
		"deferred": stage("Kitchen", "open", ordering(nil)),
		"inner":    stage("Boss", "break", func(s scene) { s.desk.Job = testtrees.AtDesk["Blinker"](s.desk) }),
	} {
		t.Run(name, func(t *testing.T) { expectProved(t, explore.Search(setup).Situations, setup, explore.Crashes()) })
	}
}

func TestATreeThatAnotherRunsIsExploredToo(t *testing.T) {
	boss := func(job, tags string, more func(scene)) func(*explore.World) {
		return stage("Boss", tags, counting(func(s scene) {
			s.desk.Job = testtrees.AtDesk[job](s.desk)
			more(s)
		}))
	}
	expectBroken(t, "never Done", []string{"tree: the call in Working > Call returns"}, boss("Caller", "", func(s scene) { s.never("Done") }))
	expectBroken(t, "not C", []string{"tree gets any [random selection in tree: Any.C]"}, boss("Dice", "any", func(s scene) {
		s.Always("not C", func() bool { return runtime.Path(s.desk.Job) != "Any.C" })
	}))
	expectProved(t, 3, boss("Blinker", "break", func(scene) {}))
	expectProved(t, 3, boss("Blinker", "break", func(s scene) { s.Key(func() any { return nil }) }))
}

func TestTimePassesUntilACooldownEnds(t *testing.T) {
	expectProved(t, 3, stage("Dasher", "dash walk", func(s scene) {
		s.AlwaysReachable("it can dash", func() bool { return s.in("Dash") })
	}))
}

func TestClockTimers(t *testing.T) {
	// No deadline, or one that is 60, 40 or 20 minutes away. Only the first two can be before the first period's end.
	expectProved(t, 2+2+2+1, stage("Lease", "renew", nil))
	expectBroken(t, "never Lapsed", append([]string{"tree gets renew"}, slices.Repeat([]string{"20m0s passes"}, 3)...),
		stage("Lease", "renew", func(s scene) { s.never("Lapsed") }))

	expectBroken(t, "never TooLate", append(slices.Repeat([]string{"1m0s passes"}, 3), "tree gets look"), stage("Late", "look", func(s scene) {
		epoch := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
		runtime.SetEpoch(s.tree, epoch)
		s.desk.Deadline = epoch.Add(150 * time.Second)
		s.never("TooLate")
	}))
}

func TestStepsWithTheSameNameAreToldApart(t *testing.T) {
	expectBroken(t, "zero", []string{"change #2"}, stage("Tally", "", func(s scene) {
		s.Step("change", func() {})
		s.Step("change", func() { s.desk.N = 1 })
		s.Always("zero", func() bool { return s.desk.N == 0 })
	}))
}
