package sttest_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stgen/stgen/internal/testtrees/door"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest"
)

func TestDoorShutsAfterAnHour(t *testing.T) {
	run := sttest.Start(t, door.NewDoor(new(door.Frame)))
	run.Expect(door.DoorStateShut)

	run.Send(door.Push{Force: 3})
	if took := run.Until(door.DoorStateOpen, time.Minute); took != 2*time.Second {
		t.Errorf("it took %v to open", took)
	}
	run.Advance(24 * time.Hour)
	run.ExpectSequence(door.DoorStateShut, door.DoorStateOpening, door.DoorStateOpen, door.DoorStateShut)
}

func TestSwingAlone(t *testing.T) {
	swing := &door.Swing{Frame: new(door.Frame), Speed: 30}
	run := sttest.Task(t, swing, sttest.Frame(time.Second))

	run.Advance(time.Second)
	if swing.Angle != 30 {
		t.Errorf("the angle is %v", swing.Angle)
	}
	swing.Frame.Jammed = true
	run.UntilEnd(runtime.Failed, time.Second)
	run.ExpectErr(door.ErrJammed)
}

func TestEveryWayOfTheDoor(t *testing.T) {
	var coverage sttest.Coverage
	for _, jammed := range []bool{false, true} {
		run := sttest.Start(t, door.NewDoor(&door.Frame{Jammed: jammed}), sttest.Cover(&coverage))
		run.Send(door.Push{Force: 3})
		run.Advance(2 * time.Hour)
	}
	coverage.ExpectFull(t)
}

func ExampleCoverage() {
	var coverage sttest.Coverage
	front := door.NewDoor(new(door.Frame))
	coverage.Watch(front)
	front.Start()
	_ = runtime.Send(front, door.Push{Force: 3})
	front.Tick(0)

	fmt.Print(&coverage)
	// Output:
	// Door: 3 of 4 states, 1 of 4 transitions
	//   never reached: transition Opening OnSucceeded.Next
	//   never reached: transition Opening OnFailed.FailTree
	//   never reached: state Open
	//   never reached: transition Open OnTimeout.Goto(Shut)
}
