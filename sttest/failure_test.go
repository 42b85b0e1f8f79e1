package sttest_test

import (
	"errors"
	"fmt"
	goruntime "runtime"
	"strings"
	"testing"
	"time"

	"github.com/stgen/stgen/internal/testtrees/door"
	"github.com/stgen/stgen/internal/testtrees/traced"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
	"github.com/stgen/stgen/sttest"
)

// doomed is a test that is meant to fail.
type doomed struct {
	testing.TB
	said strings.Builder
}

func (d *doomed) Error(args ...any)                 { fmt.Fprint(&d.said, args...) }
func (d *doomed) Errorf(format string, args ...any) { fmt.Fprintf(&d.said, format, args...) }
func (d *doomed) Fatal(args ...any)                 { d.Error(args...); goruntime.Goexit() }
func (d *doomed) Fatalf(format string, args ...any) { d.Errorf(format, args...); goruntime.Goexit() }

// failureOf returns what a test said as it failed, with its spacing made plain.
func failureOf(t *testing.T, test func(testing.TB)) string {
	d, done := &doomed{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		test(d)
	}()
	<-done
	t.Log(d.said.String())
	return strings.Join(strings.Fields(d.said.String()), " ")
}

func startDoor(t testing.TB, frame door.Frame, options ...sttest.Option) *sttest.Run[door.DoorState] {
	return sttest.Start(t, door.NewDoor(&frame), options...)
}

func TestFailures(t *testing.T) {
	for name, test := range map[string]struct {
		run  func(testing.TB)
		want []string
	}{
		"a refused state": {func(t testing.TB) {
			run := startDoor(t, door.Frame{Locked: true}, sttest.TraceOptions(trace.DeepData()))
			run.Send(door.Push{Force: 3})
			run.Until(door.DoorStateOpening, time.Minute)
		}, []string{
			"Door at 1m0s: did not reach Opening within 1m0s; it is asleep in Shut",
			"last passed it over in tick 2 at 0s: refused Opening: `!frame.Locked` is false",
			"The recent trace:", "Locked: true", "dropped event 1 door.Push{Force: 3}: no transition took it",
		}},
		"a declined transition": {func(t testing.TB) {
			run := startDoor(t, door.Frame{})
			run.Send(door.Push{Force: 1})
			run.Expect(door.DoorStateOpening)
		}, []string{"want the state Opening", "declined in tick 2 at 0s: `p.Force > 2` is false"}},
		"an unwanted state": {func(t testing.TB) {
			startDoor(t, door.Frame{}).ExpectNot(door.DoorStateShut)
		}, []string{"want any state but Shut", "Shut was entered in tick 1"}},
		"another sequence": {func(t testing.TB) {
			run := startDoor(t, door.Frame{Jammed: true})
			run.Send(door.Push{Force: 3})
			run.Advance(time.Minute)
			run.ExpectSequence(door.DoorStateShut, door.DoorStateOpening, door.DoorStateOpen)
		}, []string{"(-want +got)", `- "Open",`, "Open is not active, because the tree is not running", "the hinge is jammed"}},
		"a refusal long ago": {func(t testing.TB) {
			run := sttest.Start(t, traced.NewBusy(&traced.World{B: true}))
			run.Until(traced.BusyStatePlain, 3*time.Minute)
		}, []string{"last passed it over in tick 1 at 0s", "!sense.Seen", "Goto(Plain): declined in tick 2"}},
		"no end": {func(t testing.TB) {
			startDoor(t, door.Frame{}).UntilEnd(runtime.Succeeded, time.Hour)
		}, []string{"did not end within 1h0m0s"}},
		"another status": {func(t testing.TB) {
			sttest.Task(t, &door.Swing{Frame: &door.Frame{Jammed: true}}).UntilEnd(runtime.Succeeded, time.Hour)
		}, []string{"door.Swing at 10ms: want the status Succeeded; it has ended Failed: the hinge is jammed"}},
		"another cause": {func(t testing.TB) {
			startDoor(t, door.Frame{}).ExpectErr(errors.New("oh"))
		}, []string{`want the cause "oh"`}},
		"work that never ends": {func(t testing.TB) {
			sttest.Start(t, traced.NewFetcher(make(chan struct{})), sttest.Patience(time.Millisecond)).Await(traced.FetcherStateDone)
		}, []string{"did not reach Done within 1ms of real time"}},
		"not started": {func(t testing.TB) {
			sttest.New(t, door.NewDoor(nil)).Send(1)
		}, []string{"could not be sent: tree is not running"}},
		"paused": {func(t testing.TB) {
			tree := door.NewDoor(new(door.Frame))
			run := sttest.Start(t, tree)
			tree.Pause()
			run.Until(door.DoorStateOpen, runtime.Never)
		}, []string{"it is paused in Shut"}},
		"no frame":     {func(t testing.TB) { startDoor(t, door.Frame{}, sttest.Frame(0)) }, []string{"more than 0"}},
		"back in time": {func(t testing.TB) { startDoor(t, door.Frame{}).Advance(-1) }, []string{"cannot go back"}},
		"no task":      {func(t testing.TB) { sttest.Task(t, new(int)) }, []string{"*int is nil, or has none of Enter"}},
		"no evaluator": {func(t testing.TB) { sttest.Evaluator(t, new(door.Swing)) }, []string{"has none of Start"}},
		"no coverage":  {func(t testing.TB) { new(sttest.Coverage).ExpectFull(t) }, []string{"has seen no tree"}},
		"gaps": {func(t testing.TB) {
			var c sttest.Coverage
			startDoor(t, door.Frame{}, sttest.Cover(&c))
			c.ExpectFull(t)
		}, []string{"2 of 4 states, 0 of 4 transitions", "never reached: state Open"}},
	} {
		t.Run(name, func(t *testing.T) {
			got := failureOf(t, test.run)
			for _, want := range test.want {
				if !strings.Contains(got, want) {
					t.Errorf("the failure lacks %q", want)
				}
			}
		})
	}
}

type clumsy struct{}

func (*clumsy) Tick(*runtime.Context) { panic("oops") }

func TestAPanicIsFollowedByTheTrace(t *testing.T) {
	var said string
	t.Run("run", func(t *testing.T) {
		defer func() { _ = recover() }()
		sttest.Task(listener{t, &said}, new(clumsy)).Advance(time.Second)
	})
	if !strings.Contains(said, "a node did not return") || !strings.Contains(said, "settled   in Root") {
		t.Errorf("the log has %q", said)
	}
}

type listener struct {
	testing.TB
	said *string
}

func (l listener) Logf(format string, args ...any) { *l.said = fmt.Sprintf(format, args...) }
