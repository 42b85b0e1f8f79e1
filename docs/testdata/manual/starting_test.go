package manual

import "fmt"

func ExampleShop() {
	tree := NewShop()
	fmt.Println(tree.Status())
	tree.Start()
	fmt.Println(tree.Status())
	fire(tree, "close")
	// Output:
	// Unset
	// enter lights
	// enter till
	// Running
	// exit till
	// count the money
	// exit lights
	// close -> the tree has Succeeded
}
