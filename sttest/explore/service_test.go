package explore_test

import (
	"context"
	"testing"

	"github.com/stgen/stgen/sttest/explore"
	"github.com/stgen/stgen/sttest/explore/internal/testtrees"
)

// fussyBank may decline a refund.
type fussyBank struct {
	world   *explore.World
	charges int
}

func (b *fussyBank) Charge(context.Context, string, string, int) (string, error) {
	b.charges++
	return "receipt", nil
}

func (b *fussyBank) Refund(context.Context, string) (string, error) {
	if b.world.Choose("the bank declines", 2) == 1 {
		return "", testtrees.ErrDeclined
	}
	return "receipt", nil
}

func TestTheFirstOrderServiceChargedTwice(t *testing.T) {
	steps := []string{
		"10ms passes",
		"order: the call in Open.Charge.Retry.Call returns",
		"48h0m0s passes",
		"10ms passes",
		"order: the call in Refund.Retry.Call returns [the bank declines: 1]",
		"10ms passes",
		"order: the call in Open.Charge.Retry.Call returns",
	}
	expectBroken(t, "charged at most once", steps, func(w *explore.World) {
		bank := &fussyBank{world: w}
		order := testtrees.NewFirstOrder(bank, testtrees.Purchase{ID: "a", Card: "good", Cents: 100})
		w.Add("order", order)
		w.SendTag(order, "cancel")
		w.SendTag(order, "ship")
		w.Always("charged at most once", func() bool { return bank.charges <= 1 })
	})
}
