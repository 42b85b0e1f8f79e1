package trace_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stgen/stgen/internal/testtrees/composed"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/snapshot"
	"github.com/stgen/stgen/runtime/trace"
)

// press starts a tree unless it is running, and gives each tag a tick.
func press(t *testing.T, m runtime.Machine, tags ...string) {
	t.Helper()
	m.Start()
	for _, tag := range tags {
		must(t, runtime.SendTag(m, tag))
		m.Tick(0)
	}
}

func (p *tape) expectWhy(t *testing.T, state string, want ...string) {
	t.Helper()
	why, err := trace.Explain(p.records, state)
	must(t, err)
	for _, part := range want {
		if !strings.Contains(strings.Join(tidy(why), "\n"), strings.Join(tidy(part), "\n")) {
			t.Errorf("%q is missing from:\n%s", part, why)
		}
	}
}

func TestEachChangeOfPathTellsAllTheLeaves(t *testing.T) {
	claim := composed.NewClaim(new(composed.Office))
	press(t, claim, "submit")
	p := record(claim, trace.NoData())
	press(t, claim, "legal", "withdraw")
	var got strings.Builder
	for _, r := range p.records {
		if paths, ok := r.Paths(); ok {
			leaf, _ := r.Leaf()
			got.WriteString(string(r.Kind) + " " + leaf + ": " + strings.ReplaceAll(strings.Join(paths, " "), "Review.", "") + "\n")
		}
	}
	expectText(t, got.String(), `
		attached Review: Legal.Reading Finance.Counting
		exited   Review: Legal Finance.Counting
		entered  Review: Legal.Cleared Finance.Counting
		settled  Review: Legal.Cleared Finance.Counting
		exited   Review: Legal.Cleared Finance
		exited   Review: Legal.Cleared
		exited   Review: Legal
		exited   Review: Review
		exited   Root: Root
		entered  Draft: Draft
		settled  Draft: Draft`)
}

func TestTheDataOfEveryRegionIsShown(t *testing.T) {
	claim := composed.NewClaim(new(composed.Office))
	p := record(claim)
	press(t, claim, "submit")
	late := record(claim)
	claim.NextTick()
	for _, tape := range []*tape{p, late} {
		tape.expect(t, `
			data Root {Context: *composed.Office#1}
			data Review.Legal.Reading Delay {Duration: 24h0m0s, RandomDeviation: 0s, RunForever: false}
			data Review.Finance.Counting Delay {Duration: 1h0m0s, RandomDeviation: 0s, RunForever: false}`, trace.Data)
	}
}

func TestASmallRingKnowsAllTheLeaves(t *testing.T) {
	claim, ring := composed.NewClaim(new(composed.Office)), trace.NewRing(1)
	trace.Attach(claim, ring)
	press(t, claim, "submit", "legal")
	(&tape{records: ring.Records()}).expectWhy(t, "Counting", "Review.Finance.Counting is active.")
}

func TestRegionsAreDoneAndJoin(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		claim := composed.NewClaim(&composed.Office{Bank: func(context.Context) error { return errors.New("no funds") }})
		p := record(claim)
		press(t, claim, "submit", "legal")
		p.expectWhy(t, "Signed", "the tree is in Review.Legal.Cleared, Review.Finance.Counting.", `
			The regions of Review have yet to join; it waits for Review.Finance:
			done Review.Legal Succeeded`)
		p.expectWhy(t, "Legal", "It is a region of Review")
		p.expectWhy(t, "Paying", "Review.Finance, whose selection is InOrder, has Review.Finance.Counting active instead.")
		for range 3 {
			claim.Tick(time.Hour)
			synctest.Wait()
		}
		p.expect(t, `
			done   Review.Legal Succeeded
			done   Review.Finance Failed: no funds
			joined Review Failed: no funds`, trace.Done, trace.Joined)
	})
}

func TestARegionIsKeptOutByTheOneBesideIt(t *testing.T) {
	claim := composed.NewClaim(&composed.Office{Closed: true})
	p := record(claim)
	press(t, claim, "submit")
	p.expectWhy(t, "Reading", `
		refused Review.Finance.Paying: '!o.Closed' is false
		refused Review.Finance: none of its children can be selected
		Transitions that lead to it:
		Draft OnTag("submit").Goto(Review): declined in tick 2 at 0s: its destination cannot be selected`)
}

