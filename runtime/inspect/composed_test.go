package inspect_test

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/internal/testtrees/composed"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

// newClaimRig returns a rig whose one instance is a claim that has been sent these tags.
func newClaimRig(t *testing.T, tags ...string) (*rig, *composed.Claim) {
	r, claim := newRig(t), composed.NewClaim(new(composed.Office))
	r.remove()
	claim.Start()
	fire(t, claim, tags...)
	r.list(claim, trace.NoData())
	return r, claim
}

func fire(t *testing.T, m runtime.Machine, tags ...string) {
	for _, tag := range tags {
		if err := runtime.FireTag(m, tag); err != nil {
			t.Errorf("%s: %v", tag, err)
		}
	}
}

func TestALateClientIsToldAllLeavesAndWhatStillHolds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, claim := newClaimRig(t, "submit")
		r.connect("")
		for range 10 { // far more records than a watch keeps
			fire(t, claim, "note", "legal", "withdraw", "submit")
		}
		fire(t, claim, "note", "counted", "withdraw", "resume", "note")
		r.connect("").expect(t, trace.Deferred,
			"attached Running in Review.Legal.Reading, Review.Finance.Paying",
			`deferred event 45 tagged "note" in Review.Legal.Reading (earlier)`)
		fire(t, claim, "legal")
		r.connect("").expect(t, trace.Done,
			"attached Running in Review.Legal.Cleared, Review.Finance.Paying", "done Review.Legal Succeeded (earlier)")
		claim.Stop()
	})
}

func TestAnInstanceCountsInEachOfItsRegions(t *testing.T) {
	for _, watched := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			r, claim := newClaimRig(t, "submit", "legal")
			if watched {
				r.connect("")
				claim.NextTick()
			}
			r.countOf("Claim", func() { claim.NextTick() }).expect(t,
				"1, 0 unheard: map[Review:1 Review.Finance:1 Review.Finance.Counting:1 Review.Legal:1 Review.Legal.Cleared:1 Root:1]")
		})
	}
}

func TestABreakpointInARegion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, claim := newClaimRig(t)
		v := r.connect("")
		v.breakAt(204, `{"on":"entered","state":"Review.Finance"}`)
		go fire(t, claim, "submit")
		v.expect(t, trace.Held, "entered Review.Legal.Reading", "entered Review.Finance", "held breakpoint at Review.Finance")
		r.connect("").expect(t, trace.Attached, "attached Running in Review.Legal.Reading, Review.Finance")
		v.ask(204, "continue")
		v.expect(t, trace.Settled, "settled in Review.Legal.Reading, Review.Finance.Counting")
	})
}

func TestATuningRequestMovesOnlyItsRegion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, claim := newClaimRig(t, "submit")
		r.AllowTuning()
		v := r.connect("")
		r.expect(202, "POST", fmt.Sprintf("/instances/%d/tune", r.id), `{"state":"Review.Finance.Checking"}`)
		claim.Tick(time.Second)
		v.expect(t, trace.Settled, "taken a request -> Review.Finance.Checking", "exited Review.Finance.Counting",
			"entered Review.Finance.Checking", "settled in Review.Legal.Reading, Review.Finance.Checking")
	})
}
