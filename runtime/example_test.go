package runtime_test

import (
	"errors"
	"fmt"
	"time"

	"github.com/stgen/stgen/examples/courier"
	"github.com/stgen/stgen/runtime"
)

// A host starts a generated tree, sends it events and ticks it. This drone has the range to get there, but not back.
func Example() {
	drone := &courier.Drone{Range: 30}
	tree := courier.NewCourier(drone, courier.DefaultCourierParams())
	tree.Start()
	if err := runtime.Send(tree, courier.Order{To: 20}); err != nil {
		fmt.Println(err)
	}
	for tree.Tick(time.Second) == runtime.Running {
		fmt.Println(tree.State(), drone.X)
	}
	fmt.Println(tree.Status(), errors.Is(tree.Err(), courier.ErrFlat))
	// Output:
	// Deliver.DropAt.Approach 0
	// Deliver.DropAt.Approach 10
	// Deliver.DropAt.Lower 20
	// Return 20
	// Return 15
	// Failed true
}

// Events that are sent together are handled in one tick, in order.
func ExampleSend() {
	tree := courier.NewCourier(&courier.Drone{Range: 100}, courier.DefaultCourierParams())
	fmt.Println(errors.Is(runtime.Send(tree, courier.Order{To: 20}), runtime.ErrNotRunning))

	tree.Start()
	fmt.Println(runtime.Send(tree, courier.Order{To: 20}), runtime.SendTag(tree, "recall.storm"))
	fmt.Println(tree.State())
	tree.Tick(0)
	fmt.Println(tree.State())
	// Output:
	// true
	// <nil> <nil>
	// Idle
	// Return
}

// Fire handles an event at once, and says whether a transition took it.
func ExampleFire() {
	tree := courier.NewCourier(&courier.Drone{Range: 100}, courier.DefaultCourierParams())
	tree.Start()
	if err := runtime.FireTag(tree, "dance"); errors.Is(err, runtime.ErrUnhandled) {
		fmt.Println("nothing to do in", tree.State())
	}
	err := runtime.Fire(tree, courier.Order{To: 20})
	fmt.Println(err, tree.State())
	// Output:
	// nothing to do in Idle
	// <nil> Deliver.DropAt.Approach
}

// A host need not tick a tree that has nothing to do.
func ExampleMachine() {
	var m runtime.Machine = courier.NewCourier(&courier.Drone{Range: 100}, courier.DefaultCourierParams())
	m.Start()
	fmt.Println(runtime.Path(m), m.NextTick() == runtime.Never)

	m.SetWake(func() { fmt.Println("woken") })
	if err := runtime.Send(m, courier.Order{To: 20}); err != nil {
		fmt.Println(err)
	}
	fmt.Println(m.NextTick())
	// Output:
	// Idle true
	// woken
	// 0s
}

// A user interface can offer only what the tree would take.
func ExampleCan() {
	tree := courier.NewCourier(&courier.Drone{Range: 100}, courier.DefaultCourierParams())
	tree.Start()
	fmt.Println(runtime.Can(tree, courier.Order{To: 20}), runtime.PermittedTags(tree))

	if err := runtime.Fire(tree, courier.Order{To: 20}); err != nil {
		fmt.Println(err)
	}
	fmt.Println(runtime.Can(tree, courier.Order{To: 30}), runtime.PermittedTags(tree))
	// Output:
	// true [base.here]
	// false [base.here recall]
}