func TestADeferredEventIsFollowedToItsEnd(t *testing.T) {
	for tag, want := range map[string]string{
		"legal": `recalled event 2 tagged "note" in Review.Legal
			handled event 2 tagged "note" in Review.Legal.Cleared`,
		"withdraw": `let-go event 2 tagged "note" in Review.Legal
			recalled event 2 tagged "note" in Root
			dropped event 2 tagged "note": no transition took it`,
	} {
		claim := composed.NewClaim(new(composed.Office))
		p := record(claim)
		press(t, claim, "submit", "note")
		p.expectWhy(t, "Cleared", `Kept until the path changes:
			deferred event 2 tagged "note" in Review.Legal.Reading`)
		p.next()
		press(t, claim, tag)
		after := slices.DeleteFunc(slices.Clone(p.next()), func(r trace.Record) bool { return r.Event == nil || r.Event.ID != 2 })
		(&tape{records: after}).expect(t, want, trace.Recalled, trace.LetGo, trace.Handled, trace.Dropped)
		if left := trace.Outstanding(p.records); slices.ContainsFunc(left, func(r trace.Record) bool { return r.Kind == trace.Deferred }) {
			t.Errorf("after %s these are outstanding: %v", tag, left)
		}
	}
}

func TestHistorySaysWhatItRemembers(t *testing.T) {
	claim := composed.NewClaim(new(composed.Office))
	p := record(claim)
	press(t, claim, "submit", "legal", "withdraw", "resume")
	p.expectWhy(t, "Cleared", "remembered Review.Legal.Cleared", `
		taken   Draft OnTag("resume").GotoHistory(Review) on event 4 -> Review
		entered Review.Legal.Cleared (resumed)`)
}

func TestTransitionsWaitForAWayOut(t *testing.T) {
	sitter := composed.NewSitter(new(composed.Office))
	p := record(sitter)
	press(t, sitter, "walk", "nap")
	p.expectWhy(t, "Walk", `Sit.Seated OnTag("walk").Goto(Walk): held until the way out of Sit finishes`)
	p.expectWhy(t, "Nap", "something that had to wait for a way out, in tick 3",
		`Sit OnTag("nap").Goto(Nap): put off in tick 3 at 0s: another is held for the way out of Sit`)
	press(t, sitter, "run")
	p.expectWhy(t, "Walk", `Sit.Seated OnTag("walk").Goto(Walk): overtaken in tick 4`)
	sitter.Tick(time.Second)
	p.expect(t, `
		waiting   Sit.Seated OnTag("walk").Goto(Walk) on event 1 -> Walk: held until the way out of Sit finishes
		taken     the way out -> Sit.StandUp
		put-off   Sit OnTag("nap").Goto(Nap) on event 2 -> Nap: another is held for the way out of Sit
		deferred  event 2 tagged "nap" in Sit
		overtaken Sit.Seated OnTag("walk").Goto(Walk) on event 1 -> Walk: it is no longer held for the way out of Sit
		dropped   event 2 tagged "nap": the transition that it waited behind was overtaken
		waiting   Sit OnTag("run").Priority(10).Goto(Run) on event 3 -> Run: held until the way out of Sit finishes
		waited    Sit OnTag("run").Priority(10).Goto(Run) on event 3 -> Run: the way out of Sit has finished
		taken     Sit OnTag("run").Priority(10).Goto(Run) on event 3 -> Run`,
		trace.Waiting, trace.Taken, trace.PutOff, trace.Deferred, trace.Overtaken, trace.Dropped, trace.Waited)
}

