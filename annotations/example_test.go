package annotations_test

import (
	"fmt"
	"time"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/examples/courier"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

// A definition gives a type, which the program runs. This one is in examples/courier/tree.go.
func Example() {
	tree := courier.NewCourier(&courier.Drone{Range: 100}, courier.DefaultCourierParams())
	tree.Start()
	if err := runtime.Send(tree, courier.Order{To: 10}); err != nil {
		fmt.Println(err)
	}
	for range 5 {
		tree.Tick(time.Second)
		fmt.Println(tree.State())
	}
	// Output:
	// Deliver.DropAt.Approach
	// Deliver.DropAt.Lower
	// Return
	// Return
	// Idle
}

// The tasks of one state run at once, so steps are sibling states. Like the examples that follow, this is the body of a
// definition.
func ExampleState() {
	st.State("Out", func() {
		st.Task(courier.Fly{To: 100})
		st.OnSucceeded().Next()
	})
	st.State("Hover", func() {
		st.Task(nodes.Delay{Duration: time.Minute})
		st.OnSucceeded().SucceedTree()
	})
}

// A task's tagged fields can be read by everything after it in its block.
func ExampleTask() {
	st.State("Scout", func() {
		fly := st.Task(courier.Fly{To: 1000, Speed: 20})
		st.OnTick().If(fly.Flown > 300).FailTree()
		st.OnCompleted().SucceedTree()
	})
}

// The event that triggers a transition reaches the target through EnterOn.
func ExampleEnterOn() {
	st.State("Idle", func() { st.OnEvent[courier.Order]().Goto("Deliver") })
	st.State("Deliver", func() {
		order := st.EnterOn[courier.Order]()
		st.Task(courier.Fly{To: order.To})
		st.OnCompleted().Goto("Idle")
	})
}

// Each time that the root is selected, Roam is three times as likely as Rest.
func ExampleUtility() {
	st.Select(st.WeightedRandom)
	st.OnTimeout(time.Minute).Goto("Root")
	st.State("Roam", func() { st.Utility(3, 1) })
	st.State("Rest", func() { st.Utility(1, 1) })
}
