package manual

func ExampleClerk() {
	tree := NewClerk()
	tree.Start()
	fire(tree, "bell", "alarm.test", "bell")
	// Output:
	// not now
	// bell -> Lunch
	// alarm.test -> Outside
	// bell -> Counter
}

func ExampleRelay() {
	tree := NewRelay()
	tree.Start()
	tick(tree, 2)
	// Output:
	// through B
	// 1s C
	// 2s D
}

func ExampleDriver() {
	tree := NewDriver(&Road{Ice: true, Rain: true})
	tree.Start()
	tick(tree, 2)
	// Output:
	// enter crawl
	// 1s Crawl
	// 2s Crawl
}
