package manual

import (
	"fmt"

	"github.com/stgen/stgen/runtime"
)

func ExampleKnight() {
	tree := NewKnight()
	tree.Start()
	fmt.Println(runtime.InTag(tree, "combat"))
	if runtime.FireTag(tree, "draw") == nil {
		fmt.Println(runtime.InTag(tree, "combat"), runtime.InTag(tree, "combat.ranged"))
	}
	// Output:
	// false
	// true false
}
