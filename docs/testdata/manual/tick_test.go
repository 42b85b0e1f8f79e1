package manual

func ExampleBand() {
	tree := NewBand()
	tree.Start()
	tick(tree, 2)
	// Output:
	// tick drums
	// tick voice
	// 1s Solo
	// tick drums
	// tick guitar
	// 2s Solo
}
