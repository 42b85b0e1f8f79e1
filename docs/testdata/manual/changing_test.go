package manual

func ExamplePatrol() {
	tree := NewPatrol()
	tree.Start()
	fire(tree, "noise", "again")
	// Output:
	// enter torch
	// enter walk
	// exit walk
	// what was that?
	// enter look
	// noise -> Outside.Look
	// exit look
	// exit torch
	// enter torch
	// enter walk
	// again -> Outside.Walk
}
