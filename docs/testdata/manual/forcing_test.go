package manual

import (
	"fmt"
	"time"

	"github.com/stgen/stgen/runtime"
)

func ExampleVault() {
	tree := NewVault()
	runtime.OnChange(tree, func(from, to runtime.StateID) {
		fmt.Printf("%q to %q\n", VaultState(from), VaultState(to))
	})
	tree.Start()
	fmt.Println(runtime.Force(tree, runtime.StateID(VaultStateOpen)))
	tree.Tick(time.Second)
	tree.Stop()
	// Output:
	// "" to "Shut"
	// enter light
	// "Shut" to "Open"
	// <nil>
	// exit light
	// "Open" to "Shut"
	// "Shut" to ""
}
