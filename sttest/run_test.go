package sttest_test

import (
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/stgen/stgen/internal/testtrees/door"
	"github.com/stgen/stgen/internal/testtrees/traced"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
	"github.com/stgen/stgen/sttest"
)

func TestADayTakesAFewTicks(t *testing.T) {
	run := startDoor(t, door.Frame{})
	run.Send(door.Push{Force: 3})
	run.Advance(24 * time.Hour)
	run.Stop()
	records := run.Records()
	// Start, the push, two seconds of swing, the hour, the rest of the day, and Stop.
	if last := records[len(records)-1]; last.Tick != 7 || run.Elapsed() != 24*time.Hour {
		t.Errorf("it took %d ticks to reach %v", last.Tick, run.Elapsed())
	}
	run.ExpectStatus(runtime.Stopped)
}

func TestATimerFiresOnTheDot(t *testing.T) {
	tree := door.NewDoor(new(door.Frame))
	run := sttest.New(t, tree)
	tree.StartAt(door.DoorStateOpen)
	run.Advance(time.Hour - 1)
	run.ExpectNot(door.DoorStateShut)
	run.Advance(1)
	run.ExpectSequence(door.DoorStateOpen, door.DoorStateShut)
	run.ExpectSequence()
}

func TestATreeThatWantsEveryFrameGetsThem(t *testing.T) {
	run := sttest.Start(t, traced.NewMail(&traced.World{A: true}), sttest.Frame(250*time.Millisecond))
	if took := run.Until(traced.MailStateAlert, time.Minute); took != 1250*time.Millisecond {
		t.Errorf("For(1s), first tested after one frame, won after %v", took)
	}
}

func TestAStateThatLastsNoTimeCounts(t *testing.T) {
	tree := traced.NewPicky(new(traced.World))
	run := sttest.Start(t, tree)
	_ = runtime.Send(tree, traced.Ping{})
	if took := run.Until(traced.PickyStatePinged, time.Second); took != 0 {
		t.Errorf("a waiting event took %v", took)
	}
	run.ExpectSequence(traced.PickyStateLast, traced.PickyStatePinged, traced.PickyStateLast)
}

func TestTimePassesForATreeThatIsAlwaysBusy(t *testing.T) {
	run := sttest.Start(t, traced.NewMail(new(traced.World)))
	run.SendTag("spin")
	if run.Advance(time.Second); run.Elapsed() != time.Second {
		t.Errorf("the time is %v", run.Elapsed())
	}
	run.SendTag("quit")
	run.ExpectStatus(runtime.Succeeded)
}

func TestAwaitHoldsTimeStill(t *testing.T) {
	signal := make(chan struct{})
	run := sttest.Start(t, traced.NewFetcher(signal))
	time.AfterFunc(time.Millisecond, func() { close(signal) })
	if run.Await(traced.FetcherStateDone); run.Elapsed() != 0 {
		t.Errorf("the time is %v", run.Elapsed())
	}
	sttest.Task(t, &traced.Fetch{Go: signal}).AwaitEnd(runtime.Succeeded)
}

func TestAwaitGetsPastWhatTakesNoTime(t *testing.T) {
	run := sttest.Task(t, &nodes.Delay{})
	if run.AwaitEnd(runtime.Succeeded); run.Elapsed() != 0 {
		t.Errorf("the time is %v", run.Elapsed())
	}
}

func TestRunsAreSeededAndStopped(t *testing.T) {
	calls := func(options ...sttest.Option) []string {
		w := new(traced.World)
		t.Run("run", func(t *testing.T) { sttest.Start(t, traced.NewBusy(w), options...) })
		return w.Calls
	}
	first := calls()
	if !slices.Equal(first, calls()) || slices.Equal(first, calls(sttest.Seed(2))) {
		t.Errorf("the seed does not decide %q", first)
	}
	if last := first[len(first)-1]; last != "exit plain Changed\n" {
		t.Errorf("the last call is %q", last)
	}
}

func TestCoverageOfParallelRuns(t *testing.T) {
	var c sttest.Coverage
	var runs sync.WaitGroup
	for _, w := range []*traced.World{{C: true}, {Hunger: 1}, {}} {
		runs.Go(func() { sttest.Start(t, traced.NewPicky(w), sttest.Cover(&c)).SendTag("again") })
	}
	runs.Wait()
	want := []sttest.Gap{
		{Tree: "Picky", State: "Root", Transition: "OnEvent[traced.Ping].Goto(Pinged)"},
		{Tree: "Picky", State: "Pinged"},
		{Tree: "Picky", State: "Pinged", Transition: "OnCompleted.Goto(Last)"},
		{Tree: "Picky", State: "Rare"},
	}
	if diff := cmp.Diff(want, c.Gaps()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCoverageOfARunningTree(t *testing.T) {
	var c sttest.Coverage
	tree := traced.NewMoody(&traced.World{Fear: 1})
	tree.Start()
	sttest.New(t, tree, sttest.Cover(&c))
	if got := c.Gaps(); len(got) != 1 || got[0].State != "Eat" {
		t.Errorf("the gaps are %v", got)
	}
}

func BenchmarkOpenAndShut(b *testing.B) {
	run := startDoor(b, door.Frame{})
	run.ExpectSequence(door.DoorStateShut)
	for b.Loop() {
		run.Send(door.Push{Force: 3})
		run.Advance(2 * time.Hour)
		run.ExpectSequence(door.DoorStateOpening, door.DoorStateOpen, door.DoorStateShut)
	}
}
