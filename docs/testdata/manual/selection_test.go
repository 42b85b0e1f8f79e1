package manual

import "fmt"

func ExampleDinner() {
	fridge := &Fridge{}
	tree := NewDinner(fridge)
	tree.Start()
	fmt.Println(tree.State())
	fire(tree, "cook")
	fridge.Rice = true
	fire(tree, "cook")
	// Output:
	// GoOut
	// cook is not handled
	// cook -> Cook.Risotto
}
