package manual

import (
	"fmt"

	"github.com/stgen/stgen/runtime"
)

func ExampleSentry() {
	tree := NewSentry(&Sensor{})
	tree.Start()
	fmt.Println(tree.State(), tree.NextTick() == runtime.Never)
	_ = runtime.FireTag(tree, "on")
	fmt.Println(tree.State(), tree.NextTick())
	tree.Tick(tree.NextTick())
	fmt.Println(tree.State(), tree.NextTick())
	// Output:
	// Off true
	// Arming 1m0s
	// Watching 1s
}
