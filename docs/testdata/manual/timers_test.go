package manual

func ExampleDetector() {
	sensor := &Sensor{Smoke: true}
	tree := NewDetector(sensor)
	tree.Start()
	tick(tree, 1)
	sensor.Smoke = false
	tick(tree, 3)
	// Output:
	// 1s Quiet
	// 2s Quiet
	// there was smoke
	// 3s Quiet
	// self-test
	// 4s Quiet
}
