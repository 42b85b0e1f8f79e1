package manual

import (
	"fmt"

	"github.com/stgen/stgen/runtime"
)

func ExampleContract() {
	tree := NewContract()
	tree.Start()
	for _, tag := range []string{"finance.ok", "legal.ok"} {
		fmt.Println(tree.State(), runtime.Paths(tree))
		_ = runtime.FireTag(tree, tag)
	}
	fmt.Println(tree.State(), runtime.Paths(tree))
	// Output:
	// Review [Review.Legal.Waiting Review.Finance.Waiting]
	// Review [Review.Legal.Waiting Review.Finance.Approved]
	// Signed [Signed]
}
