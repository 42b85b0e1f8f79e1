package host_test

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/internal/testtrees/composed"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/host"
)

func submittedClaim(t *testing.T) *composed.Claim {
	claim := composed.NewClaim(&composed.Office{Bank: func(context.Context) error { return nil }})
	claim.Start()
	wantError(t, runtime.FireTag(claim, "submit"), nil)
	return claim
}

func wantLeaves(t *testing.T, m runtime.Machine, want string) {
	t.Helper()
	wantEqual(t, "the leaves", strings.ReplaceAll(strings.Join(runtime.Paths(m), " "), "Review.", ""), want)
}

func waitingFor(t *testing.T, claim *composed.Claim, state composed.ClaimState) <-chan error {
	answer := make(chan error, 1)
	go func() { answer <- host.WaitFor(t.Context(), claim, state) }()
	synctest.Wait()
	return answer
}

func TestWaitForSeesEveryRegion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		claim := submittedClaim(t)
		checking := waitingFor(t, claim, composed.ClaimStateReviewFinanceChecking)
		reading := waitingFor(t, claim, composed.ClaimStateReviewLegalReading)
		claim.NextTick()
		wantError(t, <-reading, nil)
		// The lookout has heard from the tree by now, and answers by itself.
		wantError(t, host.WaitFor(t.Context(), claim, composed.ClaimStateReviewFinanceCounting), nil)

		wantError(t, runtime.FireTag(claim, "legal"), nil)
		wantNoAnswer(t, checking)
		wantError(t, runtime.Force(claim, runtime.StateID(composed.ClaimStateReviewFinanceChecking)), nil)
		wantError(t, <-checking, nil)
	})
}

func TestRunSleepsUntilTheFirstRegionIsDue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		claim, begun := submittedClaim(t), time.Now()
		go func() { _, _ = host.Run(t.Context(), claim, second) }()
		for _, stage := range []struct {
			state composed.ClaimState
			after time.Duration
		}{{composed.ClaimStateReviewFinanceChecking, time.Hour}, {composed.ClaimStateSigned, 24 * time.Hour}} {
			wantError(t, host.WaitFor(t.Context(), claim, stage.state), nil)
			wantEqual(t, "the time taken", time.Since(begun), stage.after)
		}
	})
}

func TestADeferredEventKeepsAskWaiting(t *testing.T) {
	for release, want := range map[string]error{"legal": nil, "withdraw": runtime.ErrUnhandled} {
		synctest.Test(t, func(t *testing.T) {
			claim := submittedClaim(t)
			go func() { _, _ = host.Run(t.Context(), claim, second) }()
			answer := asking(t, claim, "note")
			time.Sleep(2 * time.Hour) // the other region moves, and is done
			wantNoAnswer(t, answer)
			wantError(t, host.AskTag(t.Context(), claim, release), nil)
			wantError(t, <-answer, want)
		})
	}
}

func TestAskAboutEventsThatMeetAWayOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sitter := composed.NewSitter(new(composed.Office))
		sitter.Start()
		go func() { _, _ = host.Run(t.Context(), sitter, second) }()
		wantError(t, host.AskTag(t.Context(), sitter, "walk"), nil)
		putOff := asking(t, sitter, "nap")
		wantNoAnswer(t, putOff)
		wantError(t, host.AskTag(t.Context(), sitter, "run"), nil)
		wantError(t, <-putOff, runtime.ErrUnhandled)
		wantError(t, host.WaitFor(t.Context(), sitter, composed.SitterStateRun), nil)
	})
}

func TestAFollowerHandlesNothingThatItIsAsked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		claim := submittedClaim(t)
		runtime.SetFollower(claim, true)
		go func() { _, _ = host.Run(t.Context(), claim, second) }()
		wantError(t, host.AskTag(t.Context(), claim, "legal"), runtime.ErrUnhandled)
		checking := waitingFor(t, claim, composed.ClaimStateReviewFinanceChecking)
		time.Sleep(48 * time.Hour)
		wantNoAnswer(t, checking)
	})
}

// counted counts a tree's ticks.
type counted struct {
	runtime.Machine
	ticks int
}

func (c *counted) Tick(dt time.Duration) runtime.Status {
	c.ticks++
	return c.Machine.Tick(dt)
}

func TestAScheduledTreeSleepsOnItsDeferredEvents(t *testing.T) {
	var s host.Scheduler
	claim := &counted{Machine: submittedClaim(t)}
	s.Add(claim)
	wantError(t, runtime.SendTag(claim, "note"), nil)
	for range 60 {
		s.Advance(time.Minute)
	}
	wantEqual(t, "the ticks, for the event and for the hour", claim.ticks, 2)
	wantLeaves(t, claim, "Legal.Reading Finance.Checking")
}

func TestTheSchedulerHearsOfForceAndOfAFollowerThatLeads(t *testing.T) {
	var s host.Scheduler
	claim := &counted{Machine: submittedClaim(t)}
	runtime.SetFollower(claim, true)
	s.Add(claim)
	s.Advance(0)
	s.Advance(48 * time.Hour)
	claim.ticks = 0
	s.Advance(48 * time.Hour)
	wantEqual(t, "the ticks of a follower whose tasks have finished", claim.ticks, 0)
	wantLeaves(t, claim, "Legal.Reading Finance.Counting")

	runtime.SetFollower(claim, false)
	s.Advance(0)
	wantLeaves(t, claim, "Legal.Cleared Finance.Checking")

	wantError(t, runtime.Force(claim, runtime.StateID(composed.ClaimStateSigned)), nil)
	s.Advance(0)
	wantError(t, runtime.Force(claim,
		runtime.StateID(composed.ClaimStateReviewLegalReading), runtime.StateID(composed.ClaimStateReviewFinanceCounting)), nil)
	s.Advance(0)
	s.Advance(time.Hour)
	wantLeaves(t, claim, "Legal.Reading Finance.Checking")
}
