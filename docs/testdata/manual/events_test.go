package manual

import (
	"errors"
	"fmt"

	"github.com/stgen/stgen/runtime"
)

func ExampleTurnstile() {
	tree := NewTurnstile()
	tree.Start()
	err := errors.Join(
		runtime.Send(tree, Coin{Cents: 50}),
		runtime.SendTag(tree, "push"),
		runtime.SendTag(tree, "push"),
	)
	fmt.Println("sent:", err)
	tick(tree, 1)
	// Output:
	// sent: <nil>
	// paid 50
	// one through
	// 1s Locked
}

func ExampleSoldier() {
	tree := NewSoldier()
	tree.Start()
	for _, tag := range []string{"run", "hit", "dead"} {
		_ = runtime.SendTag(tree, tag)
	}
	tick(tree, 1)
	// Output:
	// ouch
	// 1s Dead
}

func ExampleSession() {
	tree := NewSession()
	tree.Start()
	_ = runtime.SendTag(tree, "open")
	_ = runtime.SendTag(tree, "query")
	tick(tree, 2)
	// Output:
	// 1s Opening
	// answered
	// 2s Ready
}
