package explore_test

import (
	"context"
	"fmt"

	"github.com/stgen/stgen/examples/refund"
	"github.com/stgen/stgen/sttest/explore"
)

type bank struct{ payments int }

func (b *bank) Charge(context.Context) error { b.payments++; return nil }
func (b *bank) Refund(context.Context) error { b.payments--; return nil }

// A test would give the same function to explore.Check.
func Example() {
	result := explore.Search(func(w *explore.World) {
		b := new(bank)
		order := refund.NewDraft(b)
		w.Add("order", order)
		w.SendTag(order, "cancel")
		w.Always("only what was paid is refunded", func() bool { return b.payments >= 0 })
	})

	fmt.Println("broken:", result.Broken)
	for _, step := range result.Steps {
		fmt.Println(step)
	}
	// Output:
	// broken: only what was paid is refunded
	// order gets cancel
	// order: the call in Refund returns
}
