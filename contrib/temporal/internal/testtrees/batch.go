package testtrees

import (
	"time"

	"go.temporal.io/sdk/workflow"

	st "github.com/stgen/stgen/annotations"
	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/runtime"
)

// Tally is what the workflow is given, and returns.
type Tally struct {
	Number int
	Lot    int   // drawn at random
	Square int   // of Number + Lot
	Items  []int // from signals
	Total  int   // the square of their count
}

// Item is an event.
type Item struct{ N int }

// Square starts the activity of that name.
func Square(n int) func(workflow.Context) workflow.Future {
	return func(ctx workflow.Context) workflow.Future { return workflow.ExecuteActivity(ctx, "Square", n) }
}

// Collect keeps every item.
type Collect struct {
	Tally *Tally `st:"context"`
}

// Tick keeps this tick's.
func (k *Collect) Tick(c *runtime.Context) {
	for e := range runtime.Events[Item](c) {
		k.Tally.Items = append(k.Tally.Items, e.Payload.N)
	}
}

// Persist has nothing to keep.
func (*Collect) Persist(*runtime.Context, *runtime.Archive) {}

// Histories of this tree are recorded, so it must not be edited.
//
//stgen:tree Batch
func batch(t *Tally) {
	closed := false
	st.GlobalTask(Collect{}, st.OnlyOnEvents)
	st.OnEvent[Item]().Stay()
	st.OnTag("close").Do(func(*runtime.Context) { closed = true }).Stay()
	st.OnFailed().FailTree()

	st.State("Draw", func() {
		st.OnTimeout(time.Second).Do(func(c *runtime.Context) { t.Lot = 1 + c.Rand().IntN(1000) }).Next()
	})
	st.State("First", func() {
		square := st.Task(sttemporal.Activity[int]{Start: Square(t.Number + t.Lot)})
		st.OnSucceeded().If(closed).Do(func(*runtime.Context) { t.Square = square.Value }).Goto("Last")
		st.OnSucceeded().Do(func(*runtime.Context) { t.Square = square.Value }).Next()
	})
	st.State("Open", func() { st.OnTag("close").Next() })
	st.State("Last", func() {
		square := st.Task(sttemporal.Activity[int]{Start: Square(len(t.Items))})
		st.OnSucceeded().Do(func(*runtime.Context) { t.Total = square.Value }).SucceedTree()
	})
}

// BatchOptions make short runs, so that each workflow has several.
var BatchOptions = sttemporal.Options{ContinueAfter: 14}

// WithTimeout has an activity tried again soon after its worker dies.
func WithTimeout(ctx workflow.Context) workflow.Context {
	return workflow.WithStartToCloseTimeout(ctx, 5*time.Second)
}

// BatchWorkflow runs the tree.
func BatchWorkflow(ctx workflow.Context, in sttemporal.Input[Tally]) (Tally, error) {
	err := sttemporal.Run(WithTimeout(ctx), NewBatch(&in.Data), &in, BatchOptions)
	return in.Data, err
}
