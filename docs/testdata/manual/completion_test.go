package manual

import "fmt"

func ExamplePrinter() {
	tree := NewPrinter()
	tree.Start()
	tick(tree, 2)
	fmt.Println(tree.Err())
	// Output:
	// enter fan
	// 1s Job.WarmUp
	// exit fan
	// 2s the tree has Failed
	// printing: no ink
}
