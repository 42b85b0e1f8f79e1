package manual

func ExampleTea() {
	tree := NewTea()
	tree.Start()
	tick(tree, 1)
	// Output:
	// whistle
	// the kettle's tick ends
	// 1s Pour
}
