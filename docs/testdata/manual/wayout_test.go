package manual

func ExampleDiner() {
	tree := NewDiner()
	tree.Start()
	fire(tree, "home", "bar")
	tick(tree, 2)
	// Output:
	// home -> Table.Pay
	// bar -> Table.Pay
	// 1s Table.Pay
	// goodbye
	// too tired
	// 2s Home
}
