package manual

import "fmt"

func ExampleBurglar() {
	tree := NewBurglar()
	tree.Start()
	fmt.Println(tree.State())
	fire(tree, "click", "snap")
	// Output:
	// Gate.Unlock.Turn
	// click -> Safe.Unlock.Turn
	// snap -> Flee
}
