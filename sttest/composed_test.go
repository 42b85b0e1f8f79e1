package sttest_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stgen/stgen/internal/testtrees/composed"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest"
)

func submitClaim(t testing.TB, bank func(context.Context) error, options ...sttest.Option) *sttest.Run[composed.ClaimState] {
	run := sttest.Start(t, composed.NewClaim(&composed.Office{Bank: bank}), options...)
	run.SendTag("submit")
	return run
}

func TestEachRegionHasItsLeaves(t *testing.T) {
	run := submitClaim(t, nil)
	run.Expect(composed.ClaimStateReviewLegalReading)
	run.Expect(composed.ClaimStateReviewFinanceCounting)
	run.ExpectSequence(composed.ClaimStateDraft, composed.ClaimStateReviewLegalReading, composed.ClaimStateReviewFinanceCounting)
	if took := run.Until(composed.ClaimStateReviewFinanceChecking, 48*time.Hour); took != time.Hour {
		t.Errorf("counting took %v", took)
	}
	run.SendTag("withdraw")
	run.SendTag("resume")
	run.ExpectSequence(composed.ClaimStateReviewFinanceChecking, composed.ClaimStateReviewFinancePaying, composed.ClaimStateDraft,
		composed.ClaimStateReviewLegalReading, composed.ClaimStateReviewFinancePaying)
}

func TestACallInARegionTakesNoTime(t *testing.T) {
	for range 20 {
		run := submitClaim(t, atOnce)
		run.SendTag("legal")
		run.Until(composed.ClaimStateReviewFinancePaying, 2*time.Hour)
		run.Until(composed.ClaimStateSigned, 0)
	}
}

func TestAwaitSeesARegionMoveOn(t *testing.T) {
	run := submitClaim(t, nil, sttest.Patience(time.Second))
	run.SendTag("counted")
	run.Await(composed.ClaimStateReviewFinancePaying)
}

func TestAFollowerStaysWhereItIsForced(t *testing.T) {
	claim := composed.NewClaim(new(composed.Office))
	run := sttest.Start(t, claim)
	runtime.SetFollower(claim, true)
	err := runtime.Force(claim,
		runtime.StateID(composed.ClaimStateReviewLegalReading), runtime.StateID(composed.ClaimStateReviewFinanceCounting))
	if err != nil {
		t.Fatal(err)
	}
	run.SendTag("legal")
	run.Advance(2 * time.Hour)
	run.ExpectSequence(composed.ClaimStateDraft, composed.ClaimStateReviewLegalReading, composed.ClaimStateReviewFinanceCounting)
	runtime.SetFollower(claim, false)
	run.Until(composed.ClaimStateReviewFinanceChecking, 0)
}

func TestAFailureShowsAllLeavesAndWhatWaits(t *testing.T) {
	said := failureOf(t, func(t testing.TB) {
		run := submitClaim(t, nil)
		run.SendTag("note")
		run.Expect(composed.ClaimStateSigned)
	})
	for _, want := range []string{
		"it is running in Review.Legal.Reading, Review.Finance.Counting",
		`Kept until the path changes: deferred event 2 tagged "note"`,
	} {
		if !strings.Contains(said, want) {
			t.Errorf("the failure does not say %q", want)
		}
	}
}

func expectGaps(t *testing.T, c *sttest.Coverage, want ...string) {
	t.Helper()
	var got []string
	for _, gap := range c.Gaps() {
		got = append(got, gap.String())
	}
	if !slices.Equal(got, want) {
		t.Errorf("the gaps are %q, want %q", got, want)
	}
}

func TestCoverageOfRegionsHistoryAndDefer(t *testing.T) {
	var coverage sttest.Coverage
	run := submitClaim(t, atOnce, sttest.Cover(&coverage))
	for _, tag := range []string{"withdraw", "resume", "note", "legal", "counted"} {
		run.SendTag(tag)
	}
	run.Until(composed.ClaimStateSigned, time.Second)
	expectGaps(t, &coverage, "transition Review OnFailed.FailTree",
		"transition Review.Legal.Reading OnSucceeded.Next", "transition Review.Finance.Counting OnSucceeded.Next")
}

func TestCoverageThatBeginsLateCountsEveryActiveRegion(t *testing.T) {
	claim := composed.NewClaim(new(composed.Office))
	claim.StartAt(composed.ClaimStateReviewLegalReading)
	var coverage sttest.Coverage
	sttest.New(t, claim, sttest.Cover(&coverage))
	if want := "Claim: 6 of 11 states"; !strings.HasPrefix(coverage.String(), want) {
		t.Errorf("got %v, want %s", &coverage, want)
	}
}

func TestAHeldTransitionIsCoveredOnceItIsTaken(t *testing.T) {
	var coverage sttest.Coverage
	run := sttest.Start(t, composed.NewSitter(new(composed.Office)), sttest.Cover(&coverage))
	for _, tag := range []string{"walk", "nap", "run"} {
		run.SendTag(tag)
	}
	if took := run.Until(composed.SitterStateRun, time.Minute); took != time.Second {
		t.Errorf("standing up took %v", took)
	}
	run.ExpectSequence(composed.SitterStateSitSeated, composed.SitterStateSitStandUp, composed.SitterStateRun)
	expectGaps(t, &coverage,
		`transition Sit OnTag("nap").Goto(Nap)`, `transition Sit.Seated OnTag("walk").Goto(Walk)`, "state Walk", "state Nap")
}
