package manual

func ExampleGuard() {
	tree := NewGuard(&Post{Armed: false})
	tree.Start()
	tick(tree, 2)
	fire(tree, "intruder")
	// Output:
	// enter lantern
	// 1s Duty.Walk
	// 2s Duty.Rest
	// exit lantern
	// intruder -> Alarm.Flee
}