func TestAHeldRequestOrTransitionCanBeGivenUp(t *testing.T) {
	sitter := composed.NewSitter(new(composed.Office))
	p := record(sitter)
	press(t, sitter)
	sitter.Request(composed.SitterStateWalk, runtime.Normal)
	sitter.Tick(0)
	p.expectWhy(t, "Walk", "waiting a request -> Walk: held until the way out of Sit finishes")
	sitter.Context.Blocked = true
	sitter.Tick(time.Second)
	p.expectWhy(t, "Walk", "refused Walk: '!o.Blocked' is false")
	p.expect(t, "given-up a request -> Walk: its destination can no longer be selected", trace.GivenUp)
}

func TestAFollowerAndItsForcedChanges(t *testing.T) {
	sitter := composed.NewSitter(new(composed.Office))
	press(t, sitter)
	p := record(sitter)
	runtime.SetFollower(sitter, true)
	press(t, sitter, "walk")
	p.expectWhy(t, "Walk", "The tree is a follower")
	must(t, runtime.Force(sitter, runtime.StateID(composed.SitterStateRun)))
	runtime.SetFollower(sitter, false)
	p.expect(t, `
		follower the tree takes no transition of its own (earlier)
		dropped  event 1 tagged "walk": the tree is a follower
		taken    a change forced from outside -> Run
		leader   the tree takes its own transitions again`, trace.Follower, trace.Dropped, trace.Taken, trace.Leader)
}

func TestALateTracerAndARestoredTreeAreToldWhatStillHolds(t *testing.T) {
	for _, c := range []struct {
		newTree func() runtime.Machine
		tags    []string
		want    string
	}{
		{func() runtime.Machine { return composed.NewSitter(new(composed.Office)) }, []string{"walk", "nap"}, `
			waiting  Sit.Seated OnTag("walk").Goto(Walk) on event 1 -> Walk: held until the way out of Sit finishes (earlier)
			deferred event 2 tagged "nap" in Root (earlier)`},
		{func() runtime.Machine { return composed.NewClaim(new(composed.Office)) }, []string{"submit", "note"}, `
			deferred event 1 tagged "note" in Review.Legal (earlier)`},
		{func() runtime.Machine { return composed.NewClaim(new(composed.Office)) }, []string{"submit", "legal"}, `
			done Review.Legal Succeeded (earlier)`},
	} {
		m, restored := c.newTree(), c.newTree()
		press(t, m, c.tags...)
		saved, err := snapshot.Save(m, snapshot.Options{})
		must(t, err)
		late, ofRestored := record(m), record(restored)
		m.NextTick()
		_, err = snapshot.Restore(restored, saved, snapshot.Options{})
		must(t, err)
		for _, p := range []*tape{late, ofRestored} {
			(&tape{records: trace.Outstanding(p.records)}).expect(t, c.want)
		}
	}
}

func TestOnlyRegionsRaiseAFilesVersion(t *testing.T) {
	sitter := func() runtime.Machine { return composed.NewSitter(new(composed.Office)) }
	claim := func() runtime.Machine { return composed.NewClaim(new(composed.Office)) }
	for want, trees := range map[string][]runtime.Machine{
		`1`: {sitter()}, `2`: {claim(), sitter()}, `1 2,"continues":true`: {sitter(), claim(), claim()},
	} {
		var data bytes.Buffer
		file, p := trace.NewFile(&data, nil), new(tape)
		for _, m := range slices.Concat(trees, trees) {
			detach := trace.Attach(m, trace.Func(func(r trace.Record) { p.Trace(r); file.Trace(r) }))
			press(t, m, "walk", "submit")
			detach()
		}
		must(t, file.Close())
		var got []string
		for _, header := range regexp.MustCompile(`"version":(.*)}`).FindAllStringSubmatch(data.String(), -1) {
			got = append(got, header[1])
		}
		expectText(t, strings.Join(got, " "), want)
		expectSameRecords(t, readAll(t, data.String()), p.records)
	}
}

// The fixture must never be written again: every later release has to read it.
func TestVersion2StillReads(t *testing.T) {
	data, err := os.ReadFile("testdata/version2.jsonl")
	must(t, err)
	want, err := os.ReadFile("testdata/version2.txt")
	must(t, err)
	var got strings.Builder
	printer := trace.NewPrinter(&got)
	for _, r := range readAll(t, string(data)) {
		printer.Trace(r)
	}
	expectText(t, got.String(), string(want))
}
