package main

import (
	"context"
	"errors"
	"testing"

	"github.com/stgen/stgen/examples/service/payment"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest/explore"
)

// fakeBank keeps the account of one order, and may answer each request in any way that a real one could.
type fakeBank struct {
	world *explore.World

	holds        bool // the customer's money
	barred       bool // a refund has been made, which bars any later charge
	declinedCard bool
	keptMoney    bool // it has declined the refund
	chargedAgain bool // a charge has come after that
}

var errUnavailable = errors.New("the payment server is unavailable")

func (b *fakeBank) Charge(context.Context, string, string, int) (string, error) {
	b.chargedAgain = b.chargedAgain || b.keptMoney
	if b.barred || b.declinedCard || !b.holds && b.world.Choose("the card is declined", 2) == 1 {
		b.declinedCard = true
		return "", payment.ErrDeclined
	}
	b.holds = true
	return b.answer()
}

func (b *fakeBank) Refund(context.Context, string) (string, error) {
	if b.keptMoney || !b.barred && b.world.Choose("the refund is declined", 2) == 1 {
		b.keptMoney = true
		return "", payment.ErrDeclined
	}
	b.holds, b.barred = false, true
	return b.answer()
}

func (b *fakeBank) answer() (string, error) {
	if b.world.Choose("the answer is lost", 2) == 1 {
		return "", errUnavailable
	}
	return "receipt", nil
}

func TestAnOrderKeepsItsPromises(t *testing.T) {
	explore.Check(t, func(w *explore.World) {
		bank := &fakeBank{world: w}
		order := NewOrder(bank, Purchase{ID: "a", Card: "any", Cents: price})
		w.Add("order", order)
		w.SendTag(order, "cancel")
		w.SendTag(order, "ship")

		shipped := func() bool { return order.Status() == runtime.Succeeded }
		w.Always("what ships is paid for", func() bool { return !shipped() || bank.holds })
		w.Always("a failed order keeps no money, or says so", func() bool {
			return order.Status() != runtime.Failed || !bank.holds || errors.Is(order.Err(), errRefundDeclined)
		})
		w.Always("a declined refund leads to no new charge", func() bool { return !bank.chargedAgain })
		w.Sometimes("it ships", shipped)
		w.Sometimes("it is refunded", func() bool { return bank.barred && errors.Is(order.Err(), errCancelled) })
		w.AlwaysReachable("it ends", func() bool { return !order.IsRunning() })
	}, explore.Crashes(), explore.LateCalls())
}
