package manual

import "github.com/stgen/stgen/runtime"

func ExampleBarista() {
	tree := NewBarista()
	tree.Start()
	for _, name := range []string{"mocha", "latte", "espresso"} {
		_ = runtime.Fire(tree, Cup{Name: name})
	}
	tick(tree, 3)
	// Output:
	// one mocha
	// 1s Brewing
	// one latte
	// 2s Brewing
	// one espresso
	// 3s Idle
}
