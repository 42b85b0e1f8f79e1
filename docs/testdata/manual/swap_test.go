package manual

import (
	"fmt"

	"github.com/stgen/stgen/runtime"
)

func ExampleArcher() {
	tree := NewArcher()
	tree.Start()
	for _, tag := range []string{"seen", "hurt"} {
		err := runtime.FireTag(tree, tag)
		fmt.Println(tree.State(), err)
	}
	// Output:
	// Duty.Enemy.Fight.Bow.Aim <nil>
	// Tower <nil>
}
