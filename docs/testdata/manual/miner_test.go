package manual

import "github.com/stgen/stgen/runtime"

func ExampleMiner() {
	tree := NewMiner()
	tree.Start()
	_ = runtime.Fire(tree, Dig{Loads: 2})
	tick(tree, 1)
	fire(tree, "wolf", "safe")
	tick(tree, 1)
	// Output:
	// load 1 of 2
	// 1s Digging
	// wolf -> Hiding
	// safe -> Digging
	// load 2 of 2
	// 2s Resting
}
