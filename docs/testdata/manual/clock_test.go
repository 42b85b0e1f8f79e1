package manual

import (
	"time"

	"github.com/stgen/stgen/runtime"
)

func ExampleAuction() {
	nine := time.Date(2030, 5, 1, 9, 0, 0, 0, time.UTC)
	lot := &Lot{Closes: nine.Add(90 * time.Minute)}
	tree := NewAuction(lot)
	runtime.SetEpoch(tree, nine)
	tree.Start()
	lot.Closes = lot.Closes.Add(time.Hour) // a late bid
	for tree.IsRunning() {
		tree.Tick(tree.NextTick())
	}
	// Output:
	// reminder at 10:00
	// reminder at 11:00
	// sold at 11:30
}
