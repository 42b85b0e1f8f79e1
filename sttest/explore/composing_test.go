package explore_test

import (
	"context"
	"testing"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest/explore"
	"github.com/stgen/stgen/sttest/explore/internal/testtrees"
)

// answering is a scene whose call succeeds.
func answering(more func(scene)) func(scene) {
	return func(s scene) {
		s.desk.Call = func(context.Context) (int, error) { return 0, nil }
		if more != nil {
			more(s)
		}
	}
}

// ordering is a scene in which two orders come, once each and in either order.
func ordering(more func(scene)) func(scene) {
	return func(s scene) {
		var sent [2]bool
		s.Track(&sent)
		for i, name := range []string{"order 1", "order 2"} {
			s.Step(name, func() {
				if !sent[i] {
					sent[i] = runtime.Send(s.tree, testtrees.Order{Size: i + 1}) == nil
				}
			})
		}
		if more != nil {
			more(s)
		}
	}
}

func TestRegionsGoOnInEveryOrder(t *testing.T) {
	// Legal stands in one of two ways and Money in one of three, and the last of those pairs is Signed.
	expectProved(t, 2*3, stage("Review", "", answering(nil)))
	steps := []string{"tree: the call in Open.Legal.Asking returns", "1h0m0s passes", "tree: the call in Open.Money.Asking returns"}
	r := expectBroken(t, "never Signed", steps, stage("Review", "", answering(func(s scene) { s.never("Signed") })))
	expectText(t, r.Report, "tree is in Open.Legal.Done, Open.Money.Counting")
}

func TestDeferredEventsCountInTheirOrder(t *testing.T) {
	// Closed or open, with no order, either of them, or both in either order.
	expectProved(t, 2*5, stage("Kitchen", "open", ordering(nil)))
	expectText(t, check(stage("Kitchen", "", func(s scene) { s.Send(s.tree, testtrees.Order{}) }), explore.MaxSituations(20)).errors, "tree.Events.len, from 0 to 19")
}

func TestHistoryAndKeptVariablesCount(t *testing.T) {
	// The radio, or a disc at one of two tracks, and each of those switched off.
	expectProved(t, 3*2, stage("Player", "on off switch skip", nil))
}

func TestAHeldTransitionCounts(t *testing.T) {
	once := func(s scene) {
		sent := false
		s.Track(&sent)
		s.Step("walk", func() {
			if !sent && s.in("Sit.Seated") {
				sent = runtime.SendTag(s.tree, "walk") == nil
			}
		})
	}
	// Seated; standing up to doze; standing up to walk, before the timeout and with it put off; and the two ends.
	expectProved(t, 1+1+2+2, stage("Sitter", "", answering(once)))
}

func TestFollowingCounts(t *testing.T) {
	expectProved(t, 2, stage("Tally", "", func(s scene) {
		s.Step("follow", func() { runtime.SetFollower(s.tree, true) })
	}))
}
