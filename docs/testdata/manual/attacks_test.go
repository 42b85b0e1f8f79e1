package manual

func ExampleWolf() {
	wolf := NewWolf(&Beast{Distance: 0.5})
	wolf.Start()
	tick(wolf, 1)

	far := &Beast{Distance: 10}
	bear := NewBear(far)
	bear.Start()
	tick(bear, 1)
	far.Distance = 2
	tick(bear, 1)
	// Output:
	// bite for 10
	// 1s Circle
	// 1s Charge
	// claw for 20
	// 2s Attack.Attacks.Claw
}
