package manual

func ExampleCar() {
	tree := NewCar()
	tree.Start()
	fire(tree, "night", "night", "off")
	// Output:
	// enter lights
	// enter dial
	// night -> On.Lights.Lit, On.Dial.Dim
	// the parent hears it
	// night -> On.Lights.Lit, On.Dial.Dim
	// exit dial
	// exit lights
	// off -> Off
}
