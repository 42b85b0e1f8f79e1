package main

import (
	"context"
	"fmt"
	"time"

	"go.temporal.io/sdk/workflow"

	st "github.com/stgen/stgen/annotations"
	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/nodes"
)

//go:generate go tool stgen

// Order is the workflow's data, and the tree's context.
type Order struct {
	Item     string
	Tracking string
}

// Paid is the event that the order waits for.
type Paid struct{ Cents int }

//stgen:tree Fulfilment
func fulfilment(order *Order) {
	st.OnTag("cancel").FailTree()
	st.OnCompleted().FailTree() // a completion that no transition takes would start the order again

	st.State("Unpaid", func() {
		st.OnEvent[Paid]().Where(func(p Paid) bool { return p.Cents >= 1200 }).Next()
		st.OnTimeout(72 * time.Hour).FailTree()
	})
	st.State("Packing", func() {
		st.Task(nodes.Delay{Duration: 2 * time.Second})
		st.OnSucceeded().Next()
	})
	st.State("Shipping", func() {
		ship := st.Task(sttemporal.Activity[string]{Start: func(ctx workflow.Context) workflow.Future {
			return workflow.ExecuteActivity(ctx, Ship, order.Item)
		}})
		st.OnSucceeded().Do(func(*runtime.Context) { order.Tracking = ship.Value }).SucceedTree()
	})
}

// Fulfil is the workflow. A payment may come as a signal, or as an update that fails unless the order takes it.
func Fulfil(ctx workflow.Context, in sttemporal.Input[Order]) (Order, error) {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{StartToCloseTimeout: time.Minute})
	tree := NewFulfilment(&in.Data)
	err := workflow.SetUpdateHandler(ctx, "pay", func(ctx workflow.Context, paid Paid) error {
		return sttemporal.Fire(ctx, tree, paid)
	})
	if err != nil {
		return in.Data, err
	}
	err = sttemporal.Run(ctx, tree, &in, sttemporal.Options{})
	return in.Data, err
}

// Ship is an activity: it may do anything, and is tried again if it fails.
func Ship(_ context.Context, item string) (tracking string, err error) {
	return fmt.Sprintf("parcel-of-%s", item), nil
}
