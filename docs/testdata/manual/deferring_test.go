package manual

func ExampleLift() {
	door := &Door{}
	tree := NewLift(door)
	tree.Start()
	fire(tree, "up")
	door.Shut = true
	tick(tree, 1)
	fire(tree, "retry")
	// Output:
	// up -> Waiting
	// 1s Waiting
	// retry -> Moving
}
