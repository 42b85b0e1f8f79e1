package refund

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest/explore"
)

// fakeBank may decline anything.
type fakeBank struct {
	world *explore.World
	held  int // payments
}

func (b *fakeBank) Charge(context.Context) error { return b.move(+1) }
func (b *fakeBank) Refund(context.Context) error { return b.move(-1) }

func (b *fakeBank) move(payments int) error {
	if b.world.Choose("declined", 2) == 1 {
		return errors.New("declined")
	}
	b.held += payments
	return nil
}

func describe(w *explore.World, order runtime.Machine, bank *fakeBank) {
	w.Add("order", order)
	w.SendTag(order, "cancel")

	w.Always("only what was paid is refunded", func() bool { return bank.held >= 0 })
	w.Always("a failed order costs nothing", func() bool { return order.Status() != runtime.Failed || bank.held == 0 })
	w.Sometimes("it ships", func() bool { return order.Status() == runtime.Succeeded })
	w.AlwaysReachable("it ends", func() bool { return !order.IsRunning() })
}

func setup(w *explore.World) {
	bank := &fakeBank{world: w}
	describe(w, NewOrder(bank), bank)
}

func TestOrder(t *testing.T) {
	explore.Check(t, setup)
}

func TestADeclinedRefundIsTriedAgain(t *testing.T) {
	explore.Replay(t, setup, []string{
		"order: the call in Charge returns [declined: 0]",
		"order gets cancel",
		"order: the call in Refund returns [declined: 1]",
		"order: the call in Refund returns [declined: 0]",
	})
}

func ExampleDraft() {
	fmt.Println(explore.Search(func(w *explore.World) {
		bank := &fakeBank{world: w}
		describe(w, NewDraft(bank), bank)
	}).Report)
	// Output:
	// The promise "only what was paid is refunded" is broken after 2 steps:
	//
	//      start
	//        order is in Charge
	//   1. order gets cancel
	//        order is in Refund
	//   2. order: the call in Refund returns [declined: 0]
	//        order has ended Failed: failed
	//        order.Context.held = -1
	//
	// Always("only what was paid is refunded") does not hold here.
	//
	// To take these steps in a test:
	//
	//   explore.Replay(t, setup, []string{"order gets cancel", "order: the call in Refund returns [declined: 0]"})
}
