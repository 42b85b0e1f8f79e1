package main

import (
	"errors"
	"testing"
	"time"

	sttemporal "github.com/stgen/stgen/contrib/temporal"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest"
	"github.com/stgen/stgen/sttest/explore"
)

func TestAnOrderKeepsItsPromises(t *testing.T) {
	explore.Check(t, func(w *explore.World) {
		order, paid, parcels := &Order{Item: "lamp"}, false, 0
		tree := NewFulfilment(order)
		activities := sttemporal.NewFake(tree)
		w.Add("order", tree)
		w.Track(&paid, &parcels)

		w.SendTag(tree, "cancel")
		w.Send(tree, Paid{Cents: 1199})
		w.Step("the price is paid", func() { paid = runtime.Send(tree, Paid{Cents: 1200}) == nil || paid })
		w.Step("Ship returns", func() {
			switch {
			case activities.Waiting() == 0:
			case w.Choose("it fails", 2) == 1:
				activities.Finish(0, nil, errors.New("out of stock"))
			default:
				parcels++
				activities.Finish(0, "parcel", nil)
			}
		})

		succeeded := func() bool { return tree.Status() == runtime.Succeeded }
		w.Always("at most one parcel, and only if paid for", func() bool { return parcels == 0 || parcels == 1 && paid })
		w.Always("it can be tracked just if it succeeded", func() bool { return succeeded() == (order.Tracking != "") })
		w.Sometimes("it ships", succeeded)
		w.AlwaysReachable("it ends", func() bool { return !tree.IsRunning() })
	}, explore.Crashes())
}

func TestAnOrderThatIsCancelledWaitsForNoActivity(t *testing.T) {
	tree := NewFulfilment(&Order{Item: "lamp"})
	activities := sttemporal.NewFake(tree)
	run := sttest.Start(t, tree)
	run.Send(Paid{Cents: 1200})
	run.Until(FulfilmentStateShipping, time.Minute)
	before := activities.Waiting()
	run.SendTag("cancel")
	if after := activities.Waiting(); before != 1 || after != 0 {
		t.Errorf("%d activities were waiting, and then %d", before, after)
	}
}
