package manual

func ExampleLease() {
	tree := NewLease()
	tree.Start()
	tick(tree, 2)
	fire(tree, "renew")
	tick(tree, 3)
	// Output:
	// enter lock
	// 1s Held
	// 2s Held
	// renew -> Held
	// 3s Held
	// 4s Held
	// exit lock
	// 5s Lapsed
}
