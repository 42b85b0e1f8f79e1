package manual

import (
	"fmt"

	"github.com/stgen/stgen/runtime"
)

func ExampleTicket() {
	tree := NewTicket()
	var statuses []TicketState
	runtime.OnChange(tree, func(_, to runtime.StateID) {
		statuses = append(statuses, TicketState(to))
	})
	tree.Start()
	_ = runtime.FireTag(tree, "submit")
	fmt.Println(statuses)
	// Output:
	// [New Checked Queued]
}
