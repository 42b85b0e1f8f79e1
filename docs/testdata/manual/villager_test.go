package manual

func ExampleVillager() {
	tree := NewVillager()
	tree.Start()
	fire(tree, "called")
	tick(tree, 2)

	tree.Restart()
	fire(tree, "shot")
	// Output:
	// enter seat
	// called -> Sit.StandUp
	// 1s Sit.StandUp
	// exit seat
	// 2s Walk
	// enter seat
	// exit seat
	// shot -> Dead
}
